#include "models/diff/listing.h"

#include "models/diff/context.h"

namespace proofdeck {

FilePtr listingOf(const QString &path, Side side, const QByteArray &content, const FilePtr &change,
                  const QString &caption)
{
    // As far as git looks for a zero byte.
    constexpr qsizetype sniffed = 8000;
    const auto file = std::make_shared<FileDiff>();
    file->path = change ? change->path : path;
    file->oldPath = side == Side::Old ? path : file->path;
    file->status = side == Side::Old ? FileStatus::Deleted : FileStatus::Added;
    file->isListing = file->reachesEnd = true;
    file->isBinary = content.left(sniffed).contains('\0');
    file->subject = caption;
    if (file->isBinary || content.isEmpty())
        return file;

    const Encoding encoding = detectEncoding(content);
    file->encodings = {encoding, encoding};
    int count = 0;
    for (const QByteArrayView bytes : splitLines(content)) {
        DiffLine line;
        (side == Side::Old ? line.oldNumber : line.newNumber) = ++count;
        file->append(line, bytes);
    }
    Hunk &hunk = file->hunks.emplace_back(Hunk{.end = count});
    (side == Side::Old ? hunk.oldCount : hunk.newCount) = count;

    if (!change)
        return file;
    for (const DiffLine &changed : change->lines) {
        if (const int number = changed.number(side); number > 0 && number <= count)
            file->lines[number - 1].kind = changed.kind;
    }
    return file;
}

int lineOnOtherSide(const FileDiff &change, Side side, int number)
{
    const Side other = side == Side::Old ? Side::New : Side::Old;
    int shift = 0;
    for (const Hunk &hunk : change.hunks) {
        if (number < hunk.first(side))
            break;
        int otherNumber = hunk.first(other);
        for (int begin = hunk.begin, end = begin; begin < hunk.end; begin = end) {
            // A line that both have, or a run of changed ones, whose sides pair off in order.
            const auto isChanged = [&](int index) { return change.lines[index].kind != LineKind::Context; };
            for (++end; end < hunk.end && isChanged(begin) && isChanged(end);)
                ++end;
            int own = 0;
            int others = 0;
            std::optional<int> offset;
            for (int index = begin; index < end; ++index) {
                if (change.lines[index].number(side) == number)
                    offset = own;
                own += change.lines[index].number(side) > 0 ? 1 : 0;
                others += change.lines[index].number(other) > 0 ? 1 : 0;
            }
            if (offset)
                return otherNumber + std::min(*offset, std::max(0, others - 1));
            otherNumber += others;
        }
        shift = otherNumber - hunk.first(side) - hunk.count(side);
    }
    return number + shift;
}

FilePtr unchangedFile(const QString &path)
{
    return std::make_shared<FileDiff>(FileDiff{.path = path, .oldPath = path, .status = FileStatus::Unchanged});
}

} // namespace proofdeck
