#include "app/store/jobstore.h"

#include <QJsonDocument>

namespace proofdeck {

namespace {

QString jobRecord(const Job &job)
{
    return QString::fromUtf8(QJsonDocument(jobJson(job)).toJson(QJsonDocument::Compact));
}

} // namespace

Result<qint64> JobStore::add(const Job &job) const
{
    const auto rows = m_database->select(
        u"INSERT OR IGNORE INTO job (topic, wake, asked, is_finished, record) VALUES (?, ?, ?, ?, ?) RETURNING id"_s,
        {job.ref.key(), job.wake.key, job.wake.request.created.toSecsSinceEpoch(), job.isFinished(), jobRecord(job)});
    return rows ? Result<qint64>(rows->value(0).value(0).toLongLong()) : failure(rows);
}

Result<Job> JobStore::change(qint64 id, const std::function<bool(Job &)> &edit) const
{
    Result<Job> job;
    const auto done = m_database->transaction([&]() -> Result<> {
        job = load(id);
        Job edited = job.value_or(Job());
        if (!job || !edit(edited))
            return {};
        job = edited;
        return m_database->run(u"UPDATE job SET is_finished = ?, record = ? WHERE id = ?"_s,
                               {edited.isFinished(), jobRecord(edited), id});
    });
    return done ? job : failure(done);
}

Result<Job> JobStore::load(qint64 id) const
{
    const auto jobs = select(u"id = ?"_s, {id});
    if (jobs && jobs->isEmpty())
        return failure(Error::Kind::NotFound, Tr::tr("There is no job %1.").arg(id));
    return jobs ? Result<Job>(jobs->first()) : failure(jobs);
}

Result<std::optional<Job>> JobStore::find(const TopicRef &ref, const QString &wakeKey) const
{
    const auto jobs = select(u"topic = ? AND wake = ?"_s, {ref.key(), wakeKey});
    if (!jobs)
        return failure(jobs);
    return jobs->isEmpty() ? std::nullopt : std::optional(jobs->first());
}

Result<QList<Job>> JobStore::open() const
{
    return select(u"is_finished = 0 ORDER BY asked, id"_s, {});
}

Result<QList<Job>> JobStore::finished(int most) const
{
    return select(u"is_finished = 1 ORDER BY id DESC LIMIT ?"_s, {most});
}

Result<QList<Job>> JobStore::select(const QString &condition, const QVariantList &values) const
{
    const auto rows = m_database->select("SELECT id, record FROM job WHERE "_L1 + condition, values);
    if (!rows)
        return failure(rows);
    QList<Job> jobs;
    for (const QVariantList &row : *rows) {
        const auto job = parseJob(QJsonDocument::fromJson(row[1].toString().toUtf8()).object());
        if (!job)
            return failure(job);
        jobs.emplace_back(*job).id = row[0].toLongLong();
    }
    return jobs;
}

} // namespace proofdeck
