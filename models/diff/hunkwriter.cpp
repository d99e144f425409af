#include "models/diff/hunkwriter.h"

#include "models/diff/linepairs.h"

namespace proofdeck {

HunkWriter::HunkWriter(const FileDiff &source) : m_target(std::make_shared<FileDiff>(source))
{
    m_target->content.clear();
    m_target->lines.clear();
    m_target->hunks.clear();
    m_target->additions = m_target->deletions = 0;
}

void HunkWriter::moveTo(int oldNumber, int newNumber, const QString &section)
{
    if (!m_target->hunks.empty()) {
        const Hunk &last = m_target->hunks.back();
        if (last.newFirst + last.newCount == newNumber)
            return;
    }
    const int at = static_cast<int>(m_target->lines.size());
    m_target->hunks.push_back({oldNumber, 0, newNumber, 0, at, at, section});
}

void HunkWriter::write(DiffLine line, QByteArrayView bytes)
{
    line.partner = -1;
    m_target->append(line, bytes);
    m_target->additions += line.kind == LineKind::Added ? 1 : 0;
    m_target->deletions += line.kind == LineKind::Removed ? 1 : 0;
    Hunk &hunk = m_target->hunks.back();
    hunk.oldCount += line.oldNumber > 0 ? 1 : 0;
    hunk.newCount += line.newNumber > 0 ? 1 : 0;
    ++hunk.end;
}

std::shared_ptr<FileDiff> HunkWriter::finish()
{
    pairChangedLines(*m_target);
    return std::move(m_target);
}

} // namespace proofdeck
