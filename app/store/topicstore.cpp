#include "app/store/topicstore.h"

namespace proofdeck {

Result<Database::Rows> TopicStore::select(const QString &statement, const QVariantList &values) const
{
    if (!m_key)
        return failure(m_key);
    constexpr auto marker = ":topic"_L1;
    QVariantList all = values;
    all.insert(statement.left(statement.indexOf(marker)).count(u'?'), *m_key);
    return m_database->select(QString(statement).replace(marker, "?"_L1), all);
}

Result<> TopicStore::run(const QString &statement, const QVariantList &values) const
{
    if (const auto rows = select(statement, values); !rows)
        return failure(rows);
    return {};
}

Result<qint64> TopicStore::insert(const QString &statement, const QVariantList &values) const
{
    const auto rows = select(statement + " RETURNING id"_L1, values);
    if (!rows)
        return failure(rows);
    return rows->first().first().toLongLong();
}

QString TopicStore::jsonList(const QList<qint64> &ids)
{
    QStringList numbers;
    for (const qint64 id : ids)
        numbers.append(QString::number(id));
    return u"[%1]"_s.arg(numbers.join(u','));
}

} // namespace proofdeck
