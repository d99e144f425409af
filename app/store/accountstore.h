#pragma once

#include "app/store/database.h"

#include <QUrl>

namespace proofdeck {

enum class TokenPlace { Keychain, File, Environment };

/// `keychain`, `file` or `environment`, in JSON and in the store.
[[nodiscard]] QString tokenPlaceName(TokenPlace place);

struct Account
{
    QUrl server;
    /// Unknown for a token from the environment.
    QString login;
    TokenPlace tokenPlace = TokenPlace::Keychain;
};

/// Who is signed in where, one account per server. The tokens are elsewhere.
class AccountStore
{
public:
    explicit AccountStore(DatabasePtr database) : m_database(std::move(database)) {}

    [[nodiscard]] Result<QList<Account>> load() const;
    Result<> save(const Account &account) const;
    Result<> remove(const QUrl &server) const;

private:
    DatabasePtr m_database;
};

} // namespace proofdeck
