#include "models/checks/joblog.h"

#include <QRegularExpression>

namespace proofdeck {

namespace {

/// Takes the first line off `bytes`, and gives it without its line feed.
QByteArrayView takeLogLine(QByteArrayView &bytes)
{
    const QByteArrayView start = bytes.first(std::min(bytes.size(), JobLog::longestLine + 1));
    const qsizetype feed = start.indexOf('\n');
    qsizetype length = feed >= 0 ? feed : std::min(start.size(), JobLog::longestLine);
    const auto continuesCharacter = [&] { return length < start.size() && (start[length] & 0xC0) == 0x80; };
    while (feed < 0 && length > JobLog::longestLine - 3 && continuesCharacter())
        --length;
    bytes = bytes.sliced(feed >= 0 ? feed + 1 : length);
    return start.first(length);
}

/// For a log in which no tool that we know has spoken.
bool soundsLikeError(const QString &text)
{
    static const QRegularExpression error(uR"((?i:\b(?:error|fatal)(?::|\]| \d))|\bFAIL(?:ED|URE)?\b|ERR!)"_s);
    return text.contains(error);
}

/// As `actions/checkout` names it to `git fetch`.
QString fetchedMerge(const QString &text)
{
    static const QRegularExpression refspec(uR"( \+([0-9a-f]{40,64}):refs/remotes/pull/\d+/merge\b)"_s);
    return text.contains(":refs/remotes/pull/"_L1) ? refspec.match(text).captured(1) : QString();
}

} // namespace

JobLog::JobLog(Reader reader, qint64 size) : m_reader(std::move(reader))
{
    constexpr qint64 chunkSize = 1 << 20;
    FindingReader findings;
    std::optional<int> firstMarked;
    std::optional<int> firstSuspect;
    qint64 offset = 0;
    while (offset < size) {
        const QByteArray chunk = m_reader(offset, std::min(chunkSize, size - offset));
        // A line that may go on beyond the chunk is read with the next.
        const qsizetype kept = chunk.size() == chunkSize ? longestLine : 0;
        QByteArrayView rest = chunk;
        for (; rest.size() > kept; ++m_lineCount) {
            if (m_lineCount % linesInBlock == 0)
                m_offsets.push_back(offset + chunk.size() - rest.size());
            const LogLine line = readLogLine(takeLogLine(rest));
            noteGroup(line.kind);
            findings.read(line.text, m_lineCount);
            if (m_testedMerge.isEmpty())
                m_testedMerge = fetchedMerge(line.text);
            if (!firstMarked && line.kind == LogLine::Kind::Error)
                firstMarked = m_lineCount;
            if (!firstMarked && !firstSuspect && soundsLikeError(line.text))
                firstSuspect = m_lineCount;
        }
        offset += chunk.size() - rest.size();
        if (chunk.isEmpty())
            break;
    }
    m_offsets.push_back(offset);
    if (!m_groups.empty() && m_groups.back().isUnfinished)
        m_groups.back().end = m_lineCount;

    m_findings = findings.findings();
    const auto error = std::ranges::find(m_findings, Finding::Severity::Error, &LoggedFinding::severity);
    if (error != m_findings.end())
        m_firstError = std::min(error->logLine, firstMarked.value_or(error->logLine));
    else
        m_firstError = firstSuspect ? firstSuspect : firstMarked;
}

QList<LogLine> JobLog::lines(int first, int count) const
{
    const int end = std::min(m_lineCount, first + count);
    if (first < 0 || first >= end)
        return {};
    const qint64 offset = m_offsets[first / linesInBlock];
    const QByteArray bytes = m_reader(offset, m_offsets[(end - 1) / linesInBlock + 1] - offset);
    QByteArrayView rest = bytes;
    QList<LogLine> lines;
    for (int line = first - first % linesInBlock; line < end; ++line) {
        const QByteArrayView taken = takeLogLine(rest);
        if (line >= first)
            lines.append(readLogLine(taken));
    }
    return lines;
}

std::optional<int> JobLog::find(const QString &text, int start, int direction,
                                const std::function<bool()> &isStopped) const
{
    QList<LogLine> block;
    int blockBegin = -1;
    for (int step = 0; step < m_lineCount; ++step) {
        const int line = (start + direction * step + m_lineCount) % m_lineCount;
        if (const int begin = line - line % linesInBlock; std::exchange(blockBegin, begin) != begin) {
            if (isStopped && isStopped())
                break;
            block = lines(begin, linesInBlock);
        }
        if (block.at(line - blockBegin).text.contains(text, Qt::CaseInsensitive))
            return line;
    }
    return std::nullopt;
}

/// A group that is not ended ends where the next begins.
void JobLog::noteGroup(LogLine::Kind kind)
{
    constexpr size_t mostGroups = 10'000;
    if (kind != LogLine::Kind::GroupStart && kind != LogLine::Kind::GroupEnd)
        return;
    if (!m_groups.empty() && std::exchange(m_groups.back().isUnfinished, false))
        m_groups.back().end = m_lineCount + (kind == LogLine::Kind::GroupEnd ? 1 : 0);
    if (kind == LogLine::Kind::GroupStart && m_groups.size() < mostGroups)
        m_groups.push_back({m_lineCount, m_lineCount + 1, true});
}

} // namespace proofdeck
