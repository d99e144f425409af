#include "app/store/statestore.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace proofdeck {

QJsonValue StateStore::value(const QString &name) const
{
    const auto rows = m_database->select(u"SELECT value FROM state WHERE name = ?"_s, {name});
    if (!rows || rows->isEmpty())
        return QJsonValue::Undefined;
    return QJsonDocument::fromJson(rows->first().first().toString().toUtf8())[0];
}

void StateStore::setValue(const QString &name, const QJsonValue &value) const
{
    // Qt writes no JSON document that is a bare string or number.
    const QByteArray json = QJsonDocument(QJsonArray() << value).toJson(QJsonDocument::Compact);
    std::ignore = m_database->run(u"INSERT OR REPLACE INTO state VALUES (?, ?)"_s, {name, QString::fromUtf8(json)});
}

} // namespace proofdeck
