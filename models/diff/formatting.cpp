#include "models/diff/formatting.h"

#include "models/diff/context.h"
#include "models/diff/filenotice.h"

namespace proofdeck {

namespace {

/// What a line break outside brackets means.
enum class Breaks { Nothing, MayEndStatement, EndsStatementAndIndents };

std::optional<Breaks> breaksOf(const QString &path)
{
    static const QRegularExpression free(uR"(\.(c|h|cc|cpp|cxx|hh|hpp|hxx|cs|java|rs|json|proto|dart)$)"_s);
    static const QRegularExpression ending(uR"(\.(go|[cm]?[jt]sx?|kts?|swift)$)"_s);
    if (path.contains(free))
        return Breaks::Nothing;
    if (path.contains(ending))
        return Breaks::MayEndStatement;
    if (path.endsWith(".py"_L1) || path.endsWith(".pyi"_L1))
        return Breaks::EndsStatementAndIndents;
    return std::nullopt;
}

/// One side of a hunk as the words, strings and signs that it is made of.
class Tokens
{
public:
    explicit Tokens(Breaks breaks) : m_breaks(breaks) {}

    void addLine(const QString &line)
    {
        // Strings and what may be a regular expression, then what runs to the end of the line, then words, operators
        // and any other sign.
        static const QRegularExpression token(
            uR"("(?:[^"\\]++|\\.)*+"|'(?:[^'\\]++|\\.)*+'|/[^/*].*/|((?://|#|["']).*)|\w++|[-+*/%&|^<>=!?:.]++|\S)"_s,
            QRegularExpression::UseUnicodePropertiesOption);
        bool isFirst = true;
        for (const auto &match : token.globalMatch(line)) {
            const QString text = match.captured().trimmed();
            if (std::exchange(isFirst, false) && breakCounts(text))
                append(m_breaks == Breaks::EndsStatementAndIndents ? u'\n' + line.first(match.capturedStart())
                                                                   : u"\n"_s);
            append(match.hasCaptured(1) ? text + u'\n' : text);
            m_depth = std::max<qsizetype>(0, m_depth + u"([{"_s.count(text) - u")]}"_s.count(text));
        }
    }

    [[nodiscard]] bool isSameAs(const Tokens &other) const { return m_text == other.m_text && m_ends == other.m_ends; }

private:
    void append(const QString &token)
    {
        m_text += token;
        m_ends.resize(m_text.size());
        if (!m_ends.empty())
            m_ends.back() = true;
    }

    [[nodiscard]] bool breakCounts(const QString &next) const
    {
        if (m_breaks != Breaks::MayEndStatement)
            return m_breaks == Breaks::EndsStatementAndIndents && m_depth == 0;
        return !m_text.isEmpty() && !u"([{,;=&|.?:"_s.contains(m_text.back()) && !u")]}.?:"_s.contains(next[0]);
    }

    Breaks m_breaks;
    /// All in a row, since a string for each would take twenty times the size of a minified file.
    QString m_text;
    /// For each character, whether a token ends with it.
    std::vector<bool> m_ends;
    /// Of the brackets that were opened within the hunk.
    qsizetype m_depth = 0;
};

bool hunkHasSameTokens(const FileDiff &file, const Hunk &hunk, Breaks breaks)
{
    static const QRegularExpression longString(uR"(`|"""|'''|R"\w*\(|\\\s*$)"_s);
    Tokens before(breaks);
    Tokens after(breaks);
    for (int index = hunk.begin; index < hunk.end; ++index) {
        const QString text = file.text(index);
        // Whitespace counts within a string of several lines, and a hunk does not tell on which side of its quotes
        // that lies.
        if (text.count(longString) % 2 == 1)
            return false;
        if (file.lines[index].kind != LineKind::Context && text.contains(longString))
            return false;
        if (file.lines[index].kind != LineKind::Added)
            before.addLine(text);
        if (file.lines[index].kind != LineKind::Removed)
            after.addLine(text);
    }
    return before.isSameAs(after);
}

/// Whether a string of several lines may be open at the end of `text`.
bool endsWithinString(QByteArrayView text, const QString &path)
{
    const auto isOdd = [&](QByteArrayView quote) { return text.count(quote) % 2 == 1; };
    if (isOdd(R"(""")") || isOdd("'''") || isOdd("`"))
        return true;
    // These have strings of several lines whose end looks like that of any other.
    const bool hasOwnKind = text.contains("R\"") || text.contains("@\"") || path.endsWith(".rs"_L1);
    return hasOwnKind && (text.count('"') - text.count(R"(\")") - text.count(R"('"')")) % 2 == 1;
}

} // namespace

bool hasSameTokens(const FileDiff &file)
{
    if (file.status != FileStatus::Modified || file.oldMode != file.newMode || !showsHunks(file))
        return false;
    const auto breaks = breaksOf(file.path);
    return breaks
        && std::ranges::all_of(file.hunks, [&](const Hunk &hunk) { return hunkHasSameTokens(file, hunk, *breaks); });
}

bool isOnlyFormatting(const FileDiff &file, const QByteArray &newContent)
{
    // Each hunk takes a look at all that is above it.
    constexpr qsizetype mostBytesLookedAt = qsizetype(256) << 20;
    if (!hasSameTokens(file) || newContent.size() * std::ssize(file.hunks) > mostBytesLookedAt)
        return false;
    const QList<QByteArrayView> lines = splitLines(newContent);
    return std::ranges::all_of(file.hunks, [&](const Hunk &hunk) {
        return hunk.newFirst <= lines.size()
            && !endsWithinString({newContent.constData(), lines[hunk.newFirst - 1].data()}, file.path);
    });
}

} // namespace proofdeck
