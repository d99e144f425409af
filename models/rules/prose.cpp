#include "models/rules/prose.h"

#include "models/domain/markdowntree.h"

#include <QRegularExpression>

namespace proofdeck {

namespace {

/// Neither more of a login, nor a team, nor the rest of an address.
constexpr auto loginEnd = R"((?![\w@]|[./-]+\w))"_L1;

bool isAutolink(cmark_node *link)
{
    return QString::fromUtf8(cmark_node_get_url(link)).endsWith(literalOf(cmark_node_first_child(link)));
}

/// The text of an HTML node that a reader sees as prose. `hidden` counts the open elements that hold none.
QString proseInHtml(const QString &html, int &hidden)
{
    static const QRegularExpression markup(
        uR"(<!--.*?(?:-->|\z)|<(/?)(code|pre|blockquote)\b[^<>]*+>|</?[a-z][^<>]*+>)"_s,
        QRegularExpression::DotMatchesEverythingOption | QRegularExpression::CaseInsensitiveOption);
    QString prose;
    qsizetype at = 0;
    for (const auto &match : markup.globalMatch(html)) {
        if (hidden == 0)
            prose += html.sliced(at, match.capturedStart() - at) + u' ';
        if (match.hasCaptured(2))
            hidden = std::max(0, hidden + (match.capturedLength(1) > 0 ? -1 : 1));
        at = match.capturedEnd();
    }
    return hidden == 0 ? prose + html.sliced(at) : prose;
}

/// The runs of prose, a line each.
QString proseOf(const QString &markdown)
{
    QString prose;
    const bool closesTags = markdown.contains("</"_L1);
    int excluded = 0;
    int hidden = 0;
    MarkdownTree(markdown).walk([&](cmark_node *node, bool enters) {
        if (isType(node, "block_quote") || isType(node, "image") || (isType(node, "link") && isAutolink(node)))
            excluded += enters ? 1 : -1;
        else if (excluded == 0 && (isType(node, "html_block") || isType(node, "html_inline")))
            prose += proseInHtml(literalOf(node), hidden) + u'\n';
        else if (excluded == 0 && hidden == 0 && isType(node, "text"))
            prose += literalOf(node) + u'\n';
        else if (isType(node, "paragraph") && !enters && !closesTags)
            hidden = 0; // A tag that is never closed is shown as text.
    });
    return prose;
}

/// Compiling these costs more than reading a comment, and every comment is searched for the same name.
struct MentionPatterns
{
    QString name;
    QRegularExpression candidate;
    QRegularExpression numbered;
};

MentionPatterns mentionPatternsFor(const QString &name)
{
    thread_local MentionPatterns last;
    if (last.name != name) {
        constexpr auto options =
            QRegularExpression::CaseInsensitiveOption | QRegularExpression::UseUnicodePropertiesOption;
        const QString escaped = QRegularExpression::escape(name);
        const QString candidate = escaped + uR"((?:\[bot\])?+)"_s;
        last = {name, QRegularExpression(candidate, options),
                QRegularExpression(uR"((?<![\w/@=.+-])%1Q(\d+)Q%2)"_s.arg(escaped, loginEnd), options)};
    }
    return last;
}

} // namespace

Mentions findMentions(const QString &markdown, const QString &login)
{
    const QString name = u'@' + mentionName(login);
    if (login.isEmpty() || !markdown.contains(name, Qt::CaseInsensitive))
        return {};

    // The parser does not say where text came from, so each candidate gets a number that travels with it. Being more
    // letters and digits of the login, that changes nothing about how it parses.
    const MentionPatterns patterns = mentionPatternsFor(name);
    QList<TextRange> candidates;
    const QString numbered = replaceMatches(markdown, patterns.candidate, [&](const QRegularExpressionMatch &match) {
        candidates.append({static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength())});
        return name + u"Q%1Q"_s.arg(candidates.size() - 1);
    });

    Mentions found;
    for (const auto &match : patterns.numbered.globalMatch(proseOf(numbered))) {
        if (const int index = match.capturedView(1).toInt(); index < candidates.size())
            found.ranges.append(candidates[index]);
    }
    found.hasOthers = candidates.size() > found.ranges.size();
    return found;
}

Wording readWording(const QString &markdown)
{
    // Markdown pulls the line after a quote into it, but its author meant that line as their own.
    static const QRegularExpression quoteLine(uR"(^ {0,3}>)"_s);
    QString separated;
    QList<int> lineOffsets;
    int offset = 0;
    bool wasQuote = false;
    for (const QString &line : markdown.split(u'\n')) {
        const bool isQuote = line.contains(quoteLine);
        if (std::exchange(wasQuote, isQuote) && !isQuote) {
            separated += u'\n';
            lineOffsets.append(offset);
        }
        separated += QString(line).replace(u'\r', u' ') + u'\n';
        lineOffsets.append(std::exchange(offset, offset + static_cast<int>(line.size()) + 1));
    }

    Wording wording;
    int depth = 0;
    MarkdownTree(separated).walk([&](cmark_node *node, bool enters) {
        if (isType(node, "block_quote")) {
            depth += enters ? 1 : -1;
            if (enters && depth == 1) {
                const int begin = lineOffsets.value(cmark_node_get_start_line(node) - 1);
                wording.quotes.append(
                    {{}, {begin, lineOffsets.value(cmark_node_get_end_line(node), offset) - 1 - begin}});
            }
        } else if (depth <= 1) {
            int hidden = 0;
            const bool isHtml = isType(node, "html_block") || isType(node, "html_inline");
            const QString text = isHtml ? proseInHtml(literalOf(node), hidden) : literalOf(node);
            (depth == 0 ? wording.own : wording.quotes.last().text) += text.isEmpty() ? u" "_s : text;
        }
    });
    return wording;
}

QStringList paragraphsOfQuotedMail(const QString &quoted)
{
    // The words are GitHub's and Gitea's. In another language, a footer still follows a rule and has a link.
    static const QRegularExpression footer(
        uR"(^[> ]*(?:(?:—|--+|___+)\s*\n[>\s]*)?(?:reply to this email directly|view it on \S+|you are receiving this because))"
        uR"(|^[> ]*(?:—|--+|___+)\s*\n(?:(?![> ]*(?:—|--+|___+)\s*\n).*\n){0,3}.*https?://)"_s,
        QRegularExpression::MultilineOption | QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression blankLine(uR"(\n[> \t\r]*\n)"_s);
    const qsizetype end = quoted.indexOf(footer);
    if (end < 0)
        return {};
    QStringList paragraphs;
    for (const QString &paragraph : quoted.first(end).split(blankLine)) {
        for (const Quote &quote : readWording(paragraph).quotes)
            paragraphs.append(quote.text);
    }
    return paragraphs;
}

QString foldWords(const QString &text)
{
    return text.toCaseFolded().simplified().remove(u' ');
}

bool isSameAccount(const QString &first, const QString &second)
{
    return !first.isEmpty() && mentionName(first).compare(mentionName(second), Qt::CaseInsensitive) == 0;
}

QString mentionName(const QString &login)
{
    constexpr auto suffix = "[bot]"_L1;
    return login.endsWith(suffix, Qt::CaseInsensitive) ? login.chopped(suffix.size()) : login;
}

} // namespace proofdeck
