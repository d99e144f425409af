#include "app/cli/target.h"
#include "app/review/land/applysuggestions.h"
#include "app/system/console.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace proofdeck {

namespace {

Task<> commitSuggested(Services services, QString target, QList<qint64> comments, QString message, bool json)
{
    const auto pull = co_await openPull(services, target);
    if (!pull)
        co_return failure(pull);
    const auto commit = co_await applySuggestions(services, pull->second, comments, message);
    if (!commit)
        co_return failure(commit);
    if (json)
        console::printJson(QJsonDocument(QJsonObject{{u"commit"_s, *commit}}));
    else
        console::print(Tr::tr("Committed %1 to %2.").arg(shortCommit(*commit), pull->second->topic.pull->headBranch));
    co_return Result<>();
}

CommandJob prepareApply(const Arguments &arguments)
{
    constexpr qsizetype mostComments = 1000;
    const QStringList words = arguments.words({Tr::tr("pull request")}, mostComments);
    if (!arguments.has(u"comment"_s))
        throw UsageError{Tr::tr("--comment is missing.")};
    QList<qint64> comments;
    for (const QString &id : arguments.all(u"comment"_s) + words.mid(1)) {
        bool isNumber = false;
        comments.append(id.toLongLong(&isNumber));
        if (!isNumber)
            throw UsageError{Tr::tr("--comment takes a comment's id, not “%1”.").arg(id)};
    }
    return [target = words.first(), comments, message = arguments.optional(u"message"_s).value_or(QString()),
            json = arguments.has(u"json"_s)](const Services &services) {
        return commitSuggested(services, target, comments, message, json);
    };
}

} // namespace

Command applyCommand()
{
    return {u"apply"_s,
            Tr::tr("Commit the suggestions of some comments to a pull request's branch, as one commit."),
            {u"PR --comment ID... [--message T]"_s},
            {u"'acme/parser#7' --comment 412 --comment 415"_s},
            {{u"comment"_s, Tr::tr("A comment that has a suggestion. Its id is in the output of show."), u"ID"_s},
             {u"message"_s, Tr::tr("The commit's message."), u"T"_s}},
            prepareApply};
}

} // namespace proofdeck
