#include "app/store/runstore.h"

#include "models/domain/runjson.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace proofdeck {

namespace {

QString compactJson(const QJsonDocument &json)
{
    return QString::fromUtf8(json.toJson(QJsonDocument::Compact));
}

/// Transcript and patch may be left out.
Result<Run> recallRun(const QVariantList &row)
{
    auto run = parseRun(QJsonDocument::fromJson(row[1].toString().toUtf8()).object());
    if (!run)
        return run;
    const auto transcript = parseTranscript(QJsonDocument::fromJson(row.value(2).toString().toUtf8()).array());
    if (!transcript)
        return failure(transcript);
    run->id = row[0].toLongLong();
    run->transcript = *transcript;
    run->patch = row.value(3).toByteArray();
    run->unfinished.patch = row.value(4).toByteArray();
    return run;
}

Result<QList<Run>> recallRuns(const Result<QList<QVariantList>> &rows)
{
    if (!rows)
        return failure(rows);
    QList<Run> runs;
    for (const QVariantList &row : *rows) {
        const auto run = recallRun(row);
        if (!run)
            return failure(run);
        runs.append(*run);
    }
    return runs;
}

} // namespace

Result<qint64> RunStore::add(const Run &run, const QString &key) const
{
    return m_database->insert(u"INSERT INTO run (topic, record) VALUES (?, ?)"_s,
                              {key, compactJson(QJsonDocument(runJson(run)))});
}

Result<> RunStore::save(const Run &run) const
{
    return m_database->transaction([&] {
        const auto saved = m_database->run(
            u"INSERT OR REPLACE INTO run_detail VALUES (?, ?, ?, ?)"_s,
            {run.id, compactJson(QJsonDocument(transcriptJson(run.transcript))), run.patch, run.unfinished.patch});
        return saved ? saveOutcome(run) : saved;
    });
}

Result<> RunStore::saveOutcome(const Run &run) const
{
    return m_database->run(u"UPDATE run SET record = ? WHERE id = ?"_s,
                           {compactJson(QJsonDocument(runJson(run))), run.id});
}

Result<Run> RunStore::load(qint64 id) const
{
    return loadColumns(id, u"id, record, transcript, patch, unfinished_patch"_s);
}

Result<Run> RunStore::loadOutcome(qint64 id) const
{
    return loadColumns(id, u"id, record"_s);
}

Result<QList<Run>> RunStore::list(const QStringList &keys) const
{
    return recallRuns(m_database->select(
        u"SELECT id, record FROM run WHERE topic IN (SELECT value FROM json_each(?)) ORDER BY id DESC"_s,
        {compactJson(QJsonDocument(QJsonArray::fromStringList(keys)))}));
}

Result<QList<Run>> RunStore::listSince(const QDateTime &time) const
{
    return recallRuns(m_database->select(u"SELECT id, record FROM run WHERE json_extract(record, '$.created') > ?"_s,
                                         {time.toUTC().toString(Qt::ISODate)}));
}

Result<QList<Run>> RunStore::listOld(const QDateTime &before, int newestLeftOut) const
{
    return recallRuns(m_database->select(u"SELECT id, record FROM run WHERE id <= (SELECT id FROM run ORDER BY id DESC "
                                         "LIMIT 1 OFFSET ?) AND json_extract(record, '$.created') < ?"_s,
                                         {newestLeftOut, before.toUTC().toString(Qt::ISODate)}));
}

Result<int> RunStore::countInMemory(const QString &memory) const
{
    const auto rows =
        m_database->select(u"SELECT count(*) FROM run WHERE json_extract(record, '$.memory') = ?"_s, {memory});
    return rows ? Result<int>(rows->first().first().toInt()) : failure(rows);
}

Result<> RunStore::remove(qint64 id) const
{
    return m_database->transaction([&] {
        const auto removed = m_database->run(u"DELETE FROM run_detail WHERE run_id = ?"_s, {id});
        return removed ? m_database->run(u"DELETE FROM run WHERE id = ?"_s, {id}) : removed;
    });
}

Result<QStringList> RunStore::keysOfCheckouts() const
{
    const auto rows =
        m_database->select(u"SELECT DISTINCT topic FROM run WHERE json_extract(record, '$.checkout') != ''"_s);
    if (!rows)
        return failure(rows);
    QStringList keys;
    for (const QVariantList &row : *rows)
        keys.append(row.first().toString());
    return keys;
}

Result<QString> RunStore::keyOf(qint64 id) const
{
    const auto rows = m_database->select(u"SELECT topic FROM run WHERE id = ?"_s, {id});
    if (!rows)
        return failure(rows);
    return rows->value(0).value(0).toString();
}

Result<QString> RunStore::session(const QString &folder, const QString &agent) const
{
    const auto rows =
        m_database->select(u"SELECT session FROM memory WHERE folder = ? AND agent = ?"_s, {folder, agent});
    return rows ? Result<QString>(rows->value(0).value(0).toString()) : failure(rows);
}

Result<> RunStore::setSession(const QString &folder, const QString &agent, const QString &session) const
{
    return m_database->run(u"INSERT OR REPLACE INTO memory VALUES (?, ?, ?)"_s, {folder, agent, session});
}

Result<> RunStore::forgetSessions(const QString &folder) const
{
    return m_database->run(u"DELETE FROM memory WHERE folder = ?"_s, {folder});
}

Result<Run> RunStore::loadColumns(qint64 id, const QString &columns) const
{
    const auto rows =
        m_database->select(u"SELECT %1 FROM run LEFT JOIN run_detail ON run_id = id WHERE id = ?"_s.arg(columns), {id});
    if (rows && rows->isEmpty())
        return failure(Error::Kind::NotFound, Tr::tr("There is no run %1.").arg(id));
    return rows ? recallRun(rows->first()) : failure(rows);
}

} // namespace proofdeck
