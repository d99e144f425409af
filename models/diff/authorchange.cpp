#include "models/diff/authorchange.h"

#include "models/diff/context.h"
#include "models/domain/posttext.h"

#include <QRegularExpression>

namespace proofdeck {

namespace {

constexpr int linesAroundPlace = 2;
constexpr qsizetype mostLinesShown = 40;

/// Converting a file's line ends or its encoding changes no line.
QStringList comparableLines(const QByteArray &content)
{
    const Encoding encoding = detectEncoding(content);
    QStringList lines;
    for (const QByteArrayView line : splitLines(content))
        lines.append(decodeText(line.endsWith('\r') ? line.chopped(1) : line, encoding));
    return lines;
}

bool beginsFunction(const QString &line)
{
    static const QRegularExpression holdsFunctions(
        uR"(\A\s*(?:\w+\s+)*(?:class|namespace|struct|interface|impl|trait|object|describe)\b[^=]*\z)"_s);
    static const QRegularExpression function(uR"(\(|\A\s*(?:def|sub|function)\s)"_s);
    return line.contains(function) && !line.contains(holdsFunctions);
}

/// A brace on a line of its own, or the end of a long list of parameters, continues the heading above it.
int headingOf(const Outline &outline, int line)
{
    const auto continues = [&] {
        const QString text = outline.lines()[line].trimmed();
        return text.startsWith(u'{') || text.startsWith(u')');
    };
    const std::vector<int> &siblings = outline.childrenOf(outline.parentOf(line));
    for (auto at = std::ranges::lower_bound(siblings, line); at != siblings.begin() && continues();)
        line = *--at;
    return line;
}

/// Also what is added at the very start or end of the file, right beside the commented lines.
bool reachesInto(const LineEdit &edit, LineSpan shown, LineSpan commented)
{
    return edit.alters(shown) || edit.alters({commented.begin, commented.begin})
        || edit.alters({commented.end, commented.end});
}

/// Keeps the commented lines in sight.
QList<AuthorChange::Line> shortened(QList<AuthorChange::Line> lines)
{
    const AuthorChange::Line ellipsis{.text = u"…"_s};
    // Of a long rewrite, the lines that were removed must not crowd out those that were added.
    for (qsizetype at = 0, run = 0; at < lines.size() && lines.size() > mostLinesShown; ++at) {
        run = lines[at].kind == LineKind::Removed && !lines[at].isCommented ? run + 1 : 0;
        if (run <= mostLinesShown / 8)
            continue;
        const auto end = std::find_if(lines.begin() + at, lines.end(), [](const AuthorChange::Line &line) {
            return line.kind != LineKind::Removed || line.isCommented;
        });
        lines.insert(lines.erase(lines.begin() + at, end), ellipsis);
    }
    return lines.size() > mostLinesShown ? lines.first(mostLinesShown) << ellipsis : lines;
}

QList<QStringList> suggestionsOf(const Thread &thread)
{
    QList<QStringList> suggestions;
    if (thread.anchor.range.side == Side::Old || thread.anchor.range.isWholeFile())
        return suggestions;
    for (const Comment &comment : thread.comments)
        suggestions += suggestionsIn(comment.body);
    return suggestions;
}

} // namespace

AuthorChanges::AuthorChanges(const FileHistory &history)
    : m_existsNow(history.now.has_value())
    , m_baseThen(comparableLines(history.baseThen))
    , m_then(comparableLines(history.then))
    , m_now(comparableLines(history.now.value_or(QByteArray())))
{
    m_proposed = editsBetween(m_baseThen, m_then);
    m_carried = carryOver(m_then, m_baseThen, comparableLines(history.baseNow));
    m_edits = editsBetween(m_carried.lines, m_now);
    m_outline = Outline(m_carried.lines);
}

AuthorChange AuthorChanges::at(const Thread &thread, const LineRange &written, const LineAnchor &now) const
{
    const int size = static_cast<int>(m_carried.lines.size());
    const LineSpan then = spanThen(written);
    const LineSpan commented = written.isWholeFile() ? LineSpan{0, size} : spanAfter(m_carried.edits, then);

    AuthorChange change;
    if (written.isWholeFile()) {
        change.code = m_edits.empty() ? AuthorChange::Code::Unchanged
            : m_existsNow             ? AuthorChange::Code::Changed
                                      : AuthorChange::Code::Removed;
        if (m_existsNow)
            change.now = LineAnchor{now.commit, {now.range.path}};
        addFunction(change, commented, {-1, -1});
        return change;
    }

    // A diff takes moved lines for removed ones, and the placement does not. But that may follow only the last line.
    const LineRange followed = commentedRange(thread, thread.placement.range);
    const bool isFollowed = written.side == Side::New && !thread.placement.isOutdated()
        && m_now.mid(followed.first - 1, followed.count()) == m_then.mid(then.begin, then.count());
    change.code = isFollowed ? AuthorChange::Code::Unchanged : codeOf(commented, written);
    change.isChangedByBase =
        !isFollowed && std::ranges::any_of(m_carried.edits, [&](const LineEdit &edit) { return edit.alters(then); });

    const LineSpan shown{std::max(0, commented.begin - linesAroundPlace),
                         std::min(size, commented.end + linesAroundPlace)};
    const LineSpan there = isFollowed ? LineSpan{followed.first - 1, followed.last} : spanAfter(m_edits, commented);
    change.place = shortened(linesOf(shown, commented));
    if (there.count() > 0 && there.end <= m_now.size())
        change.now = LineAnchor{
            now.commit, {now.range.path, Side::New, there.begin + 1, there.end}, m_now.mid(there.begin, there.count())};
    addFunction(change, commented, shown);

    if (const QList<QStringList> suggestions = suggestionsOf(thread); !suggestions.isEmpty())
        change.isSuggestionTaken =
            std::ranges::any_of(suggestions, [&](const QStringList &lines) { return takes(lines, commented); });
    return change;
}

/// For old lines, what the pull request put in their place.
LineSpan AuthorChanges::spanThen(const LineRange &written) const
{
    const LineSpan span{written.first - 1, written.last};
    return written.side == Side::New ? span : spanAfter(m_proposed, span);
}

AuthorChange::Code AuthorChanges::codeOf(LineSpan commented, const LineRange &written) const
{
    // Removed lines can come back beside what stands in their place.
    const bool isOldSide = written.side == Side::Old;
    const QStringList removed = isOldSide ? m_baseThen.mid(written.first - 1, written.count()) : QStringList();
    const auto restores = [&](const LineEdit &edit) {
        return reachesInto(edit, commented, commented)
            && std::ranges::any_of(m_now.mid(edit.after.begin, edit.after.count()),
                                   [&](const QString &line) { return removed.contains(line); });
    };
    if (isOldSide && std::ranges::any_of(m_edits, restores))
        return AuthorChange::Code::Changed;
    if (std::ranges::none_of(m_edits, [&](const LineEdit &edit) { return edit.alters(commented); }))
        return AuthorChange::Code::Unchanged;
    const LineSpan there = spanAfter(m_edits, commented);
    const bool isGone = std::ranges::all_of(m_now.mid(there.begin, there.count()), isBlank);
    return isGone && (!isOldSide || !m_existsNow) ? AuthorChange::Code::Removed : AuthorChange::Code::Changed;
}

/// The lines of `shown`, with each edit that reaches into them whole.
QList<AuthorChange::Line> AuthorChanges::linesOf(LineSpan shown, LineSpan commented) const
{
    QList<AuthorChange::Line> lines;
    int next = shown.begin;
    int shift = 0;
    const auto addContextUpTo = [&](int end) {
        for (; next < end; ++next)
            lines.append({LineKind::Context, next + shift + 1, m_carried.lines[next], commented.contains(next)});
    };
    for (const LineEdit &edit : m_edits) {
        const bool reaches = reachesInto(edit, shown, commented);
        if (!reaches && edit.before.begin >= shown.end)
            break;
        if (reaches) {
            addContextUpTo(edit.before.begin);
            for (int line = edit.before.begin; line < edit.before.end; ++line)
                lines.append({LineKind::Removed, 0, m_carried.lines[line], commented.contains(line)});
            for (int line = edit.after.begin; line < edit.after.end; ++line)
                lines.append({LineKind::Added, line + 1, m_now[line]});
            next = edit.before.end;
        }
        shift = edit.after.end - edit.before.end;
    }
    addContextUpTo(shown.end);
    return lines;
}

/// For a comment on a whole file, `shown` is nowhere and the file stands for the function.
void AuthorChanges::addFunction(AuthorChange &change, LineSpan commented, LineSpan shown) const
{
    const int size = static_cast<int>(m_carried.lines.size());
    LineSpan function = commented;
    if (shown.begin >= 0) {
        int body = Outline::wholeFile;
        for (int line = std::min(commented.begin, size - 1); line != Outline::wholeFile;
             line = m_outline.parentOf(line)) {
            if (!m_outline.childrenOf(line).empty() && beginsFunction(m_carried.lines[headingOf(m_outline, line)]))
                body = line;
        }
        if (body == Outline::wholeFile)
            return;
        function = {headingOf(m_outline, body), m_outline.endOf(body)};
        change.function = m_carried.lines[function.begin].trimmed();
    }

    for (const LineEdit &edit : m_edits) {
        const bool isShown = shown.begin >= 0 && reachesInto(edit, shown, commented);
        const bool isWithin = shown.begin < 0 || edit.alters(function)
            || (edit.before.begin == function.end && m_now.value(edit.after.begin).startsWith(u' '));
        if (isShown || !isWithin || change.elsewhere.size() > mostLinesShown)
            continue;
        if (!change.elsewhere.isEmpty())
            change.elsewhere.append({.text = u"…"_s});
        for (int line = edit.before.begin; line < edit.before.end; ++line)
            change.elsewhere.append({LineKind::Removed, 0, m_carried.lines[line]});
        for (int line = edit.after.begin; line < edit.after.end; ++line)
            change.elsewhere.append({LineKind::Added, line + 1, m_now[line]});
    }
    change.elsewhere = shortened(change.elsewhere);
}

bool AuthorChanges::takes(const QStringList &suggestion, LineSpan commented) const
{
    const LineSpan there = spanAfter(m_edits, commented);
    if (m_now.mid(there.begin, there.count()) == suggestion)
        return true;
    // With other changes right beside it. Lines that were there before prove nothing.
    const auto holdsIt = [&](const QStringList &lines, LineSpan span) {
        const QStringList around = lines.mid(span.begin - suggestion.size(), span.count() + 2 * suggestion.size());
        return !std::ranges::search(around, suggestion).empty();
    };
    return holdsIt(m_now, there) && !holdsIt(m_carried.lines, commented);
}

AuthorChange changeByPlacement(const Thread &thread, const QString &head)
{
    const LineRange range = commentedRange(thread, thread.placement.range);
    const bool isOutdated = thread.placement.isOutdated();
    AuthorChange change{.code = isOutdated ? AuthorChange::Code::Changed : AuthorChange::Code::Unchanged};
    const QStringList lines =
        thread.anchor.excerpt.mid(thread.anchor.excerpt.size() - range.count() - linesAroundPlace);
    for (int at = 0; at < lines.size(); ++at) {
        const int number = range.last - static_cast<int>(lines.size()) + 1 + at;
        change.place.append(
            {LineKind::Context, isOutdated || range.side == Side::Old ? 0 : number, lines[at], number >= range.first});
    }
    change.place = shortened(change.place);
    if (!isOutdated && range.side == Side::New)
        change.now = LineAnchor{head, range, thread.code};
    if (!isOutdated && !suggestionsOf(thread).isEmpty())
        change.isSuggestionTaken = false;
    return change;
}

LineRange commentedRange(const Thread &thread, LineRange range)
{
    if (!range.isWholeFile())
        range.first = range.last - commentedLineCount(thread.comments.first().body, range) + 1;
    return range;
}

} // namespace proofdeck
