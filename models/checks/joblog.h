#pragma once

#include "models/checks/findingreader.h"
#include "models/checks/logline.h"

#include <functional>
#include <memory>
#include <vector>

namespace proofdeck {

/// A job's log, which stays on disk. Only the place of every 128th line is in memory. Lines are counted from 0.
class JobLog
{
public:
    /// Gives that many bytes from that offset on. It is called from any thread.
    using Reader = std::function<QByteArray(qint64 offset, qint64 size)>;

    struct Group
    {
        /// Its title's line, and the line after its last.
        int begin = 0;
        int end = 0;
        /// The log ends within it.
        bool isUnfinished = false;
    };

    /// A longer line counts as several.
    static constexpr qsizetype longestLine = 4096;

    /// Reads all of it once, so call it on another thread.
    JobLog(Reader reader, qint64 size);

    [[nodiscard]] int lineCount() const { return m_lineCount; }
    [[nodiscard]] QList<LogLine> lines(int first, int count) const;
    /// In order. None lies within another.
    [[nodiscard]] const std::vector<Group> &groups() const { return m_groups; }
    [[nodiscard]] const QList<LoggedFinding> &findings() const { return m_findings; }
    [[nodiscard]] std::optional<int> firstError() const { return m_firstError; }
    /// The commit that the job checked out, if that is GitHub's merge of the pull request with its base.
    [[nodiscard]] const QString &testedMerge() const { return m_testedMerge; }

    /// The nearest line that holds `text` in any letter case, from `start` on in that `direction`, and round again.
    /// It reads the log, and gives up as soon as `isStopped`.
    [[nodiscard]] std::optional<int> find(const QString &text, int start, int direction,
                                          const std::function<bool()> &isStopped = {}) const;

private:
    static constexpr int linesInBlock = 128;

    void noteGroup(LogLine::Kind kind);

    Reader m_reader;
    /// Where each block begins, and then where the last ends.
    std::vector<qint64> m_offsets;
    int m_lineCount = 0;
    std::vector<Group> m_groups;
    QList<LoggedFinding> m_findings;
    std::optional<int> m_firstError;
    QString m_testedMerge;
};

using JobLogPtr = std::shared_ptr<const JobLog>;

} // namespace proofdeck
