#include "models/diff/replies.h"

#include "models/diff/summarynotes.h"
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
    QString words = gistOf(body);
    if (words.size() > longestGist)
        words = words.first(longestGist - (words[longestGist].isLowSurrogate() ? 1 : 0)) + u'…';

    static const QRegularExpression markup(uR"(([\\`*_~\[\]<>&#$]|\A[-+]))"_s);
    words.replace(markup, uR"(\\1)"_s).replace(u'@', "&#64;"_L1);
    return words.isEmpty() ? QString() : quotation(words);
}

/// The line that starts a `replyPreamble`.
QRegularExpressionMatch readReplyLink(const QString &body)
{
    static const QRegularExpression link(uR"(\AIn reply to (?:\[this comment\]|the thread on \[(?<path>`.{1,4096}`))"
                                         uR"((?:, (?:old )?lines? [\d–]+|, old version)?\]))"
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

/// A note goes before all else of its second, since its id says nothing of its age.
bool isOlder(const InlineComment &first, const InlineComment &second)
{
    const auto age = [](const Comment &comment) {
        return std::tuple(comment.created, !comment.partOf, comment.partOf.value_or(comment.id));
    };
    return age(first.comment) < age(second.comment);
}

void linkQuotingReplies(Discussion &discussion)
{
    QList<InlineComment> candidates = std::exchange(discussion.inlineComments, {});
    for (const Comment &comment : std::as_const(discussion.comments)) {
        if (readReplyLink(comment.body).hasMatch())
            candidates.insert(std::ranges::upper_bound(candidates, InlineComment{comment}, isOlder), {comment});
    }

    QList<InlineComment> threaded;
    threaded.reserve(candidates.size());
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
        threaded.append(std::move(candidate));
    }
    discussion.inlineComments = std::move(threaded);
    discussion.comments.removeIf([&](const Comment &comment) { return moved.contains(comment.id); });
}

} // namespace

QString replyPreamble(const Comment &answered, const Thread *thread)
{
    const QString url = answered.url.toString(QUrl::FullyEncoded);
    if (!thread)
        return u"In reply to [this comment](<%1>):\n\n"_s.arg(url);
    LineRange range = thread->placement.range;
    range.path = thread->anchor.range.path;
    return u"In reply to the thread on %1:\n\n"_s.arg(linkToLines(range, answered.url)) + quotedGist(answered.body);
}

void linkReplies(Discussion &discussion, const Topic &topic)
{
    linkRepliesInReviews(discussion);
    QList<InlineComment> &onLines = discussion.inlineComments;
    for (const Review &review : std::as_const(discussion.reviews)) {
        for (const InlineComment &note : readNotes(review, topic))
            onLines.insert(std::ranges::upper_bound(onLines, note, isOlder), note);
    }
    linkQuotingReplies(discussion);
}

} // namespace proofdeck
