#include "app/cli/command.h"
#include "app/review/account/accounts.h"
#include "app/review/account/otherlogins.h"
#include "app/review/inputfile.h"
#include "app/store/tokenvault.h"
#include "app/system/console.h"

#include <QJsonArray>
#include <QJsonObject>

namespace proofdeck {

namespace {

struct AuthRequest
{
    /// May be empty, except to log in.
    QString server;
    bool allowsFile = false;
    bool json = false;
    /// `gh` or `tea`, to take the login from. May be empty.
    QString source;
    QString appId;
};

struct Credentials
{
    QString secret;
    bool isInGh = false;
};

QJsonObject accountJson(const Account &account)
{
    return {{u"server"_s, account.server.toString()},
            {u"login"_s, account.login},
            {u"token"_s, tokenPlaceName(account.tokenPlace)}};
}

QString accountText(const Account &account)
{
    return (account.role == Role::Agent ? Tr::tr("The agent is signed in to %1 as %2 (token: %3).")
                                        : Tr::tr("Signed in to %1 as %2 (token: %3)."))
        .arg(serverName(account.server), account.login, tokenPlaceName(account.tokenPlace));
}

/// All accounts, or those of the server that was named. Never none.
Result<QList<Account>> chosenAccounts(const Services &services, const QString &named)
{
    auto accounts = listAccounts(services);
    if (accounts && !named.isEmpty()) {
        const auto server = parseServer(named);
        if (!server)
            return failure(server);
        accounts->removeIf([&](const Account &account) { return account.server != *server; });
    }
    if (accounts && accounts->isEmpty() && services.role == Role::Agent)
        return failure(Error::Kind::NotFound, Tr::tr("The agent has no account there."));
    if (accounts && accounts->isEmpty())
        return failure(Error::Kind::SignInNeeded,
                       named.isEmpty() ? Tr::tr("You are not signed in to any server.")
                                       : Tr::tr("You are not signed in to %1.").arg(named));
    return accounts;
}

Task<Credentials> obtainCredentials(Services services, QUrl server, AuthRequest request)
{
    if (!request.appId.isEmpty()) {
        if (console::isInteractive())
            console::warn(Tr::tr("Paste the app's private key, and end it with Ctrl+D."));
        const auto key = readInputFile(u"-"_s);
        const auto secret = key ? appSecret(request.appId, *key) : failure(key);
        co_return secret ? Result<Credentials>(Credentials{*secret}) : failure(secret);
    }
    if (request.source == "gh"_L1)
        co_return Credentials{{}, true};
    for (const OtherLogin &other : findOtherLogins()) {
        const bool isOffered = request.source.isEmpty() && console::isInteractive() && services.role == Role::User;
        if (other.server == server
            && (isOffered ? console::confirm(
                                Tr::tr("%1 is signed in there as %2. Use that login?").arg(other.program, other.login))
                          : other.program == request.source))
            co_return Credentials{other.token, other.token.isEmpty()};
    }
    if (!request.source.isEmpty())
        co_return failure(Error::Kind::NotFound,
                          Tr::tr("tea has no login with a token for %1.").arg(serverName(server)));
    const auto forge = co_await connectWith(services, server, {});
    if (!forge)
        co_return failure(forge);
    const TokenGuide guide = (*forge)->accounts().tokenGuide();
    co_return Credentials{console::ask(Tr::tr("Create a token at %1\nwith the scopes %2.\nToken:")
                                           .arg(guide.page.toString(), guide.scopes.join(", "_L1)),
                                       true)};
}

Task<> logIn(Services services, AuthRequest request)
{
    const auto server = parseServer(request.server);
    if (!server)
        co_return failure(server);
    const auto credentials = co_await obtainCredentials(services, *server, request);
    if (!credentials)
        co_return failure(credentials);
    const QString token = credentials->secret;
    TokenPlace place = request.allowsFile ? TokenPlace::File : TokenPlace::Keychain;
    if (credentials->isInGh)
        place = TokenPlace::Gh;
    auto account = co_await signIn(services, *server, token, place);
    if (!account && account.error().kind == Error::Kind::NoKeychain) {
        const QString question =
            Tr::tr("%1 Keep the token in %2, readable only by you?")
                .arg(account.error().message,
                     tokenvault::filePath(services.folders, {.server = *server, .role = services.role}));
        if (!console::isInteractive() || !console::confirm(question))
            co_return failure(Error::Kind::NoKeychain, account.error().message,
                              Tr::tr("Pass --store-in-file to keep the token in a file that only you can read."));
        account = co_await signIn(services, *server, token, TokenPlace::File);
    }
    if (!account)
        co_return failure(account);
    if (request.json)
        console::printJson(QJsonDocument(accountJson(*account)));
    else
        console::print(accountText(*account));
    co_return Result<>();
}

Task<> printStatus(Services services, AuthRequest request)
{
    const auto accounts = chosenAccounts(services, request.server);
    if (!accounts)
        co_return failure(accounts);
    QJsonArray list;
    QStringList problems;
    QList<QUrl> seen;
    for (Account account : *accounts) {
        // The environment's token hides a stored one.
        if (seen.contains(account.server))
            continue;
        seen.append(account.server);
        const auto forge = co_await connectSignedIn(services, account.server);
        Result<User> user;
        if (forge)
            user = co_await (*forge)->accounts().checkToken();
        else
            user = failure(forge);
        account.login = user ? user->login : account.login;
        QJsonObject entry = accountJson(account);
        entry.insert(u"error"_s, user ? QJsonValue() : user.error().text());
        entry.insert(u"forge"_s, forge ? (*forge)->product() : QJsonValue());
        list.append(entry);
        if (!user)
            problems.append(serverName(account.server) + ": "_L1 + user.error().text());
        else if (!request.json)
            console::print(accountText(account) + u' ' + Tr::tr("It runs %1.").arg((*forge)->product()));
    }
    if (request.json)
        console::printJson(QJsonDocument(list));
    if (!problems.isEmpty())
        co_return failure(Error::Kind::Refused, problems.join(u'\n'));
    co_return Result<>();
}

Task<> logOut(Services services, AuthRequest request)
{
    const auto accounts = chosenAccounts(services, request.server);
    if (!accounts)
        co_return failure(accounts);
    if (accounts->first().server != accounts->last().server)
        co_return failure(Error::Kind::BadInput, Tr::tr("You are signed in to several servers."), Tr::tr("Name one."));
    const Account account = accounts->last();
    const auto keptRuns = co_await signOut(services, account);
    if (!keptRuns)
        co_return failure(keptRuns);
    for (const qint64 id : *keptRuns)
        console::warn(
            Tr::tr("Run %1 has unpublished changes, so they and its clone of the repository are kept.").arg(id));
    if (request.json)
        console::printJson(QJsonDocument(accountJson(account)));
    else
        console::print(Tr::tr("Signed out of %1.").arg(serverName(account.server)));
    co_return Result<>();
}

CommandJob prepareAuth(const Arguments &arguments)
{
    const QStringList words = arguments.words({Tr::tr("action")}, 1);
    const AuthRequest request{words.value(1), arguments.has(u"store-in-file"_s), arguments.has(u"json"_s),
                              arguments.optional(u"from"_s).value_or(QString()).toLower(),
                              arguments.optional(u"app-id"_s).value_or(QString())};
    if (arguments.has(u"from"_s) && request.source != "gh"_L1 && request.source != "tea"_L1)
        throw UsageError{Tr::tr("--from is gh or tea.")};
    if (!request.appId.isEmpty() && !arguments.has(u"agent"_s))
        throw UsageError{Tr::tr("Only the agent can be an app; add --agent.")};
    const QHash<QString, Task<> (*)(Services, AuthRequest)> actions{
        {u"login"_s, logIn}, {u"status"_s, printStatus}, {u"logout"_s, logOut}};
    const auto action = actions.value(words.first());
    if (!action)
        throw UsageError{Tr::tr("Unknown action “%1”.").arg(words.first())};
    if (action == logIn && request.server.isEmpty())
        throw UsageError{Tr::tr("The server's address is missing.")};
    return [=, role = arguments.has(u"agent"_s) ? Role::Agent : Role::User](const Services &services) {
        return action(services.as(role), request);
    };
}

} // namespace

Command authCommand()
{
    return {u"auth"_s,
            Tr::tr("Sign in to a server, check your tokens, or sign out. The token is read from standard input."),
            {u"login SERVER [--store-in-file] [--from gh|tea] [--agent [--app-id ID]]"_s,
             u"status [SERVER] [--agent]"_s, u"logout [SERVER] [--agent]"_s},
            {u"login https://git.example.org"_s, u"login git.example.org --store-in-file < token.txt"_s,
             u"login github.com --from gh"_s, u"login github.com --agent --app-id 123 < key.pem"_s, u"status"_s},
            {{u"store-in-file"_s, Tr::tr("Keep the token in a file that only you can read, not in the keychain.")},
             {u"agent"_s, Tr::tr("Sign in the agent's own account, under which it then posts and pushes.")},
             {u"from"_s, Tr::tr("Use the login that gh or tea has."), u"PROGRAM"_s},
             {u"app-id"_s, Tr::tr("A GitHub App, whose private key is read in place of a token."), u"ID"_s}},
            prepareAuth};
}

} // namespace proofdeck
