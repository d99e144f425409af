#include "app/review/account/accounts.h"

#include "app/review/account/forgetaccount.h"
#include "app/review/account/otherlogins.h"
#include "app/review/resolvetarget.h"
#include "app/store/statestore.h"
#include "app/store/tokenvault.h"
#include "models/rules/settings.h"

namespace proofdeck {

namespace {

/// Another program may sign somebody else in, whose token this is not.
QString rememberedAs(const Account &account)
{
    return account.key() + u' ' + account.login;
}

/// Empty when there is no account for `server`.
Task<QString> tokenFor(Services services, QUrl server)
{
    const auto accounts = listAccounts(services);
    if (!accounts)
        co_return failure(accounts);
    const auto account = std::ranges::find(*accounts, server, &Account::server);
    if (account == accounts->end())
        co_return QString();
    if (account->tokenPlace == TokenPlace::Environment)
        co_return services.environmentTokenOfRole();
    // A file costs nothing to read again, and another program may have replaced it.
    if (account->tokenPlace != TokenPlace::File && services.tokens->contains(rememberedAs(*account)))
        co_return services.tokens->value(rememberedAs(*account));
    const auto token =
        co_await (account->tokenPlace == TokenPlace::Gh ? askGhForToken(services.network, server, account->login)
                                                        : tokenvault::read(services.folders, *account));
    if (token)
        services.tokens->insert(rememberedAs(*account), *token);
    co_return token;
}

QString profileName(const QUrl &server)
{
    return "server "_L1 + server.toString();
}

Task<ServerProfile> askForProfile(StateStore state, Connection connection)
{
    const auto profile = co_await identifyServer(connection);
    if (profile && profile->isCertain) {
        QJsonObject json = profile->toJson();
        json.insert(u"asked"_s, QDateTime::currentSecsSinceEpoch());
        state.setValue(profileName(connection.server), json);
    }
    co_return profile;
}

QList<ServerProfile> possibleProfiles(const StateStore &state, const QUrl &server)
{
    const ServerProfile stored = ServerProfile::fromJson(state.value(profileName(server)));
    return stored.isCertain ? QList{stored} : guessProfiles(server);
}

/// A server is asked what it is once a day. Only the first time does anybody wait for the answer.
Task<ServerProfile> profileOf(StateStore state, Connection connection)
{
    constexpr qint64 secondsPerDay = 86'400;
    const QJsonValue stored = state.value(profileName(connection.server));
    if (!stored.isObject() || !ServerProfile::fromJson(stored).isCertain)
        co_return co_await askForProfile(state, connection);
    const auto isAsked = connection.network->shared<QDateTime>(profileName(connection.server));
    const QDateTime now = QDateTime::currentDateTimeUtc();
    if (std::abs(now.toSecsSinceEpoch() - stored["asked"_L1].toInteger()) >= secondsPerDay
        && (!isAsked->isValid() || isAsked->secsTo(now) >= secondsPerDay)) {
        *isAsked = now;
        std::ignore = askForProfile(state, connection);
    }
    co_return ServerProfile::fromJson(stored);
}

Result<QList<qint64>> cleanUpAfter(const Services &services, const Account &account)
{
    // What the agent read is still the user's to read.
    if (account.role == Role::Agent && hasAccount(services.as(Role::User), account.server)) {
        cacheOf(services, account).clear();
        return {};
    }
    auto kept = removeOthersText(services, account);
    if (!kept)
        kept.error().message.prepend(
            Tr::tr("%1 is signed out, but not all that the account could read was removed. ").arg(account.login));
    return kept;
}

} // namespace

Task<ForgePtr> connectWith(Services services, QUrl server, QString secret, EarlyReader early)
{
    const Connection connection{services.network,         server, secret, services.isBackground, services.folders.data,
                                cacheOf(services, server)};
    if (const auto admitted = services.network->checkBeforeConnecting(server); !admitted)
        co_return failure(admitted);
    if (const auto checked = checkSecret(secret); !checked)
        co_return failure(checked);
    const StateStore state(services.database);
    for (const ServerProfile &possible : early ? possibleProfiles(state, server) : QList<ServerProfile>()) {
        if (const auto forge = makeForge(connection, possible))
            early(*forge);
    }
    const auto profile = co_await profileOf(state, connection);
    co_return profile ? makeForge(connection, *profile) : failure(profile);
}

Result<QList<Account>> listAccounts(const Services &services)
{
    const AccountStore store(services.database, services.role);
    auto accounts = store.load();
    const QString token = services.environmentTokenOfRole();
    if (!accounts || token.isEmpty())
        return accounts;

    const auto login = store.loginOfToken(services.environmentServer, token);
    if (!login)
        return failure(login);
    accounts->prepend({services.environmentServer, *login, TokenPlace::Environment, services.role});
    return accounts;
}

bool hasAccount(const Services &services, const QUrl &server)
{
    const auto accounts = listAccounts(services);
    return !accounts || std::ranges::count(*accounts, server, &Account::server) > 0;
}

DiskCache cacheOf(const Services &services, const Account &account)
{
    const QString who =
        account.tokenPlace == TokenPlace::Environment ? services.environmentTokenOfRole() : account.login;
    return services.cache.part(account.server.toString() + u' ' + who);
}

DiskCache cacheOf(const Services &services, const QUrl &server)
{
    const auto accounts = listAccounts(services);
    // Nothing can be fetched either, so this part stays empty.
    if (!accounts)
        return services.cache.part(u"unknown"_s);
    const auto account = std::ranges::find(*accounts, server, &Account::server);
    return cacheOf(services, account == accounts->end() ? Account{server} : *account);
}

Result<RepoRef> resolveRepository(const Services &services, const QString &text)
{
    static const QRegularExpression shortForm(uR"(^[\w.-]+/[\w.-]+$)"_s);
    static const QRegularExpression listPage(uR"(/(pulls|issues)/?(\?.*)?$)"_s);
    const QString typed = text.trimmed();
    if (typed.contains(shortForm)) {
        auto target = resolveTarget(services, typed + "#1"_L1);
        if (target)
            return std::get<TopicRef>(*target).repo;
        target.error().message.remove("#1"_L1);
        return failure(target);
    }
    if (const auto repo = parseRepository(QString(typed).remove(listPage)))
        return *repo;
    return failure(Error::Kind::BadInput, Tr::tr("“%1” is not a repository.").arg(typed.left(200)),
                   Tr::tr("Use its link, or owner/repo."));
}

Task<ForgePtr> connectTo(Services services, QUrl server, EarlyReader early)
{
    const auto token = co_await tokenFor(services, server);
    if (!token)
        co_return failure(token);
    co_return co_await connectWith(services, server, *token, early);
}

Task<ForgePtr> connectSignedIn(Services services, QUrl server)
{
    const auto forge = co_await connectTo(services, server);
    if (forge && !(*forge)->hasToken())
        co_return failure(Error::Kind::SignInNeeded, Tr::tr("You are not signed in to %1.").arg(serverName(server)),
                          Tr::tr("Sign in, and try again."));
    co_return forge;
}

Task<Account> signIn(Services services, QUrl server, QString token, TokenPlace place)
{
    Result<QString> given = token;
    if (place == TokenPlace::Gh)
        given = co_await askGhForToken(services.network, server);
    if (!given)
        co_return failure(given);
    token = given->trimmed();
    if (token.isEmpty())
        co_return failure(Error::Kind::BadInput, Tr::tr("The token is empty."));
    const auto forge = co_await connectWith(services, server, token);
    if (!forge)
        co_return failure(forge);
    const auto user = co_await (*forge)->accounts().checkToken();
    if (!user)
        co_return failure(user);

    const AccountStore store(services.database, services.role);
    const auto before = store.load();
    if (!before)
        co_return failure(before);
    const Account account{server, user->login, place, services.role};
    if (const auto kept = co_await tokenvault::write(services.folders, account, token); !kept)
        co_return failure(kept);
    if (const auto saved = store.save(account); !saved)
        co_return failure(saved);
    services.tokens->insert(rememberedAs(account), token);

    // The new token works even if the old one cannot be reached to be erased.
    const auto replaced = std::ranges::find(*before, server, &Account::server);
    if (replaced != before->end() && replaced->tokenPlace != place)
        std::ignore = co_await tokenvault::erase(services.folders, *replaced);
    if (replaced != before->end() && !user->is(replaced->login)) {
        if (const auto cleaned = cleanUpAfter(services, *replaced); !cleaned)
            co_return failure(cleaned);
    }
    co_return account;
}

Task<QList<qint64>> signOut(Services services, Account account)
{
    if (account.tokenPlace == TokenPlace::Environment)
        co_return failure(Error::Kind::BadInput,
                          Tr::tr("The token for %1 comes from %2.")
                              .arg(serverName(account.server),
                                   account.role == Role::Agent ? "PROOFDECK_AGENT_TOKEN"_L1 : "PROOFDECK_TOKEN"_L1),
                          Tr::tr("Unset that variable."));
    const auto erased = co_await tokenvault::erase(services.folders, account);
    if (!erased && erased.error().kind != Error::Kind::NoKeychain)
        co_return failure(erased);
    services.tokens->remove(rememberedAs(account));
    if (const auto removed = AccountStore(services.database, account.role).remove(account.server); !removed)
        co_return failure(removed);
    co_return cleanUpAfter(services, account);
}

} // namespace proofdeck
