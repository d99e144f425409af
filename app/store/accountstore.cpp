#include "app/store/accountstore.h"

#include "models/domain/enumnames.h"
#include "models/domain/fingerprint.h"

namespace proofdeck {

namespace {

constexpr std::array tokenPlaceNames{"keychain"_L1, "file"_L1, "environment"_L1, "gh"_L1};

} // namespace

QString tokenPlaceName(TokenPlace place)
{
    return nameIn(tokenPlaceNames, place);
}

Result<QList<Account>> AccountStore::load() const
{
    const auto rows = m_database->select(u"SELECT server, login, token_place FROM %1 ORDER BY server"_s.arg(table()));
    if (!rows)
        return failure(rows);
    QList<Account> accounts;
    for (const QVariantList &row : *rows) {
        const auto place = valueNamed<TokenPlace>(tokenPlaceNames, row[2].toString());
        if (!place)
            return failure(place);
        accounts.append({QUrl(row[0].toString()), row[1].toString(), *place, m_role});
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

Result<QString> AccountStore::loginOfToken(const QUrl &server, const QString &token) const
{
    const auto rows = m_database->select(u"SELECT login FROM token_login WHERE token_hash = ?"_s,
                                         {fingerprintOf({server.toString(), token})});
    if (!rows)
        return failure(rows);
    return rows->value(0).value(0).toString();
}

Result<> AccountStore::setLoginOfToken(const QUrl &server, const QString &token, const QString &login) const
{
    return m_database->run(u"INSERT OR REPLACE INTO token_login VALUES (?, ?)"_s,
                           {fingerprintOf({server.toString(), token}), login});
}

} // namespace proofdeck
