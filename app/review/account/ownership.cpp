#include "app/review/account/ownership.h"

#include "app/review/account/accounts.h"

namespace proofdeck {

namespace {

/// Drafts that may be on `topic`, under a name that the forge was never asked about.
Result<QList<TopicRef>> possibleFormerNames(const Services &services, const Topic &topic)
{
    const auto drafted = ownTopicsIn(services, {u"draft_comment"_s, u"draft_text"_s});
    if (!drafted)
        return failure(drafted);

    QList<TopicRef> names;
    for (const StoredTopic &stored : *drafted) {
        if (stored.ref.number != topic.ref.number || stored.ref.repo.server != topic.ref.repo.server)
            continue;
        const auto isKnown = TopicIndex(services.database).knows(stored.ref);
        if (!isKnown)
            return failure(isKnown);
        if (!*isKnown)
            names.append(stored.ref);
    }
    return names;
}

} // namespace

Result<QString> signedInLogin(const Services &services, const QUrl &server)
{
    const auto accounts = listAccounts(services);
    if (!accounts)
        return failure(accounts);
    const auto account = std::ranges::find(*accounts, server, &Account::server);
    return account == accounts->end() ? QString() : account->login.toLower();
}

Result<QString> ownKey(const Services &services, const ReviewId &id, const QString &login)
{
    if (const Checkout *checkout = id.checkout())
        return Checkout{checkout->folder, checkout->branch}.key();
    const TopicRef *ref = id.topic();
    if (!ref)
        return id.key();
    const auto owner = login.isEmpty() ? signedInLogin(services.as(Role::User), ref->repo.server) : login;
    if (!owner)
        return failure(owner);
    return TopicIndex(services.database).accountKey(*ref, *owner);
}

DraftStore draftStore(const Services &services, const ReviewId &id)
{
    return {services.database, ownKey(services, id)};
}

Result<QList<StoredTopic>> ownTopicsIn(const Services &services, const QStringList &tables)
{
    const auto all = TopicIndex(services.database).topicsIn(tables);
    if (!all)
        return failure(all);

    QList<StoredTopic> own;
    for (const StoredTopic &stored : *all) {
        const auto login = signedInLogin(services.as(Role::User), stored.ref.repo.server);
        if (!login)
            return failure(login);
        if (stored.login.isEmpty() || stored.login == *login)
            own.append(stored);
    }
    return own;
}

Result<> noteViewer(const Services &services, const QUrl &server, const User &viewer)
{
    const QString token = services.environmentTokenOfRole();
    if (token.isEmpty() || server != services.environmentServer || viewer.login.isEmpty())
        return {};
    const AccountStore store(services.database);
    const auto known = store.loginOfToken(server, token);
    if (!known)
        return failure(known);
    // A login can be changed on the forge, and the rows stay under the first.
    return known->isEmpty() ? store.setLoginOfToken(server, token, viewer.login) : Result<>();
}

Task<> identifyViewer(Services services)
{
    services.role = Role::User;
    const QUrl server = services.environmentServer;
    const auto known = signedInLogin(services, server);
    if (!known)
        co_return failure(known);
    if (!known->isEmpty() || services.environmentToken.isEmpty())
        co_return Result<>();

    const auto forge = co_await connectTo(services, server);
    if (!forge)
        co_return failure(forge);
    const auto viewer = co_await (*forge)->accounts().viewer();
    if (!viewer)
        co_return failure(viewer);
    co_return noteViewer(services, server, *viewer);
}

Task<> recognizeTopic(Services services, ForgePtr forge, Topic topic, User viewer)
{
    if (const auto noted = noteViewer(services, topic.ref.repo.server, viewer); !noted)
        co_return noted;
    const TopicIndex index(services.database);
    if (const auto learnt = index.learn(topic); !learnt)
        co_return learnt;

    const auto names = possibleFormerNames(services, topic);
    if (!names)
        co_return failure(names);
    for (const TopicRef &name : *names) {
        // The forge answers for a former name with the topic as it is called now.
        const auto other = co_await forge->topics().topic(name);
        if (!other && other.error().isDenial())
            continue;
        if (const auto learnt = other ? index.learn(*other) : failure(other); !learnt)
            co_return learnt;
    }
    co_return Result<>();
}

} // namespace proofdeck
