#include "models/diff/lineedits.h"

#include "models/diff/commonruns.h"

namespace proofdeck {

bool LineEdit::alters(LineSpan span) const
{
    if (span.count() == 0)
        return before.begin <= span.begin && span.begin <= before.end;
    return before.begin < span.end && span.begin < before.end;
}

std::vector<LineEdit> editsBetween(const QStringList &before, const QStringList &after)
{
    std::vector<CommonRun> runs = commonRuns(before, after);
    runs.push_back({static_cast<int>(before.size()), static_cast<int>(after.size()), 0});
    std::vector<LineEdit> edits;
    int oldIndex = 0;
    int newIndex = 0;
    for (const CommonRun &run : runs) {
        if (oldIndex < run.oldIndex || newIndex < run.newIndex)
            edits.push_back({{oldIndex, run.oldIndex}, {newIndex, run.newIndex}});
        oldIndex = run.oldIndex + run.length;
        newIndex = run.newIndex + run.length;
    }
    return edits;
}

LineSpan spanAfter(const std::vector<LineEdit> &edits, LineSpan span)
{
    LineSpan moved = span;
    for (const LineEdit &edit : edits) {
        const bool alters = edit.alters(span);
        if (!alters && edit.before.end > span.begin)
            break;
        const int shift = edit.after.end - edit.before.end;
        if (!alters)
            moved.begin = span.begin + shift;
        else if (edit.before.begin <= span.begin)
            moved.begin = edit.after.begin;
        moved.end = std::max(span.end, edit.before.end) + shift;
    }
    return moved;
}

CarriedFile carryOver(const QStringList &file, const QStringList &oldBase, const QStringList &newBase)
{
    const std::vector<LineEdit> own = editsBetween(oldBase, file);
    auto nextOwn = own.begin();
    int shift = 0;
    int copied = 0;
    CarriedFile carried;
    for (const LineEdit &edit : editsBetween(oldBase, newBase)) {
        const auto collides = [&] {
            return nextOwn->before == edit.before
                || (edit.before.count() > 0 ? nextOwn->alters(edit.before) : edit.alters(nextOwn->before));
        };
        for (; nextOwn != own.end() && nextOwn->before.end <= edit.before.begin && !collides(); ++nextOwn)
            shift = nextOwn->after.end - nextOwn->before.end;
        if (nextOwn != own.end() && collides())
            continue;

        const LineSpan replaced{edit.before.begin + shift, edit.before.end + shift};
        carried.lines += file.mid(copied, replaced.begin - copied);
        const int begin = static_cast<int>(carried.lines.size());
        carried.lines += newBase.mid(edit.after.begin, edit.after.count());
        carried.edits.push_back({replaced, {begin, begin + edit.after.count()}});
        copied = replaced.end;
    }
    carried.lines += file.mid(copied);
    return carried;
}

} // namespace proofdeck
