#include "models/diff/summarynotes.h"

#include "models/domain/agentmark.h"
#include "models/domain/markdowntree.h"
#include "models/domain/posttext.h"

#include <QCryptographicHash>

namespace proofdeck {

namespace {

constexpr qsizetype mostQuotedLines = 12;
constexpr qsizetype longestQuotedLine = 400;

/// Placing one can take two requests.
constexpr qsizetype mostNotes = 200;

/// It follows from the note's place, so that answers stay with it when others are edited out of the summary. It lies
/// above the ids that a forge gives, and within what JSON's numbers can hold.
qint64 noteId(qint64 reviewId, const LineAnchor &anchor, qsizetype earlierHere)
{
    constexpr qint64 firstNoteId = qint64(1) << 48;
    const QString place = u"%1 %2 %3 %4"_s.arg(QString::number(reviewId), QString::number(earlierHere), anchor.commit,
                                               placeInPost(anchor.range));
    return firstNoteId
        + QCryptographicHash::hash(place.toUtf8(), QCryptographicHash::Sha256).first(6).toHex().toLongLong(nullptr, 16);
}

QString quotedCode(QStringList code)
{
    code = code.last(std::min(code.size(), mostQuotedLines));
    if (code.isEmpty()
        || std::ranges::any_of(code, [](const QString &line) { return line.size() > longestQuotedLine; }))
        return {};
    const QString text = code.join(u'\n').remove(u'\r');
    const QString fence(std::max<qsizetype>(3, longestBacktickRun(text) + 1), u'`');
    return quotation(fence + u'\n' + text + u'\n' + fence);
}

bool isInRepository(const QString &address, const Topic &topic)
{
    return std::ranges::any_of(QList{topic.ref.repo, topic.repoForGit()}, [&](const RepoRef &repo) {
        return address.compare(repo.webUrl().toString(QUrl::FullyEncoded), Qt::CaseInsensitive) == 0;
    });
}

std::optional<LineAnchor> readHeading(const QString &line, const Topic &topic)
{
    static const QRegularExpression heading(
        uR"(\AOn \[(?<label>`.{1,4200})\]\(<(?<repository>[^<>\s]+?)/(?:src/commit|blob)/)"
        uR"((?<commit>[0-9a-f]{40}|[0-9a-f]{64})/(?<path>[^<>\s?#]+)(?:\?[\w=]+)?)"
        uR"((?:#L(?<first>[1-9]\d{0,7})(?:-L(?<last>[1-9]\d{0,7}))?)?>\):\s*\z)"_s);
    const auto match = heading.match(line);
    if (!match.hasMatch() || !isInRepository(match.captured(u"repository"), topic))
        return std::nullopt;

    const int first = match.captured(u"first").toInt();
    const int last = match.hasCaptured(u"last") ? match.captured(u"last").toInt() : first;
    const QString path = QUrl::fromPercentEncoding(match.captured(u"path").toUtf8());
    if (!isRepositoryPath(path))
        return std::nullopt;
    for (const Side side : {Side::New, Side::Old}) {
        if (const LineRange range{path, side, first, last};
            first <= last && match.captured(u"label") == placeInPost(range))
            return LineAnchor{match.captured(u"commit"), range, {}};
    }
    return std::nullopt;
}

/// The code, if `node` is a quotation that holds nothing else.
std::optional<QStringList> readQuotedCode(cmark_node *node)
{
    cmark_node *code = node && isType(node, "block_quote") ? cmark_node_first_child(node) : nullptr;
    if (!code || !isType(code, "code_block") || cmark_node_next(code) || literalOf(code).isEmpty())
        return std::nullopt;
    return literalOf(code).chopped(1).split(u'\n');
}

/// Lines of the summary are counted from 0.
struct Section
{
    LineAnchor anchor;
    /// Of the rule above it.
    int start = 0;
    int bodyStart = 0;
};

QList<Section> sectionsOf(const QString &summary, const QStringList &lines, const Topic &topic)
{
    QList<Section> sections;
    MarkdownTree(summary).walk([&](cmark_node *node, bool enters) {
        if (!enters || !isType(node, "paragraph") || !isType(cmark_node_parent(node), "document"))
            return;
        cmark_node *above = cmark_node_previous(node);
        const int line = cmark_node_get_start_line(node) - 1;
        auto anchor = !above || isType(above, "thematic_break") ? readHeading(lines.value(line), topic) : std::nullopt;
        if (!anchor)
            return;
        Section section{*anchor, above ? cmark_node_get_start_line(above) - 1 : 0, line + 1};
        const bool standsAlone = cmark_node_get_end_line(node) == line + 1;
        if (const auto code = readQuotedCode(cmark_node_next(node));
            code && standsAlone && !anchor->range.isWholeFile() && code->size() <= anchor->range.count()) {
            section.anchor.excerpt = *code;
            section.bodyStart = cmark_node_get_end_line(cmark_node_next(node));
        }
        sections.append(section);
    });
    return sections;
}

} // namespace

QString linkToLines(const LineRange &range, const QUrl &url)
{
    return u"[%1](<%2>)"_s.arg(placeInPost(range), url.toString(QUrl::FullyEncoded));
}

QString writeNote(const LineRange &range, const QUrl &permalink, const QStringList &code, const QString &body)
{
    return u"On %1:\n\n"_s.arg(linkToLines(range, permalink)) + quotedCode(code) + body;
}

bool leavesBlockOpen(const QString &markdown)
{
    bool endsInRule = false;
    MarkdownTree(markdown + noteSeparator).walk([&](cmark_node *node, bool /*enters*/) {
        if (!isType(node, "document"))
            endsInRule = isType(node, "thematic_break");
    });
    return !endsInRule;
}

QList<InlineComment> readNotes(const Review &review, const Topic &topic)
{
    if (!review.summary.body.contains("On [`"_L1))
        return {};
    const QString summary = review.summary.body.first(agentMarkStart(review.summary.body))
                                .replace("\r\n"_L1, "\n"_L1)
                                .replace(u'\r', u'\n');
    const QStringList lines = summary.split(u'\n');
    const QList<Section> sections = sectionsOf(summary, lines, topic);

    const QString attribution = readAttribution(summary);
    QList<InlineComment> notes;
    for (qsizetype at = 0; at < std::min<qsizetype>(sections.size(), mostNotes); ++at) {
        const qsizetype end = at + 1 < sections.size() ? sections[at + 1].start : lines.size();
        Comment note = review.summary;
        const auto isHere = [&](const InlineComment &earlier) {
            return earlier.anchor.range == sections[at].anchor.range;
        };
        note.id = noteId(review.id, sections[at].anchor, std::ranges::count_if(notes, isHere));
        note.partOf = review.summary.id;
        note.reviewId = review.id;
        note.body = attribution + lines.mid(sections[at].bodyStart, end - sections[at].bodyStart).join(u'\n').trimmed();
        note.mayHaveReactions = false;
        // A reply names what it answers by its link, and a browser ignores this part.
        note.url.setQuery(u"note=%1"_s.arg(note.id));
        notes.append({.comment = note, .anchor = sections[at].anchor, .inReplyTo = note.id});
    }
    return notes;
}

} // namespace proofdeck
