#include "app/store/topicindex.h"

namespace proofdeck {

namespace {

QStringList accountTables()
{
    return {u"draft_comment"_s, u"draft_text"_s,   u"draft_verdict"_s, u"outbox"_s,
            u"viewed_file"_s,   u"read_comment"_s, u"seen_head"_s,     u"run"_s,
            u"question"_s,      u"done_thread"_s,  u"planned_merge"_s};
}

QString keysIn(const QStringList &tables)
{
    return "SELECT DISTINCT topic FROM "_L1 + tables.join(" UNION SELECT DISTINCT topic FROM "_L1);
}

QString withLogin(const QString &login, const QString &sharedKey)
{
    return login.toLower() + u' ' + sharedKey;
}

/// A login holds neither a space nor a slash, and a shared key has a slash before any space.
std::pair<QString, QString> splitLogin(const QString &key)
{
    const qsizetype space = key.indexOf(u' ');
    if (space < 0 || space > key.indexOf(u'/'))
        return {{}, key};
    return {key.first(space), key.sliced(space + 1)};
}

QString identityOf(const Topic &topic)
{
    return QStringList{topic.ref.repo.server.toString(), QString::number(topic.repoId),
                       QString::number(topic.ref.number)}
        .join(u' ');
}

} // namespace

Result<QString> TopicIndex::sharedKey(const TopicRef &ref) const
{
    const auto rows = m_database->select(u"SELECT topic FROM known_topic WHERE name = ?"_s, {ref.key()});
    if (!rows)
        return failure(rows);
    return rows->isEmpty() ? ref.key() : rows->first().first().toString();
}

Result<QString> TopicIndex::accountKey(const TopicRef &ref, const QString &login) const
{
    const auto shared = sharedKey(ref);
    if (!shared)
        return failure(shared);
    QString nobodys = withLogin({}, *shared);
    if (login.isEmpty())
        return nobodys;

    const auto unowned = m_database->select(u"SELECT 1 FROM (SELECT topic FROM %1) WHERE topic = ? LIMIT 1"_s.arg(
                                                accountTables().join(" UNION ALL SELECT topic FROM "_L1)),
                                            {nobodys});
    if (!unowned)
        return failure(unowned);
    QString own = withLogin(login, *shared);
    if (const auto adopted = unowned->isEmpty() ? Result<>() : moveRows(accountTables(), nobodys, own); !adopted)
        return failure(adopted);
    return own;
}

Result<> TopicIndex::learn(const Topic &topic) const
{
    if (topic.repoId == 0)
        return {};
    const QString asked = topic.ref.key();
    const QString current = TopicRef{topic.currentRepo, topic.ref.number}.key();
    const QString identity = identityOf(topic);

    const auto newest = m_database->select(
        u"SELECT name FROM known_topic WHERE identity = ? AND name IS NOT NULL ORDER BY rowid DESC"_s, {identity});
    if (!newest)
        return failure(newest);
    if (newest->value(0).value(0) == current && newest->contains(QVariantList{asked}))
        return {};

    return m_database->transaction([&]() -> Result<> {
        // A repository that was imported anew has another id, but its topics keep their times.
        const auto same = m_database->select(
            u"SELECT topic FROM known_topic WHERE identity = ? OR (name IN (?, ?) AND created = ?)"_s,
            {identity, asked, current, topic.created.toSecsSinceEpoch()});
        if (!same)
            return failure(same);
        const auto isTaken = knows(topic.ref);
        if (!isTaken)
            return failure(isTaken);

        const QString newKey = *isTaken ? asked + u'#' + QString::number(topic.repoId) : asked;
        const QString key = same->isEmpty() ? newKey : same->first().first().toString();
        if (auto bound = bindName(asked, topic, key); !bound)
            return bound;
        return bindName(current, topic, key);
    });
}

Result<bool> TopicIndex::knows(const TopicRef &ref) const
{
    const auto rows = m_database->select(u"SELECT 1 FROM known_topic WHERE name = ?"_s, {ref.key()});
    if (!rows)
        return failure(rows);
    return !rows->isEmpty();
}

Result<QList<StoredTopic>> TopicIndex::topicsIn(const QStringList &tables) const
{
    const auto keys = m_database->select(keysIn(tables));
    if (!keys)
        return failure(keys);

    QList<StoredTopic> topics;
    for (const QVariantList &row : *keys) {
        const auto [login, shared] = splitLogin(row[0].toString());
        const auto names = m_database->select(
            u"SELECT name FROM known_topic WHERE topic = ? AND name IS NOT NULL ORDER BY rowid DESC"_s, {shared});
        if (!names)
            return failure(names);
        const auto target = parseTarget(names->isEmpty() ? shared : names->first().first().toString(), {});
        if (!target)
            return m_database->unreadable(Tr::tr("the link %1").arg(shared));
        if (const TopicRef *ref = target->topic())
            topics.append({row[0].toString(), *ref, login});
    }
    return topics;
}

Result<> TopicIndex::bindName(const QString &name, const Topic &topic, const QString &key) const
{
    const QString identity = identityOf(topic);
    const qint64 created = topic.created.toSecsSinceEpoch();
    const auto rows = m_database->select(u"SELECT topic, identity = ? OR created = ? FROM known_topic WHERE name = ?"_s,
                                         {identity, created, name});
    if (!rows)
        return failure(rows);

    // What had this name before is found again by its identity.
    const bool wasAnothers = !rows->isEmpty() && !rows->first()[1].toBool();
    auto done = wasAnothers ? m_database->run(u"UPDATE known_topic SET name = NULL WHERE name = ?"_s, {name})
                            : mergeTopics(rows->isEmpty() ? name : rows->first()[0].toString(), key);
    if (!done)
        return done;
    return m_database->run(u"INSERT OR REPLACE INTO known_topic VALUES (?, ?, ?, ?)"_s, {name, key, identity, created});
}

/// Between two shared keys, for every account.
Result<> TopicIndex::mergeTopics(const QString &from, const QString &to) const
{
    if (from == to)
        return {};
    const auto keys = m_database->select(keysIn(accountTables()));
    if (!keys)
        return failure(keys);
    for (const QVariantList &row : *keys) {
        const auto [login, shared] = splitLogin(row[0].toString());
        if (shared != from)
            continue;
        if (auto moved = moveRows(accountTables(), row[0].toString(), withLogin(login, to)); !moved)
            return moved;
    }
    return moveRows({u"delivery"_s, u"retried_issue"_s, u"comment_text"_s, u"known_topic"_s}, from, to);
}

/// Two texts in one slot are joined. Of any other row that both have, the one at `to` stays.
Result<> TopicIndex::moveRows(const QStringList &tables, const QString &from, const QString &to) const
{
    return m_database->transaction([&]() -> Result<> {
        Result<> done = m_database->run(
            u"UPDATE draft_text AS kept SET text = iif(trim(kept.text) = '', '', kept.text || char(10, 10)) || "
            u"moved.text "
            "FROM draft_text AS moved WHERE kept.topic = ? AND moved.topic = ? AND moved.slot = kept.slot "
            "AND moved.slot_id = kept.slot_id AND instr(kept.text, moved.text) = 0"_s,
            {to, from});
        for (const QString &table : tables) {
            if (done)
                done = m_database->run(u"UPDATE OR IGNORE %1 SET topic = ? WHERE topic = ?"_s.arg(table), {to, from});
            if (done)
                done = m_database->run(u"DELETE FROM %1 WHERE topic = ?"_s.arg(table), {from});
        }
        return done;
    });
}

} // namespace proofdeck
