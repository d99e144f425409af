#include "app/review/load/inboxload.h"

#include "app/review/account/accounts.h"
#include "app/review/account/ownership.h"
#include "app/review/load/cachecodec.h"
#include "app/review/load/topiccache.h"
#include "app/review/send/outbox.h"
#include "app/review/settingsfile.h"
#include "app/store/draftstore.h"
#include "app/store/mergestore.h"
#include "models/diff/placement.h"
#include "models/domain/basechange.h"

namespace proofdeck {

namespace {

using InboxSection = InboxEntry::Section;

// Each of these costs requests of its own.
constexpr qsizetype mostWithDetails = 50;
constexpr qsizetype mostReviewedLookedAt = 20;
constexpr qsizetype mostOwners = 8;
constexpr int mostOfRepository = 500;

QList<QUrl> serversOf(const Services &services)
{
    QList<QUrl> servers;
    for (const Account &account : listAccounts(services).value_or(QList<Account>())) {
        if (!servers.contains(account.server))
            servers.append(account.server);
    }
    return servers;
}

Inbox cachedInboxOf(const Services &services, const QUrl &server)
{
    return decodeFromCache<Inbox>(cacheOf(services, server).get(u"inbox"_s)).value_or(Inbox());
}

Inbox joinedInboxes(const QList<Inbox> &parts)
{
    Inbox all;
    for (const Inbox &part : parts) {
        all.entries += part.entries;
        all.problems += part.problems;
        all.fetched = !all.fetched.isValid() || (part.fetched.isValid() && part.fetched < all.fetched) ? part.fetched
                                                                                                       : all.fetched;
    }
    all.sort();
    return all;
}

/// Each stays in the first section that has it.
Inbox withoutRepeats(Inbox inbox)
{
    inbox.sort();
    QSet<QString> listed;
    QList<InboxEntry> entries;
    for (const InboxEntry &entry : std::as_const(inbox.entries)) {
        if (!listed.contains(entry.target()))
            entries.append(entry);
        listed.insert(entry.target());
    }
    inbox.entries = entries;
    return inbox;
}

/// No forge searches all that the user can see by author, so each owner of their repositories is asked for.
Task<QList<ListedTopic>> agentsPulls(Services services, ForgePtr forge, QUrl server)
{
    const auto settings = loadSettings(services, {server});
    if (!settings)
        co_return failure(settings);

    QList<std::pair<QString, QString>> searches;
    const auto agentOf = [&](const RepoRef &repo) {
        return loadSettings(services, repo).value_or(Settings()).agent.toLower();
    };
    const auto add = [&](const RepoRef &repo) {
        const std::pair search(agentOf(repo), repo.owner.toLower());
        if (repo.server == server && !search.first.isEmpty() && !searches.contains(search)
            && searches.size() < mostOwners)
            searches.append(search);
    };
    std::ranges::for_each(settings->listed, add);
    Result<QStringList> owners;
    if (!settings->agent.isEmpty())
        owners = co_await forge->repositories().owners();
    if (!owners && !owners.error().isDenial())
        co_return failure(owners);
    for (const QString &owner : owners.value_or(QStringList()))
        add({server, owner});

    QList<ListedTopic> pulls;
    for (const auto &[agent, owner] : std::as_const(searches)) {
        const auto found = co_await forge->search().searchPulls({PullSearch::Kind::ByAuthor, agent, owner});
        // GitHub refuses the name of an account that it does not know.
        if (!found && !found.error().isDenial())
            co_return found;
        for (const ListedTopic &row : found.value_or(QList<ListedTopic>())) {
            // A repository may name another agent than its owner's others.
            if (agentOf(row.topic.ref.repo) == agent)
                pulls.append(row);
        }
    }
    co_return pulls;
}

/// A list tells nothing of a pull request's branches, size or checks.
Task<std::pair<Topic, QList<Check>>> detailsOf(ForgePtr forge, TopicRef ref)
{
    const auto topic = co_await forge->topics().topic(ref);
    if (!topic)
        co_return failure(topic);
    const auto checks = co_await forge->checks().list(ref.repo, topic->revision().head);
    if (!checks && checks.error().kind == Error::Kind::Cancelled)
        co_return failure(checks);
    co_return std::pair(*topic, checks.value_or(QList<Check>()));
}

/// An entry whose details cannot be read shows none.
Task<Inbox> withDetails(ForgePtr forge, Inbox inbox)
{
    inbox.sort();
    std::map<QString, Task<std::pair<Topic, QList<Check>>>> tasks;
    for (const InboxEntry &entry : std::as_const(inbox.entries)) {
        if (entry.listed.isPull && std::ssize(tasks) < mostWithDetails && !tasks.contains(entry.target()))
            tasks.emplace(entry.target(), detailsOf(forge, entry.listed.topic.ref));
    }
    for (auto &[target, task] : tasks) {
        const auto details = co_await task;
        if (!details && details.error().kind == Error::Kind::Cancelled)
            co_return failure(details);
        for (InboxEntry &entry : inbox.entries) {
            if (details && entry.target() == target) {
                entry.listed.topic.pull = details->first.pull;
                entry.listed.topic.stamp = details->first.stamp;
                entry.checks = details->second;
            }
        }
    }
    inbox.sort();
    co_return inbox;
}

/// Why the viewer should look again. Empty if nothing has changed since their review, or if they only replied.
Task<QString> secondLookReason(ForgePtr forge, Topic topic, User viewer)
{
    const auto discussion = co_await forge->comments().discussion(topic, viewer);
    if (!discussion)
        co_return failure(discussion);
    QList<Placement> asWritten;
    for (const InlineComment &onLine : discussion->inlineComments)
        asWritten.append({onLine.anchor.range});
    const Review *review = lastOwnReview(*discussion, groupThreads(discussion->inlineComments, asWritten), viewer);
    if (!review)
        co_return QString();
    if (!review->head.isEmpty() && review->head != topic.revision().head)
        co_return Tr::tr("Pushed since your review");
    if (hasBaseChangedSince(*discussion, review->summary.created))
        co_return Tr::tr("New base since your review");
    co_return QString();
}

Task<Inbox> withSecondLooks(ForgePtr forge, User viewer, Inbox inbox, QHash<QString, QString> known)
{
    auto reviewed = co_await forge->search().searchPulls({PullSearch::Kind::Reviewed});
    if (!reviewed)
        co_return failure(reviewed);
    reviewed->removeIf([&](const ListedTopic &row) {
        return viewer.is(row.topic.author.login) || std::ranges::any_of(inbox.entries, [&](const InboxEntry &entry) {
                   return entry.section == InboxSection::ToReview && entry.target() == row.topic.ref.key();
               });
    });
    std::ranges::sort(*reviewed, std::greater(), &ListedTopic::updated);
    for (const ListedTopic &row : reviewed->mid(0, mostReviewedLookedAt)) {
        const auto topic = co_await forge->topics().topic(row.topic.ref);
        if (!topic && topic.error().isDenial())
            continue;
        if (!topic)
            co_return failure(topic);

        const auto [mergeBase, head] = topic->revision();
        const QString key = QStringList{topic->ref.key(), topic->stamp, mergeBase, head}.join(u' ');
        Result<QString> reason = known.value(key);
        if (!known.contains(key))
            reason = co_await secondLookReason(forge, *topic, viewer);
        if (!reason && reason.error().isDenial())
            continue;
        if (!reason)
            co_return failure(reason);

        inbox.secondLooks.insert(key, *reason);
        if (!reason->isEmpty())
            inbox.entries.append({InboxSection::ToReview, row, *reason});
    }
    co_return inbox;
}

Task<Inbox> fetchInbox(Services services, QUrl server, Inbox earlier, InboxProgress progress)
{
    const auto forge = co_await connectSignedIn(services, server);
    if (!forge)
        co_return failure(forge);
    std::array lists{
        std::pair(InboxSection::ToReview, (*forge)->search().searchPulls({PullSearch::Kind::ReviewRequested})),
        std::pair(InboxSection::Own, (*forge)->search().searchPulls({PullSearch::Kind::Own})),
        std::pair(InboxSection::ByAgent, agentsPulls(services, *forge, server))};
    Inbox inbox{.fetched = QDateTime::currentDateTimeUtc()};
    for (auto &[section, task] : lists) {
        const auto found = co_await task;
        if (!found)
            co_return failure(found);
        for (const ListedTopic &row : *found)
            inbox.entries.append({section, row});
    }
    inbox.problems += (*forge)->omissions();
    // What is shown from last time has its checks, and should not lose them for a moment.
    if (earlier.entries.isEmpty())
        progress(withoutRepeats(inbox));
    const auto viewer = co_await (*forge)->accounts().viewer();
    if (const auto noted = viewer ? noteViewer(services, server, *viewer) : failure(viewer); !noted)
        co_return failure(noted);
    const auto whole = co_await withSecondLooks(*forge, *viewer, inbox, earlier.secondLooks);
    if (!whole)
        co_return whole;
    co_return co_await withDetails(*forge, withoutRepeats(*whole));
}

QString draftNote(const ReviewDraft &draft)
{
    if (const qsizetype comments = draft.writtenComments().size(); comments > 0)
        return Tr::tr("%n draft comments", nullptr, int(comments));
    for (const auto &[slot, text] : draft.texts.asKeyValueRange()) {
        if (slot.destination() != TextSlot::Destination::Agent && !isBlank(text))
            return Tr::tr("Unsent text");
    }
    return {};
}

InboxEntry entryFor(const Services &services, const Inbox &inbox, const TopicRef &ref)
{
    if (const auto listed = std::ranges::find(inbox.entries, ref.key(), &InboxEntry::target);
        listed != inbox.entries.end())
        return *listed;
    if (const auto topic = cachedTopic(services, ref))
        return {.listed = {*topic, topic->pull.has_value()}};
    return {.listed = {{.ref = ref, .title = ref.label()}, true}};
}

Result<> addUnsent(const Services &services, Inbox &inbox)
{
    const auto queued = listOutbox(services);
    if (!queued)
        return failure(queued);
    QSet<QString> listed;
    for (const OutboxEntry &waiting : *queued) {
        InboxEntry &entry = inbox.entries.emplace_back(entryFor(services, inbox, waiting.ref));
        entry.section = waiting.review.isWaiting() ? InboxSection::Outbox : InboxSection::HeldBack;
        entry.note = waiting.text();
        listed.insert(waiting.ref.key());
    }

    const auto topics = ownTopicsIn(services, {u"draft_comment"_s, u"draft_text"_s});
    if (!topics)
        return failure(topics);
    for (const auto &[key, ref, login] : *topics) {
        const auto draft = DraftStore(services.database, key).load();
        if (!draft)
            return failure(draft);
        const QString note = draftNote(*draft);
        if (note.isEmpty() || listed.contains(ref.key()))
            continue;
        InboxEntry &entry = inbox.entries.emplace_back(entryFor(services, inbox, ref));
        entry.section = InboxSection::Drafts;
        entry.note = note;
        listed.insert(ref.key());
    }
    return {};
}

/// Nobody may have been looking when one was given up.
Result<> addPlannedMerges(const Services &services, Inbox &inbox)
{
    const auto topics = ownTopicsIn(services, {u"planned_merge"_s});
    if (!topics)
        return failure(topics);
    for (const StoredTopic &topic : *topics) {
        const auto plan = MergeStore(services.database, topic.key).load();
        if (!plan)
            return failure(plan);
        if (!*plan)
            continue;
        InboxEntry entry = entryFor(services, inbox, topic.ref);
        entry.section = InboxSection::Merges;
        entry.note =
            (*plan)->state == PlannedMerge::State::GivenUp ? Tr::tr("Not merged") : Tr::tr("Waits for its checks");
        inbox.entries.append(entry);
    }
    return {};
}

} // namespace

QCoro::Task<Inbox> loadInbox(Services services, InboxProgress progress)
{
    if (const auto accounts = listAccounts(services); !accounts)
        co_return Inbox{.problems = {accounts.error()}};
    const QList<QUrl> servers = serversOf(services);
    const auto parts = std::make_shared<QList<Inbox>>();
    for (const QUrl &server : servers)
        parts->append(cachedInboxOf(services, server));
    const auto report = [parts, progress](qsizetype at, const Inbox &part) {
        (*parts)[at] = part;
        if (progress)
            progress(joinedInboxes(*parts));
    };
    std::vector<QCoro::Task<>> tasks;
    tasks.reserve(servers.size());
    for (qsizetype at = 0; at < servers.size(); ++at) {
        const auto finish = [=, cache = cacheOf(services, servers[at])](const Result<Inbox> &loaded) {
            Inbox part = loaded.value_or(parts->at(at));
            if (loaded && cache.isSamePart(cacheOf(services, servers[at])))
                cache.put(u"inbox"_s, [part] { return encodeForCache(part); });
            else if (!loaded)
                part.problems.append(loaded.error());
            report(at, part);
        };
        tasks.push_back(whenDone(fetchInbox(services, servers[at], parts->at(at), std::bind_front(report, at)),
                                 services.network.get(), finish));
    }
    for (auto &task : tasks)
        co_await task;
    co_return joinedInboxes(*parts);
}

Inbox cachedInbox(const Services &services)
{
    QList<Inbox> parts;
    for (const QUrl &server : serversOf(services))
        parts.append(cachedInboxOf(services, server));
    return joinedInboxes(parts);
}

Inbox withDrafts(const Services &services, Inbox inbox)
{
    if (const auto settings = loadSettings(services); !settings)
        inbox.problems = {settings.error()};
    if (const auto added = addUnsent(services, inbox); !added)
        inbox.problems.append(added.error());
    if (const auto added = addPlannedMerges(services, inbox); !added)
        inbox.problems.append(added.error());
    inbox.sort();
    return inbox;
}

Task<Inbox> loadRepositoryInbox(Services services, RepoRef repo, InboxProgress progress)
{
    const auto forge = co_await connectTo(services, repo.server);
    Result<QList<ListedTopic>> topics;
    if (forge)
        topics = co_await (*forge)->topics().list(repo, {.onlyOpen = true, .most = mostOfRepository});
    else
        topics = failure(forge);
    if (!topics && topics.error().kind == Error::Kind::NotFound)
        co_return failure(
            Error::Kind::NotFound,
            Tr::tr("%1 does not exist on %2, or is private.").arg(repo.fullName(), serverName(repo.server)),
            Tr::tr("Check the name, or sign in."));
    if (!topics)
        co_return failure(topics);
    Inbox inbox{.fetched = QDateTime::currentDateTimeUtc()};
    for (const ListedTopic &row : *topics)
        inbox.entries.append({row.isPull ? InboxSection::Pulls : InboxSection::Issues, row});
    if (topics->size() >= mostOfRepository)
        inbox.problems.append({Error::Kind::TooLarge, Tr::tr("Only the newest %1 are listed.").arg(topics->size())});
    inbox.sort();
    if (progress)
        progress(inbox);
    // Without a token, GitHub allows too few requests to spend them on this.
    if (!(*forge)->hasToken())
        co_return inbox;
    co_return co_await withDetails(*forge, inbox);
}

} // namespace proofdeck
