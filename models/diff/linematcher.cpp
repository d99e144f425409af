#include "models/diff/linematcher.h"

#include "models/domain/text.h"

#include <QHash>
#include <QSet>

#include <algorithm>
#include <ranges>

namespace proofdeck {

namespace {

/// Nothing that names a block lies further into its first line.
constexpr int longestHeading = 300;

/// `if`, `for` and so on, where the line starts with one. Such lines repeat, so their text does not name them.
QString controlKeyword(const QString &line)
{
    static const QRegularExpression keyword(
        uR"(\A\s*(if|else|elif|elsif|unless|for|foreach|while|until|do|loop|switch|case|when|match|select|try|catch|except|finally|with)\b)"_s);
    return keyword.match(line.left(longestHeading)).captured(1);
}

/// `Store::save` or `(s *Store) Save`. Empty if the line does not look like the start of a function.
QString functionName(const QString &line)
{
    static const QRegularExpression name(uR"((?:\([^()]*\)\s*)?[\w:.~]+(?=\())"_s);
    return controlKeyword(line).isEmpty() ? name.match(line.left(longestHeading)).captured() : QString();
}

QSet<QString> wordsOf(const QString &line)
{
    static const QRegularExpression separator(uR"(\W+)"_s, QRegularExpression::UseUnicodePropertiesOption);
    const QStringList words = line.left(longestHeading).split(separator, Qt::SkipEmptyParts);
    return {words.begin(), words.end()};
}

/// Half open.
struct Stretch
{
    int begin = 0;
    int end = 0;

    [[nodiscard]] auto positions() const { return std::views::iota(begin, end); }
};

/// The lines that one block holds directly, in one version. A position counts among those.
class Siblings
{
public:
    static constexpr int several = -1;

    Siblings(const Outline &outline, int parent)
        : m_outline(outline)
        , m_parent(parent)
        , m_lines(outline.childrenOf(parent))
    {
        for (int at = 0; at < count(); ++at)
            m_positions.insert(text(at), m_positions.contains(text(at)) ? several : at);
    }

    [[nodiscard]] int count() const { return static_cast<int>(m_lines.size()); }
    /// For `count()`, the line after the block.
    [[nodiscard]] int line(int at) const { return at < count() ? m_lines[at] : m_outline.endOf(m_parent); }
    [[nodiscard]] const QString &text(int at) const { return m_outline.lines()[m_lines[at]]; }
    [[nodiscard]] bool hasText(int at, const QString &wanted) const
    {
        return at >= 0 && at < count() && text(at) == wanted;
    }

    /// Of the sibling that is `line` or encloses it.
    [[nodiscard]] int positionOf(int line) const
    {
        return static_cast<int>(std::ranges::upper_bound(m_lines, line) - m_lines.begin()) - 1;
    }

    [[nodiscard]] std::optional<int> only(const QString &wanted) const
    {
        const int at = m_positions.value(wanted, several);
        return at == several ? std::nullopt : std::optional(at);
    }

    [[nodiscard]] QHash<QString, int> counts(Stretch stretch) const
    {
        QHash<QString, int> counts;
        for (const int at : stretch.positions())
            ++counts[text(at)];
        return counts;
    }

    /// With all that they enclose.
    [[nodiscard]] QStringList allLines(Stretch stretch) const
    {
        return m_outline.lines().sliced(line(stretch.begin), line(stretch.end) - line(stretch.begin));
    }

    /// Where each of `allLines` that says something lies in the file, or `several`.
    [[nodiscard]] const QHash<QString, int> &linesByText() const
    {
        if (!m_linesByText.isEmpty())
            return m_linesByText;
        for (int at = line(0); at < line(count()); ++at) {
            if (const QString &text = m_outline.lines()[at]; saysSomething(text))
                m_linesByText.insert(text, m_linesByText.contains(text) ? several : at);
        }
        return m_linesByText;
    }

    /// It means nothing without the sibling before it: a blank line, `}`, `} else {`, or a `{` under its heading.
    [[nodiscard]] bool continues(int at) const
    {
        if (closes(at))
            return true;
        if (saysSomething(text(at)))
            return false;
        return !encloses(at) || (at > 0 && saysSomething(text(at - 1)));
    }

    /// The siblings from `at` to the bracket that closes it.
    [[nodiscard]] Stretch statement(int at) const
    {
        int end = at + 1;
        while (end < count() && continues(end) && !isBlank(text(end)))
            ++end;
        return {at, end};
    }

    [[nodiscard]] bool headsBlock(int at) const
    {
        return !continues(at)
            && std::ranges::any_of(statement(at).positions(), [this](int part) { return encloses(part); });
    }

    [[nodiscard]] QStringList body(int at) const { return allLines(statement(at)).sliced(1); }

    /// The siblings around `at`, as far as the next blank lines.
    [[nodiscard]] Stretch paragraph(int at) const
    {
        Stretch found{at, at + 1};
        while (found.begin > 0 && !isBlank(text(found.begin - 1)))
            --found.begin;
        while (found.end < count() && !isBlank(text(found.end)))
            ++found.end;
        return found;
    }

    /// The function that a comment or an annotation stands directly above.
    [[nodiscard]] std::optional<int> functionIntroducedBy(int at) const
    {
        const auto introduces = [this](int position) {
            return saysSomething(text(position)) && !continues(position) && !text(position).trimmed().front().isLetter()
                && !headsBlock(position);
        };
        int below = at;
        while (below < count() && introduces(below))
            ++below;
        const bool isFunction =
            below > at && below < count() && headsBlock(below) && !functionName(text(below)).isEmpty();
        return isFunction ? std::optional(below) : std::nullopt;
    }

    [[nodiscard]] QList<int> functionsNamed(const QString &name) const
    {
        QList<int> found;
        for (int at = 0; at < count(); ++at) {
            if (text(at).contains(name) && headsBlock(at) && functionName(text(at)) == name)
                found.append(at);
        }
        return found;
    }

    /// Those in `stretch` whose text is not among `others`.
    [[nodiscard]] QList<int> headingsExcept(Stretch stretch, const QHash<QString, int> &others) const
    {
        QList<int> found;
        for (const int at : stretch.positions()) {
            if (!others.contains(text(at)) && headsBlock(at))
                found.append(at);
        }
        return found;
    }

private:
    [[nodiscard]] bool encloses(int at) const { return !m_outline.childrenOf(m_lines[at]).empty(); }

    [[nodiscard]] bool closes(int at) const
    {
        const QStringView trimmed = QStringView(text(at)).trimmed();
        return !trimmed.isEmpty() && QStringView(u")]}").contains(trimmed.front());
    }

    const Outline &m_outline;
    int m_parent;
    const std::vector<int> &m_lines;
    QHash<QString, int> m_positions;
    mutable QHash<QString, int> m_linesByText;
};

} // namespace

/// Both versions of one block. A landmark is a line that each of them holds once; other lines are found from those.
class LineMatcher::Block
{
public:
    Block(Siblings then, Siblings now) : m_then(std::move(then)), m_now(std::move(now)) {}

    /// For a line that the block holds directly. If it heads a block, the one found may be an edit of it.
    [[nodiscard]] std::optional<int> match(int line) const
    {
        const int at = m_then.positionOf(line);
        int start = at;
        while (start >= 0 && m_then.continues(start))
            --start;
        const auto found = start < 0 ? std::optional(start) : findStatement(start);
        if (!found || !agree({start + 1, at + 1}, *found - start))
            return std::nullopt;
        return m_now.line(at + *found - start);
    }

private:
    /// What lies between two landmarks, or a landmark and an end of the block.
    struct Gap
    {
        Stretch then;
        Stretch now;
    };

    [[nodiscard]] std::optional<int> findStatement(int at) const
    {
        if (m_then.headsBlock(at))
            return findHeading(at);
        const auto function = m_then.functionIntroducedBy(at);
        if (!function)
            return findByNeighbours(at);

        const auto found = findHeading(*function);
        if (found && agree({at, *function}, *found - *function))
            return at + *found - *function;
        return found && landmark(at) ? findByNeighbours(at) : std::nullopt;
    }

    [[nodiscard]] std::optional<int> findHeading(int at) const
    {
        const bool isControl = !controlKeyword(m_then.text(at)).isEmpty();
        if (landmark(at))
            return isControl ? findByNeighbours(at) : landmark(at);

        const auto byNeighbours = findByNeighbours(at);
        const auto byBody = findByBody(at);
        if (byBody && !saysSomething(m_then.text(at)))
            return byBody;
        if (byNeighbours)
            return !byBody || byBody == byNeighbours ? byNeighbours : std::nullopt;
        // The body of an `if` is as likely to be boilerplate as its heading.
        return byBody && !isControl ? byBody : findEdited(at);
    }

    /// Its position now, if it is one.
    [[nodiscard]] std::optional<int> landmark(int at) const
    {
        const QString &text = m_then.text(at);
        return m_then.only(text) && saysSomething(text) && !m_then.continues(at) ? m_now.only(text) : std::nullopt;
    }

    /// Whether the siblings are all there now, `shift` positions later.
    [[nodiscard]] bool agree(Stretch stretch, int shift) const
    {
        return std::ranges::all_of(stretch.positions(),
                                   [&](int at) { return m_now.hasText(at + shift, m_then.text(at)); });
    }

    /// Its `now` runs backwards if the landmarks have changed places.
    [[nodiscard]] Gap gapAround(int at) const
    {
        Stretch then{at, at + 1};
        while (then.begin > 0 && !landmark(then.begin - 1))
            --then.begin;
        while (then.end < m_then.count() && !landmark(then.end))
            ++then.end;
        return {then,
                {then.begin > 0 ? *landmark(then.begin - 1) + 1 : 0,
                 then.end < m_then.count() ? *landmark(then.end) : m_now.count()}};
    }

    /// No other code has moved into the gap around `at`.
    [[nodiscard]] bool isIntact(const Gap &gap, int at) const
    {
        return gap.now.begin <= gap.now.end && std::ranges::none_of(gap.now.positions(), [&](int position) {
                   const auto was = m_then.only(m_now.text(position));
                   return was && was != at && landmark(*was);
               });
    }

    [[nodiscard]] std::optional<int> findByNeighbours(int at) const
    {
        const Gap gap = gapAround(at);
        const Stretch paragraph = m_then.paragraph(at);
        const auto reaches = [&](Stretch way, int shift) {
            return m_then.counts(way).value(m_then.text(at)) == 1 && agree(way, shift);
        };

        // A line goes with the landmark above it, or else with one below it in its paragraph.
        const int shiftAbove = gap.now.begin - gap.then.begin;
        const int shiftBelow = gap.now.end - gap.then.end;
        if (gap.then.begin > paragraph.begin) {
            if (reaches({gap.then.begin, at + 1}, shiftAbove))
                return at + shiftAbove;
        } else if (gap.then.end < paragraph.end) {
            if (reaches({at, gap.then.end}, shiftBelow))
                return at + shiftBelow;
        } else if (reaches({gap.then.begin, paragraph.end}, shiftAbove)) {
            return at + shiftAbove;
        }
        return isIntact(gap, at) ? findInGap(at, gap) : std::nullopt;
    }

    [[nodiscard]] std::optional<int> findInGap(int at, const Gap &gap) const
    {
        const QString &text = m_then.text(at);
        const QHash<QString, int> before = m_then.counts(gap.then);
        const QHash<QString, int> after = m_now.counts(gap.now);
        const auto wasCopied = [&](int above) {
            const QString &other = m_then.text(above);
            return saysSomething(other) && after.value(other) > before.value(other);
        };
        if (before.value(text) == 1 && after.value(text) == 1
            && std::ranges::none_of(Stretch{gap.then.begin, at}.positions(), wasCopied)) {
            const auto positions = gap.now.positions();
            return *std::ranges::find_if(positions, [&](int position) { return m_now.text(position) == text; });
        }

        // Among its twins a line is known only by counting, through code that has not changed at all.
        const QStringList lines = m_now.allLines(gap.now);
        const QStringList lead = m_then.allLines({gap.then.begin, std::min(at + 2, gap.then.end)});
        const QStringList whole = m_then.allLines(gap.then);
        int found = -1;
        if (lines.mid(0, lead.size()) == lead)
            found = at + gap.now.begin - gap.then.begin;
        else if (before.value(text) > 1 && lines.size() >= whole.size() && lines.last(whole.size()) == whole)
            found = at + gap.now.end - gap.then.end;
        return m_now.hasText(found, text) ? std::optional(found) : std::nullopt;
    }

    /// Of several blocks with one heading, the one that has those of its lines that occur only once.
    [[nodiscard]] std::optional<int> findByBody(int at) const
    {
        QSet<int> holders;
        for (const QString &text : m_then.body(at)) {
            const int line = m_now.linesByText().value(text, Siblings::several);
            if (line != Siblings::several && m_then.linesByText().value(text) != Siblings::several)
                holders.insert(m_now.positionOf(line));
        }
        const bool isFound = holders.size() == 1 && m_now.hasText(*holders.begin(), m_then.text(at));
        return isFound ? std::optional(*holders.begin()) : std::nullopt;
    }

    /// A block whose heading was changed: it kept its name, or it kept its place and something else tells.
    [[nodiscard]] std::optional<int> findEdited(int at) const
    {
        const QString &text = m_then.text(at);
        const QString name = functionName(text);
        if (!name.isEmpty() && m_then.functionsNamed(name).size() == 1) {
            if (const QList<int> named = m_now.functionsNamed(name); !named.isEmpty())
                return named.size() == 1 ? std::optional(named.first()) : std::nullopt;
        }

        const Gap gap = gapAround(at);
        if (!isIntact(gap, at) || m_then.headingsExcept(gap.then, m_now.counts(gap.now)) != QList{at})
            return std::nullopt;
        const QList<int> added = m_now.headingsExcept(gap.now, m_then.counts(gap.then));
        if (added.size() != 1)
            return std::nullopt;

        const QString &edited = m_now.text(added.first());
        const QString keyword = controlKeyword(text);
        const bool isSameControl = !keyword.isEmpty() && keyword == controlKeyword(edited);
        const bool isExtended = name.isEmpty() && saysSomething(text) && wordsOf(edited).contains(wordsOf(text));
        const bool isRenamed = m_then.body(at) == m_now.body(added.first());
        return isSameControl || isExtended || isRenamed ? std::optional(added.first()) : std::nullopt;
    }

    Siblings m_then;
    Siblings m_now;
};

LineMatcher::LineMatcher(QStringList then, QStringList now)
    : m_then(std::move(then))
    , m_now(std::move(now))
    , m_isUnchanged(m_then.lines() == m_now.lines())
{
}

LineMatcher::~LineMatcher() = default;

std::optional<int> LineMatcher::match(int line) const
{
    if (m_isUnchanged)
        return line;

    QList<int> path;
    for (int step = line; step != Outline::wholeFile; step = m_then.parentOf(step))
        path.prepend(step);

    int found = Outline::wholeFile;
    for (const int step : std::as_const(path)) {
        const int parent = m_then.parentOf(step);
        auto &block = m_blocks[parent];
        if (!block)
            block = std::make_unique<Block>(Siblings(m_then, parent), Siblings(m_now, found));
        const auto next = block->match(step);
        if (!next)
            return std::nullopt;
        found = *next;
    }
    return now()[found] == then()[line] ? std::optional(found) : std::nullopt;
}

} // namespace proofdeck
