#pragma once

#include "app/store/database.h"

#include <QUrl>

namespace proofdeck {

/// Whose account it is.
enum class Role { User, Agent };

enum class TokenPlace { Keychain, File, Environment, Gh };

/// `keychain`, `file`, `environment` or `gh`, in JSON and in the store.
[[nodiscard]] QString tokenPlaceName(TokenPlace place);

struct Account
{
    QUrl server;
    /// For a token from the environment, unknown until the server has named it.
    QString login;
    TokenPlace tokenPlace = TokenPlace::Keychain;
    Role role = Role::User;

    /// Names its token wherever that is kept.
    [[nodiscard]] QString key() const { return server.toString() + (role == Role::Agent ? u"#agent"_s : QString()); }
};

/// Who is signed in where, one account per server and role. The tokens are elsewhere.
class AccountStore
{
public:
    explicit AccountStore(DatabasePtr database, Role role = Role::User) : m_database(std::move(database)), m_role(role)
    {
    }

    [[nodiscard]] Result<QList<Account>> load() const;
    Result<> save(const Account &account) const;
    Result<> remove(const QUrl &server) const;

    /// Whose token the environment gave, or nothing if that is not known. Only a hash of the token is stored.
    [[nodiscard]] Result<QString> loginOfToken(const QUrl &server, const QString &token) const;
    Result<> setLoginOfToken(const QUrl &server, const QString &token, const QString &login) const;

private:
    [[nodiscard]] QString table() const { return m_role == Role::Agent ? u"agent_account"_s : u"account"_s; }

    DatabasePtr m_database;
    Role m_role;
};

} // namespace proofdeck
