#include "models/domain/round.h"

namespace proofdeck {

qint64 Round::commentId(qsizetype index) const
{
    constexpr qint64 idsInRound = 1 << 24;
    return id * idsInRound + index + 1;
}

Discussion discussionOf(const QList<Round> &rounds, const User &author)
{
    Discussion discussion;
    for (const Round &round : rounds) {
        const Comment summary{round.summaryId(), Comment::Kind::ReviewSummary, author, round.summary, round.created};
        discussion.reviews.append(
            {.id = round.id, .verdict = round.verdict, .summary = summary, .head = round.revision.head});
        for (qsizetype index = 0; index < round.comments.size(); ++index) {
            const Comment comment{.id = round.commentId(index),
                                  .kind = Comment::Kind::Inline,
                                  .author = author,
                                  .body = round.comments[index].body,
                                  .created = round.created,
                                  .reviewId = round.id,
                                  .mayHaveReactions = false};
            discussion.inlineComments.append({.comment = comment, .anchor = round.comments[index].anchor});
        }
    }
    return discussion;
}

} // namespace proofdeck
