#include "app/automation/tools/logtool.h"

#include "app/review/account/accounts.h"
#include "app/review/checks/checkreport.h"
#include "app/review/load/snapshotload.h"
#include "app/system/threadpool.h"
#include "models/rules/seedtext.h"

#include <QRegularExpression>

namespace proofdeck {

namespace {

/// The matching lines from `first` on, with their numbers, as far as one answer takes them.
QString pieceOfLog(const JobLog &log, const QRegularExpression &pattern, int first)
{
    constexpr qsizetype longestPiece = 20'000;
    constexpr int linesAtOnce = 1024;
    QString piece;
    int next = first;
    while (next < log.lineCount() && piece.size() < longestPiece) {
        const QList<LogLine> lines = log.lines(next, linesAtOnce);
        if (lines.isEmpty())
            break;
        for (auto line = lines.cbegin(); line != lines.cend() && piece.size() < longestPiece; ++line) {
            ++next;
            if (line->text.contains(pattern))
                piece += QString::number(next) + ": "_L1 + line->text + u'\n';
        }
    }
    if (piece.isEmpty())
        return u"No line matches from there on. The log has %1 lines."_s.arg(log.lineCount());
    if (next >= log.lineCount())
        return fenced(piece.chopped(1));
    return fenced(piece.chopped(1))
        + u"\n[Cut after line %1 of %2. Call again with offset %1 for more.]"_s.arg(next).arg(log.lineCount());
}

Result<Check> findCheck(const ReviewSnapshot &snapshot, const QString &name)
{
    QList<Check> found = snapshot.checks;
    found.removeIf([&](const Check &check) { return check.name.compare(name.trimmed(), Qt::CaseInsensitive) != 0; });
    if (found.isEmpty()) {
        found = snapshot.checks;
        found.removeIf([&](const Check &check) { return !check.name.contains(name.trimmed(), Qt::CaseInsensitive); });
    }
    if (found.isEmpty() || std::ranges::count(found, found.first().name, &Check::name) != found.size())
        return failure(Error::Kind::NotFound,
                       u"No single check is called %1. get_checks gives their names."_s.arg(spanned(name)));
    return std::ranges::min(found, {}, &Check::state);
}

/// On a connection of its own, since a log that is too large cancels all its reads.
Task<JobLogPtr> logOf(ToolContextPtr context, Topic topic, Check check)
{
    if (context->lastLog && context->lastLoggedCheck == check)
        co_return context->lastLog;
    const Services services = context->poster.services;
    const auto forge = co_await connectTo(services, topic.ref.repo.server);
    if (!forge)
        co_return failure(forge);
    const auto log = co_await loadJobLog(services, *forge, topic, check);
    if (log && check.state != Check::State::Pending) {
        context->lastLoggedCheck = check;
        context->lastLog = *log;
    }
    co_return log;
}

} // namespace

Task<QString> readRunLog(ToolContextPtr context, QJsonObject arguments)
{
    const QRegularExpression pattern(arguments["pattern"_L1].toString(), QRegularExpression::CaseInsensitiveOption);
    if (!pattern.isValid())
        co_return failure(Error::Kind::BadInput, u"pattern is no regular expression: %1."_s.arg(pattern.errorString()));
    const TopicRef own = context->snapshot->topic.ref;
    const TopicRef ref{own.repo, arguments["number"_L1].toInt(own.number)};
    Result<SnapshotPtr> snapshot = context->snapshot;
    if (ref.number != own.number)
        snapshot = co_await loadSnapshot(context->forge, ref);
    const auto check = snapshot ? findCheck(**snapshot, arguments["check"_L1].toString()) : failure(snapshot);
    if (!check)
        co_return failure(check);
    const auto log = co_await logOf(context, (*snapshot)->topic, *check);
    if (!log)
        co_return failure(log);
    const auto read = [log = *log, pattern, first = std::max(0, arguments["offset"_L1].toInt())] {
        return pieceOfLog(*log, pattern, first);
    };
    co_return co_await runOnThreadPool(context->poster.services.network, read);
}

} // namespace proofdeck
