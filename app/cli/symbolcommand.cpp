#include "app/cli/command.h"
#include "app/cli/target.h"
#include "app/code/search.h"
#include "app/review/load/readingclone.h"
#include "app/review/load/topiccache.h"
#include "app/system/console.h"
#include "models/domain/json.h"

#include <QJsonArray>

namespace proofdeck {

namespace {

QJsonObject definitionJson(const Symbol &symbol)
{
    return {{u"path"_s, symbol.path}, {u"line"_s, symbol.line}, {u"kind"_s, symbol.kind}};
}

QJsonObject referenceJson(const CodeLine &line)
{
    return {{u"path"_s, line.path}, {u"line"_s, line.line}, {u"text"_s, line.text}, {u"changed"_s, line.isChanged}};
}

void printMatches(const QString &name, const NameMatches &matches)
{
    constexpr qsizetype longestShown = 200;
    console::print(matches.definitions.isEmpty() ? Tr::tr("No definition of %1 was found.").arg(name)
                                                 : Tr::tr("Definitions of %1, matched by name:").arg(name));
    for (const Symbol &symbol : matches.definitions)
        console::print(
            u"  %1:%2  %3  %4"_s.arg(symbol.path, QString::number(symbol.line), symbol.kind, symbol.signature));
    console::print(u'\n'
                   + (matches.references.isEmpty() ? Tr::tr("No use of it was found.")
                                                   : Tr::tr("Uses, with + where this change adds the line:")));
    for (const CodeLine &line : matches.references)
        console::print(u"%1 %2:%3  %4"_s.arg(line.isChanged ? u"+"_s : u" "_s, line.path, QString::number(line.line),
                                             line.text.trimmed().left(longestShown)));
}

Task<> showSymbol(Services services, TargetArgument argument, QString name, bool json)
{
    const auto target = co_await openTarget(services, argument);
    if (!target)
        co_return failure(target);
    const SnapshotPtr snapshot = target->review.snapshot;
    const auto code = target->source->code(*snapshot);
    if (!code)
        co_return failure(Error::Kind::BadInput,
                          (target->id.topic() ? Tr::tr("%1 is an issue, which has no code.")
                                              : Tr::tr("%1 is a patch file, which holds only its changes."))
                              .arg(target->id.label()),
                          Tr::tr("Give the link of a pull request, or a folder."));
    if (snapshot->isCached)
        console::warn(snapshot->warnings.first().text());

    const QString head = snapshot->topic.revision().head;
    const FetchListener listener{.warned = [](const Error &warning) { console::warn(warning.text()); }};
    const auto clone = co_await code->heardBy(listener).open(services.network, {head});
    if (!clone)
        co_return failure(clone);
    auto matches = co_await lookUpName(*clone, head, name);
    if (!matches)
        co_return failure(matches);
    rankDefinitions(matches->definitions, snapshot->diff, {}, 0);
    markChanged(matches->references, snapshot->diff, Side::New);

    if (json)
        console::printJson(QJsonDocument(QJsonObject{{u"definitions"_s, jsonList(matches->definitions, definitionJson)},
                                                     {u"references"_s, jsonList(matches->references, referenceJson)}}));
    else
        printMatches(name, *matches);
    co_return Result<>();
}

CommandJob prepareSymbol(const Arguments &arguments)
{
    const QStringList words = arguments.words({Tr::tr("target"), Tr::tr("name")});
    if (isBlank(words[1]) || words[1].contains(u'\n'))
        throw UsageError{Tr::tr("A name must be one line, and not empty.")};
    return [words, target = readTarget(arguments, words[0]), json = arguments.has(u"json"_s)](
               const Services &services) { return showSymbol(services, target, words[1].trimmed(), json); };
}

} // namespace

Command symbolCommand()
{
    return {u"symbol"_s,
            Tr::tr("List where a name is defined and used, in all files of a pull request or a checkout."),
            {u"TARGET NAME"_s},
            {u"'acme/parser#7' findConfig"_s},
            {baseOption()},
            prepareSymbol};
}

} // namespace proofdeck
