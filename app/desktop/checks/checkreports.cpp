#include "app/desktop/checks/checkreports.h"

#include <QElapsedTimer>

namespace proofdeck {

namespace {

constexpr qsizetype mostReadUnasked = 12;
/// A job that did not fail is read only for its warnings.
constexpr qint64 largestLogForWarnings = qint64(4) << 20;
constexpr std::chrono::milliseconds shortestFollowDelay(2000);

} // namespace

void CheckReports::setSnapshot(const SnapshotPtr &snapshot)
{
    const SnapshotPtr previous = std::exchange(m_snapshot, snapshot);
    const bool isSameHead = previous && previous->topic.revision().head == snapshot->topic.revision().head;
    if (!isSameHead) {
        dropReads();
        m_watched.reset();
        m_failingOnBase.clear();
    }
    m_entries.removeIf([&](const QMap<QString, Entry>::iterator &entry) {
        const auto now = std::ranges::find(snapshot->checks, entry.key(), &Check::key);
        const bool wasOutage = !entry->report.log && entry->report.log.error().isOutage();
        return !isSameHead || wasOutage || now == snapshot->checks.end()
            || (*now != entry->check && entry->check.state != Check::State::Pending);
    });
    if (snapshot->isCached || !snapshot->topic.pull)
        return;

    if (!isSameHead || previous->isCached || previous->checks != snapshot->checks
        || previous->topic.pull->baseTip != snapshot->topic.pull->baseTip) {
        const auto request = [snapshot](const ForgePtr &forge) {
            return proofdeck::failingOnBase(forge, snapshot->topic, snapshot->checks);
        };
        // It is a remark that the tab can do without.
        startRead<QStringList>({}, true, request, [this](const Result<QStringList> &names) {
            m_failingOnBase = names.value_or(QStringList());
        });
    }
    readNext();
}

void CheckReports::watch(const std::optional<Check> &check)
{
    const bool isOther = std::exchange(m_watched, check) != check;
    if (isOther)
        m_alarm.reset();
    if (!check || m_reads.contains(check->key()))
        return;
    const CheckReport *report = find(*check);
    const bool wasCutShort =
        report && !report->log && report->log.error().kind == Error::Kind::TooLarge && !m_entries[check->key()].isWhole;
    if (wasCutShort)
        m_entries.remove(check->key());
    if (!isRead(*check) || (isOther && check->state == Check::State::Pending))
        read(*check, true);
}

void CheckReports::retry()
{
    if (m_watched)
        m_entries.remove(m_watched->key());
    emit changed();
}

const CheckReport *CheckReports::find(const Check &check) const
{
    const auto entry = m_entries.constFind(check.key());
    return entry == m_entries.cend() ? nullptr : &entry->report;
}

QList<Finding> CheckReports::findings() const
{
    QList<Finding> errors;
    QList<Finding> warnings;
    for (const Entry &entry : m_entries) {
        for (const Finding &finding : entry.report.findings)
            (finding.severity == Finding::Severity::Error ? errors : warnings).append(finding);
    }
    return errors + warnings;
}

bool CheckReports::isRead(const Check &check) const
{
    const auto entry = m_entries.constFind(check.key());
    return entry != m_entries.cend() && entry->check == check;
}

/// One at a time, the worst first. Without a token, GitHub allows too few requests for those that passed.
void CheckReports::readNext()
{
    if (!m_reads.empty())
        return;
    QList<Check> wanted = m_snapshot->isCached ? QList<Check>() : m_snapshot->checks;
    wanted.removeIf([this](const Check &check) {
        return (!check.isJob && !check.hasAnnotations) || check.state == Check::State::Pending
            || check.state == Check::State::Skipped
            || (check.state == Check::State::Passed && m_snapshot->viewer.login.isEmpty());
    });
    std::ranges::sort(wanted, {}, [](const Check &check) { return std::tie(check.state, check.name); });
    for (const Check &check : wanted.mid(0, mostReadUnasked)) {
        if (!isRead(check)) {
            read(check, false);
            return;
        }
    }
}

template<typename T>
void CheckReports::startRead(const QString &key, bool isBackground, ForgeReader::Request<T> request,
                             std::function<void(const Result<T> &)> done)
{
    const ForgeReader reader(isBackground ? m_services.inBackground() : m_services, m_snapshot->topic.ref.repo.server);
    QObject *receiver =
        m_reads.insert_or_assign(key, Read{reader, std::make_unique<QObject>()}).first->second.receiver.get();
    whenDone(reader.read<T>(request), receiver, [=, this](const Result<T> &result) {
        // A read can end at once, and whoever began it is not done yet.
        const auto finish = [=, this] {
            m_reads.extract(key).mapped().receiver.release()->deleteLater();
            done(result);
            emit changed();
            readNext();
        };
        QMetaObject::invokeMethod(receiver, finish, Qt::QueuedConnection);
    });
}

void CheckReports::read(const Check &check, bool isWatched)
{
    const qint64 limit = isWatched || check.state == Check::State::Failed ? largestJobLog : largestLogForWarnings;
    const auto showEarly = [self = QPointer(this), snapshot = m_snapshot, check](const JobLogPtr &log) {
        if (self && self->m_snapshot->topic.revision() == snapshot->topic.revision() && !self->find(check)) {
            self->m_entries.insert(check.key(), {check, {log}});
            emit self->changed();
        }
    };
    const auto request = [=, services = m_services, snapshot = m_snapshot](const ForgePtr &forge) {
        return loadCheckReport(services, forge, snapshot, check, limit, showEarly);
    };
    QElapsedTimer taken;
    taken.start();
    startRead<CheckReport>(check.key(), !isWatched, request, [=, this](const Result<CheckReport> &report) {
        const CheckReport *earlier = find(check);
        const CheckReport fresh = report ? *report : CheckReport{failure(report)};
        // What a running job has written stays on screen through a fault.
        const bool keepsEarlier = !fresh.log && earlier && earlier->log && check.state == Check::State::Pending;
        m_entries.insert(check.key(), {check, keepsEarlier ? *earlier : fresh, limit == largestJobLog});
        // The forges give only the whole log, so a long one is asked for less often.
        if (m_watched == check && check.isJob && check.state == Check::State::Pending)
            followLater(std::max(fresh.log ? shortestFollowDelay : 5 * shortestFollowDelay,
                                 4 * std::chrono::milliseconds(taken.elapsed())));
    });
}

void CheckReports::followLater(std::chrono::milliseconds delay)
{
    const auto follow = [this] {
        if (!m_watched || m_reads.contains(m_watched->key()))
            return;
        read(*m_watched, true);
        const auto request = [topic = m_snapshot->topic](const ForgePtr &forge) {
            return forge->checks().list(topic.ref.repo, topic.revision().head);
        };
        startRead<QList<Check>>(u"list"_s, true, request, [this](const Result<QList<Check>> &checks) {
            if (checks && *checks != m_snapshot->checks)
                emit outdated();
        });
    };
    m_alarm = std::make_unique<QObject>();
    m_services.clock->after(delay, m_alarm.get(),
                            [this, follow] { QMetaObject::invokeMethod(this, follow, Qt::QueuedConnection); });
}

void CheckReports::dropReads()
{
    for (auto &[key, read] : std::exchange(m_reads, {})) {
        read.receiver.reset();
        read.reader.cancel();
    }
    m_alarm.reset();
}

} // namespace proofdeck
