#include "models/items/diffrows.h"

#include "models/diff/context.h"
#include "models/diff/filenotice.h"

#include <map>

namespace proofdeck {

namespace {

class RowBuilder
{
public:
    RowBuilder(const FilePtr &file, const QList<Pin> &pins) : m_result{file, {}, {}}, m_file(*file)
    {
        for (const Pin &pin : pins) {
            const LineRange &range = pin.placement.range;
            const bool isShown = !pin.placement.isOutdated() && showsHunks(m_file);
            m_pinsByLine.emplace(isShown ? m_file.indexOf(range.side, range.last) : -1, pin);
        }
    }

    FileRows build(RowOptions options)
    {
        m_result.rows.push_back({DiffRow::Kind::FileHeader});
        if (!options.collapsed)
            addBody(options);
        m_result.rows.push_back({DiffRow::Kind::FileEnd});
        return std::move(m_result);
    }

private:
    void addBody(RowOptions options)
    {
        if (options.hasFiles && isPicture(m_file))
            m_result.rows.push_back({DiffRow::Kind::Picture});
        else if (!fileNotice(m_file).isEmpty())
            m_result.rows.push_back({DiffRow::Kind::Notice});
        addCards(-1);
        if (!showsHunks(m_file) || (options.hasFiles && isPicture(m_file)))
            return;
        m_result.rows.reserve(m_file.lines.size() + m_file.hunks.size() + m_pinsByLine.size() + 4);
        const int hunkCount = static_cast<int>(m_file.hunks.size());
        for (int gap = 0; gap < hunkCount; ++gap) {
            if (hiddenLines(m_file, gap) > 0)
                m_result.rows.push_back({.kind = DiffRow::Kind::Gap, .item = gap});
            addHunk(m_file.hunks[gap], options.split);
        }
        if (options.hasFiles && hiddenLines(m_file, hunkCount) != 0)
            m_result.rows.push_back({.kind = DiffRow::Kind::Gap, .item = hunkCount});
    }

    void addHunk(const Hunk &hunk, bool split)
    {
        for (int index = hunk.begin; index < hunk.end;) {
            const DiffLine &line = m_file.lines[index];
            if (split && line.kind == LineKind::Removed) {
                index = addSideBySide(index, hunk.end);
            } else {
                addLine(line.oldNumber > 0 ? index : -1, line.newNumber > 0 ? index : -1);
                ++index;
            }
        }
    }

    /// Sets a run of removed lines beside the added ones that follow, and gives the index after both.
    int addSideBySide(int removed, int hunkEnd)
    {
        const auto isKind = [&](int index, LineKind kind) {
            return index < hunkEnd && m_file.lines[index].kind == kind;
        };
        int added = removed;
        while (isKind(added, LineKind::Removed))
            ++added;
        const int removedEnd = added;
        while (removed < removedEnd || isKind(added, LineKind::Added)) {
            const int partner = removed < removedEnd ? m_file.lines[removed].partner : hunkEnd;
            if (partner < 0)
                addLine(removed++, -1);
            else if (partner == added)
                addLine(removed++, added++);
            else
                addLine(-1, added++);
        }
        return added;
    }

    void addLine(int oldIndex, int newIndex)
    {
        m_result.rows.push_back({DiffRow::Kind::Line, oldIndex, newIndex});
        if (m_pinsByLine.empty())
            return;
        if (oldIndex >= 0 && oldIndex != newIndex)
            addCards(oldIndex);
        if (newIndex >= 0)
            addCards(newIndex);
    }

    void addCards(int index)
    {
        const auto [first, last] = m_pinsByLine.equal_range(index);
        for (auto entry = first; entry != last; ++entry) {
            const Pin &pin = entry->second;
            const bool onOld = pin.placement.range.side == Side::Old;
            m_result.rows.push_back(
                {DiffRow::Kind::Card, onOld ? index : -1, onOld ? -1 : index, static_cast<int>(m_result.cards.size())});
            m_result.cards.append(pin.entry);
        }
    }

    FileRows m_result;
    const FileDiff &m_file;
    std::multimap<int, Pin> m_pinsByLine;
};

} // namespace

size_t qHash(const RowKey &key, size_t seed)
{
    return qHashMulti(seed, static_cast<int>(key.kind), key.oldNumber, key.newNumber, key.card.id);
}

RowKey FileRows::key(const DiffRow &row) const
{
    const auto number = [&](Side side) { return row.index(side) < 0 ? 0 : file->lines[row.index(side)].number(side); };
    RowKey key{row.kind, number(Side::Old), number(Side::New), {}};
    if (row.kind == DiffRow::Kind::Card)
        key.card = cards[row.item];
    if (row.kind == DiffRow::Kind::Gap && row.item < std::ssize(file->hunks))
        key.newNumber = file->hunks[row.item].newFirst;
    return key;
}

FileRows buildRows(const FilePtr &file, const QList<Pin> &pins, RowOptions options)
{
    return RowBuilder(file, pins).build(options);
}

} // namespace proofdeck
