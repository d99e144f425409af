#include "models/checks/logfolds.h"

#include <algorithm>

namespace proofdeck {

void LogFolds::setLog(const JobLog &log)
{
    m_groups = log.groups();
    m_lineCount = log.lineCount();
    if (!m_groups.empty() && m_groups.back().isUnfinished)
        m_open.insert(m_groups.back().begin);
    count();
}

int LogFolds::lineAt(int row) const
{
    // How many groups have their title above that row.
    size_t low = 0;
    for (size_t high = m_groups.size(); low < high;) {
        const size_t middle = (low + high) / 2;
        if (m_groups[middle].begin - m_hiddenBefore[middle] < row)
            low = middle + 1;
        else
            high = middle;
    }
    return row + m_hiddenBefore[low];
}

int LogFolds::rowOf(int line) const
{
    if (const JobLog::Group *group = groupAt(line); group && isFolded(*group))
        line = group->begin;
    return line
        - m_hiddenBefore[std::ranges::lower_bound(m_groups, line, {}, &JobLog::Group::begin) - m_groups.begin()];
}

const JobLog::Group *LogFolds::groupAt(int line) const
{
    const auto found = std::ranges::upper_bound(m_groups, line, {}, &JobLog::Group::end);
    return found != m_groups.end() && found->begin <= line ? &*found : nullptr;
}

void LogFolds::setFolded(int line, bool isFolded)
{
    const JobLog::Group *group = groupAt(line);
    if (!group)
        return;
    if (isFolded)
        m_open.remove(group->begin);
    else
        m_open.insert(group->begin);
    count();
}

void LogFolds::count()
{
    m_hiddenBefore = {0};
    m_hiddenBefore.reserve(m_groups.size() + 1);
    for (const JobLog::Group &group : m_groups)
        m_hiddenBefore.push_back(m_hiddenBefore.back() + (isFolded(group) ? group.end - group.begin - 1 : 0));
}

} // namespace proofdeck
