#pragma once

#include "models/checks/joblog.h"

#include <QSet>

namespace proofdeck {

/// Which of a log's groups are folded, and so which line each row shows.
class LogFolds
{
public:
    /// Folds all groups that are finished, except those that were opened in the log before.
    void setLog(const JobLog &log);

    [[nodiscard]] int rowCount() const { return m_lineCount - m_hiddenBefore.back(); }
    [[nodiscard]] int lineAt(int row) const;
    /// For a hidden line, the row of its group's title.
    [[nodiscard]] int rowOf(int line) const;

    /// The group that holds the line, or null.
    [[nodiscard]] const JobLog::Group *groupAt(int line) const;
    [[nodiscard]] bool isFolded(const JobLog::Group &group) const { return !m_open.contains(group.begin); }
    /// Of the group that holds the line, if any.
    void setFolded(int line, bool isFolded);

private:
    void count();

    std::vector<JobLog::Group> m_groups;
    int m_lineCount = 0;
    /// By their first lines.
    QSet<int> m_open;
    /// For each group, and then for the log's end.
    std::vector<int> m_hiddenBefore{0};
};

} // namespace proofdeck
