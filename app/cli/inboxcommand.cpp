#include "app/cli/command.h"
#include "app/cli/snapshotjson.h"
#include "app/review/account/accounts.h"
#include "app/review/load/inboxload.h"
#include "app/system/console.h"

#include <QJsonArray>

namespace proofdeck {

namespace {

QJsonObject inboxEntryJson(const InboxEntry &entry)
{
    const Topic &topic = entry.listed.topic;
    QJsonArray labels;
    for (const Label &label : topic.labels)
        labels.append(label.name);
    const std::optional<Topic::Pull> &pull = topic.pull;
    const QDateTime &updated = entry.listed.updated;
    return {{u"section"_s, nameIn(inboxSectionNames, entry.section)},
            {u"repository"_s, topic.ref.repo.fullName()},
            {u"number"_s, topic.ref.number},
            {u"url"_s, topic.url.isEmpty() ? entry.target() : topic.url.toString()},
            {u"title"_s, topic.title},
            {u"author"_s, topic.author.login},
            {u"labels"_s, labels},
            {u"updated"_s, updated.isValid() ? updated.toUTC().toString(Qt::ISODate) : QJsonValue()},
            {u"checks"_s,
             entry.checks.isEmpty() ? QJsonValue() : nameIn(checkStateNames, summariseChecks(entry.checks).first)},
            {u"draft"_s, pull ? QJsonValue(pull->isDraft) : QJsonValue()},
            {u"mergeable"_s, pull && pull->hasConflicts ? QJsonValue(!*pull->hasConflicts) : QJsonValue()},
            {u"additions"_s, pull ? QJsonValue(pull->additions) : QJsonValue()},
            {u"deletions"_s, pull ? QJsonValue(pull->deletions) : QJsonValue()},
            {u"stacked_on"_s, entry.stackedOn > 0 ? QJsonValue(entry.stackedOn) : QJsonValue()},
            {u"note"_s, entry.note}};
}

void printInboxEntries(const QList<InboxEntry> &entries)
{
    for (qsizetype at = 0; at < entries.size(); ++at) {
        const InboxEntry &entry = entries[at];
        if (at == 0 || entries[at - 1].section != entry.section)
            console::print((at == 0 ? QString() : u"\n"_s) + inboxSectionTitle(entry.section));
        const Topic &topic = entry.listed.topic;
        QStringList details{topic.author.login,
                            entry.checks.isEmpty() ? QString() : summariseChecks(entry.checks).second, entry.note};
        if (topic.pull)
            details << entry.sizeText() << (topic.pull->isDraft ? Tr::tr("draft") : QString())
                    << (topic.pull->hasConflicts.value_or(false) ? Tr::tr("conflicts") : QString())
                    << (entry.stackedOn > 0 ? Tr::tr("on #%1").arg(entry.stackedOn) : QString());
        details.removeAll(QString());
        console::print(u"  %1  %2  (%3)"_s.arg(topic.ref.label(), topic.title.simplified(), details.join(", "_L1)));
    }
    if (entries.isEmpty())
        console::print(Tr::tr("Nothing to list."));
}

Task<Inbox> inboxOf(Services services, QString repository)
{
    if (!repository.isEmpty()) {
        const auto repo = resolveRepository(services, repository);
        if (!repo)
            co_return failure(repo);
        co_return co_await loadRepositoryInbox(services, *repo);
    }
    const Inbox inbox = withDrafts(services, co_await loadInbox(services));
    if (inbox.entries.isEmpty() && inbox.problems.isEmpty()
        && listAccounts(services).value_or(QList<Account>()).isEmpty())
        co_return failure(Error::Kind::SignInNeeded, Tr::tr("You are not signed in to any server."));
    co_return inbox;
}

Task<> printInbox(Services services, QString repository, QString filter, bool json)
{
    auto inbox = co_await inboxOf(services, repository);
    if (!inbox)
        co_return failure(inbox);
    inbox->entries.removeIf([&](const InboxEntry &entry) { return !entry.matches(filter); });
    QJsonArray list;
    for (const InboxEntry &entry : std::as_const(inbox->entries))
        list.append(inboxEntryJson(entry));
    if (json)
        console::printJson(QJsonDocument(list));
    else
        printInboxEntries(inbox->entries);
    QStringList failures;
    for (const Error &problem : std::as_const(inbox->problems)) {
        if (problem.kind == Error::Kind::TooLarge)
            console::warn(problem.text());
        else
            failures.append(problem.text());
    }
    co_return failures.isEmpty()
        ? Result<>()
        : failure(Error::Kind::Refused, failures.join(u'\n'), Tr::tr("This list may be out of date."));
}

CommandJob prepareInbox(const Arguments &arguments)
{
    return [repository = arguments.words({}, 1).value(0), filter = arguments.optional(u"filter"_s).value_or(QString()),
            json = arguments.has(u"json"_s)](const Services &services) {
        return printInbox(services, repository, filter, json);
    };
}

} // namespace

Command inboxCommand()
{
    return {
        u"inbox"_s,
        Tr::tr("List what waits for you on all your servers, or a repository's open pull requests and issues."),
        {u"[REPOSITORY] [--filter WORDS]"_s},
        {u"--filter failed"_s, u"acme/parser --json"_s},
        {{u"filter"_s, Tr::tr("Only those whose title, name, author, labels or checks hold every word."), u"WORDS"_s}},
        prepareInbox};
}

} // namespace proofdeck
