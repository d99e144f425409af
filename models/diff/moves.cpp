#include "models/diff/moves.h"

#include "models/diff/filetraits.h"

#include <span>
#include <unordered_map>

namespace proofdeck {

namespace {

constexpr int shortestMove = 3;
/// Fewer than this occur in many places by chance.
constexpr int fewestLettersMoved = 30;
/// Keeps the time linear where a file repeats itself.
constexpr size_t mostOrigins = 8;

struct ChangedLine
{
    QByteArrayView text;
    int file = 0;
    int number = 0;
    /// Lines of one run of changes share it.
    int run = 0;
    bool isTaken = false;
};

using ChangedLines = std::vector<ChangedLine>;

std::pair<ChangedLines, ChangedLines> removedAndAdded(const QList<FilePtr> &files)
{
    std::pair<ChangedLines, ChangedLines> lines;
    int run = 0;
    for (int at = 0; at < files.size(); ++at) {
        const FileDiff &file = *files[at];
        if (isGenerated(file))
            continue;
        ++run;
        for (int index = 0; index < std::ssize(file.lines); ++index) {
            const DiffLine &line = file.lines[index];
            if (line.kind == LineKind::Context)
                ++run;
            else
                (line.kind == LineKind::Removed ? lines.first : lines.second)
                    .push_back({file.bytes(index).trimmed(), at, line.oldNumber + line.newNumber, run});
        }
    }
    return lines;
}

/// Absent where the run ends too soon.
std::optional<size_t> hashOfStart(const ChangedLines &lines, size_t at)
{
    if (at + shortestMove > lines.size() || lines[at].run != lines[at + shortestMove - 1].run
        || lines[at].text.isEmpty())
        return std::nullopt;
    return qHashMulti(0, lines[at].text, lines[at + 1].text, lines[at + 2].text);
}

int commonLength(const ChangedLines &removed, size_t from, const ChangedLines &added, size_t to)
{
    size_t length = 0;
    while (from + length < removed.size() && to + length < added.size() && !removed[from + length].isTaken
           && removed[from + length].run == removed[from].run && added[to + length].run == added[to].run
           && removed[from + length].text == added[to + length].text)
        ++length;
    return static_cast<int>(length);
}

bool isTelling(std::span<const ChangedLine> block)
{
    qsizetype letters = 0;
    for (const ChangedLine &line : block)
        letters += std::ranges::count_if(line.text, [](uchar byte) { return byte > 0x7F || std::isalnum(byte) != 0; });
    return letters >= fewestLettersMoved;
}

} // namespace

Moves::Moves(const QList<FilePtr> &files)
{
    auto [removed, added] = removedAndAdded(files);
    std::unordered_map<size_t, std::vector<size_t>> origins;
    for (size_t from = 0; from < removed.size(); ++from) {
        if (const auto hash = hashOfStart(removed, from); hash && origins[*hash].size() < mostOrigins)
            origins[*hash].push_back(from);
    }
    for (size_t to = 0; to < added.size();) {
        const auto hash = hashOfStart(added, to);
        const auto found = hash ? origins.find(*hash) : origins.end();
        size_t best = 0;
        int count = 0;
        for (const size_t from : found == origins.end() ? std::span<size_t>() : found->second) {
            // Within one run it was only indented.
            const int length = removed[from].run == added[to].run ? 0 : commonLength(removed, from, added, to);
            if (length > count)
                std::tie(best, count) = std::pair(from, length);
        }
        if (count >= shortestMove && isTelling(std::span(added).subspan(to, count))) {
            const ChangedLine &old = removed[best];
            const ChangedLine &now = added[to];
            m_blocks[{old.file, Side::Old, old.number + count - 1}] = {old.file, Side::Old, old.number,
                                                                       count,    now.file,  now.number};
            m_blocks[{now.file, Side::New, now.number + count - 1}] = {now.file, Side::New, now.number,
                                                                       count,    old.file,  old.number};
            for (ChangedLine &line : std::span(removed).subspan(best, count))
                line.isTaken = true;
        }
        to += std::max(count, 1);
    }
}

const MovedBlock *Moves::at(int file, Side side, int number) const
{
    const auto found = m_blocks.lower_bound({file, side, number});
    const MovedBlock *block = found == m_blocks.end() ? nullptr : &found->second;
    return block && block->file == file && block->side == side && block->first <= number ? block : nullptr;
}

} // namespace proofdeck
