#include "models/diff/replies.h"

#include "models/domain/agentmark.h"
#include "models/domain/markdowntree.h"
#include "models/domain/posttext.h"

#include <QHash>
#include <QSet>

#include <algorithm>
#include <map>

namespace proofdeck {

namespace {

/// The start of a comment's own words, as a quotation that mentions nobody and links to nothing. May be empty.
QString quotedGist(const QString &body)
{
    constexpr int longestGist = 300;
    QString words;
    int quoteDepth = 0;
    MarkdownTree(withoutAgentMark(body)).walk([&](cmark_node *node, bool enters) {
        if (isType(node, "block_quote"))
            quoteDepth += enters ? 1 : -1;
        else if (quoteDepth == 0 && (isType(node, "text") || isType(node, "code") || isType(node, "code_block")))
            words += literalOf(node);
        else if (!isType(node, "emph") && !isType(node, "strong") && !isType(node, "link"))
            words += u' ';
    });
    words = words.simplified();
    if (words.size() > longestGist)
        words = words.first(longestGist - (words[longestGist].isLowSurrogate() ? 1 : 0)) + u'…';

    static const QRegularExpression markup(uR"(([\\`*_~\[\]<>&#$]|\A[-+]))"_s);
    words.replace(markup, uR"(\\1)"_s).replace(u'@', "&#64;"_L1);
    return words.isEmpty() ? QString() : quotation(words);
}

/// The line that starts a `replyPreamble`.
QRegularExpressionMatch readReplyLink(const QString &body)
{
    static const QRegularExpression link(
        uR"(\AIn reply to (?:\[this comment\]|the thread on \[(?<path>`.{1,4096}`), (?:old )?lines? [\d–]+\]))"
        uR"(\(<(?<url>[^<>\s]+)>\):\r?\n\r?\n)"_s);
    return link.match(body);
}

/// Only what the thread shows anyway is taken off, so that no words can hide there.
QString withoutPreamble(const QString &body, const QRegularExpressionMatch &link, const InlineComment &answered)
{
    if (link.hasCaptured(u"path") && link.captured(u"path") != codeSpan(answered.anchor.range.path))
        return body;
    const QString rest = body.sliced(link.capturedEnd());
    const QString quote = quotedGist(answered.comment.body);
    return rest.startsWith(quote) ? rest.sliced(quote.size()) : rest;
}

/// Gitea and Forgejo add a browser's reply to its thread's review, under the thread's old line number. Its excerpt is
/// of whatever has that number by then.
void linkRepliesInReviews(Discussion &discussion)
{
    QHash<qint64, const Comment *> summaries;
    for (const Review &review : std::as_const(discussion.reviews))
        summaries.insert(review.id, &review.summary);

    std::map<std::tuple<qint64, QString, Side, int>, qint64> firstAt;
    for (InlineComment &onLine : discussion.inlineComments) {
        const Comment &comment = onLine.comment;
        const LineRange &range = onLine.anchor.range;
        const auto [first, isFirst] =
            firstAt.try_emplace({comment.reviewId, range.path, range.side, range.last}, comment.id);
        const Comment *summary = summaries.value(comment.reviewId);
        if (isFirst || onLine.inReplyTo || !summary)
            continue;
        // A review that was pending over a push can hold two comments with one number, on different code.
        const bool cameWithReview =
            summary->author.is(comment.author.login) && summary->id > 0 && comment.id < summary->id;
        if (!cameWithReview)
            onLine.inReplyTo = first->second;
    }
}

bool isOlder(const InlineComment &first, const InlineComment &second)
{
    return std::pair(first.comment.created, first.comment.id) < std::pair(second.comment.created, second.comment.id);
}

void linkQuotingReplies(Discussion &discussion)
{
    QList<InlineComment> candidates = discussion.inlineComments;
    for (const Comment &comment : std::as_const(discussion.comments)) {
        if (readReplyLink(comment.body).hasMatch())
            candidates.insert(std::ranges::upper_bound(candidates, InlineComment{comment}, isOlder), {comment});
    }

    QList<InlineComment> threaded;
    QHash<QUrl, qsizetype> byUrl;
    QSet<qint64> moved;
    for (InlineComment &candidate : candidates) {
        Comment &comment = candidate.comment;
        const auto link = readReplyLink(comment.body);
        const qsizetype linked = link.hasMatch() ? byUrl.value(QUrl(link.captured(u"url")), -1) : -1;
        if (comment.kind == Comment::Kind::Conversation) {
            if (linked < 0)
                continue;
            candidate.anchor = threaded[linked].anchor;
            moved.insert(comment.id);
        }
        // What the forge says outranks a link.
        if (linked >= 0 && candidate.inReplyTo.value_or(threaded[linked].comment.id) == threaded[linked].comment.id) {
            candidate.inReplyTo = threaded[linked].comment.id;
            comment.body = withoutPreamble(comment.body, link, threaded[linked]);
        }
        byUrl.insert(comment.url, threaded.size());
        threaded.append(candidate);
    }
    discussion.inlineComments = threaded;
    discussion.comments.removeIf([&](const Comment &comment) { return moved.contains(comment.id); });
}

} // namespace

QString replyPreamble(const Comment &answered, const Thread *thread)
{
    const QString url = answered.url.toString(QUrl::FullyEncoded);
    if (!thread)
        return u"In reply to [this comment](<%1>):\n\n"_s.arg(url);
    return u"In reply to the thread on [%1, %2](<%3>):\n\n"_s.arg(codeSpan(thread->anchor.range.path),
                                                                  linesInPost(thread->placement.range), url)
        + quotedGist(answered.body);
}

void linkReplies(Discussion &discussion)
{
    linkRepliesInReviews(discussion);
    linkQuotingReplies(discussion);
}

} // namespace proofdeck
