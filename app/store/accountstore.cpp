#include "app/store/accountstore.h"

namespace proofdeck {

QString tokenPlaceName(TokenPlace place)
{
    switch (place) {
    case TokenPlace::File:
        return u"file"_s;
    case TokenPlace::Environment:
        return u"environment"_s;
    case TokenPlace::Keychain:
        break;
    }
    return u"keychain"_s;
}

Result<QList<Account>> AccountStore::load() const
{
    const auto rows = m_database->select(u"SELECT server, login, token_place FROM %1 ORDER BY server"_s.arg(table()));
    if (!rows)
        return failure(rows);
    QList<Account> accounts;
    for (const QVariantList &row : *rows) {
        const bool inFile = row[2].toString() == tokenPlaceName(TokenPlace::File);
        accounts.append(
            {QUrl(row[0].toString()), row[1].toString(), inFile ? TokenPlace::File : TokenPlace::Keychain, m_role});
    }
    return accounts;
}

Result<> AccountStore::save(const Account &account) const
{
    return m_database->run(u"INSERT OR REPLACE INTO %1 VALUES (?, ?, ?)"_s.arg(table()),
                           {account.server.toString(), account.login, tokenPlaceName(account.tokenPlace)});
}

Result<> AccountStore::remove(const QUrl &server) const
{
    return m_database->run(u"DELETE FROM %1 WHERE server = ?"_s.arg(table()), {server.toString()});
}

} // namespace proofdeck
