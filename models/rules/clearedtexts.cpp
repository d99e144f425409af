#include "models/rules/clearedtexts.h"

#include "models/domain/fingerprint.h"

namespace proofdeck {

namespace {

/// A payload and the API differ in line endings.
QString printOfTexts(QStringList texts)
{
    constexpr qsizetype printLength = 32;
    for (QString &text : texts)
        text = text.simplified();
    return fingerprintOf(texts).left(printLength);
}

} // namespace

QString openingPrint(const QString &title, const QString &body)
{
    return printOfTexts({title, body});
}

TextPrints textPrintsOf(const Topic &topic, const Discussion &discussion)
{
    TextPrints prints;
    for (const Comment &comment : allComments(topic, discussion))
        prints.insert(comment.id, printOfTexts({comment.body}));
    prints.insert(0, openingPrint(topic.title, topic.body));
    return prints;
}

QString whoSwappedText(const Job &job, const ReviewSnapshot &snapshot, const QStringList &strangers)
{
    const TextPrints now = textPrintsOf(snapshot.topic, snapshot.discussion);
    const QDateTime asked = job.wake.request.created;
    const bool wasOneDeleted =
        !std::ranges::all_of(job.clearedTexts.keys(), [&](qint64 id) { return now.contains(id); });
    for (const Comment &comment : allComments(snapshot.topic, snapshot.discussion)) {
        // An edit between the request and the poll shows only in its time. For other kinds that moves without one.
        const bool isEditedSince =
            comment.kind == Comment::Kind::Conversation && comment.created <= asked && comment.updated > asked;
        const bool isDifferent =
            job.clearedTexts.contains(comment.id) ? job.clearedTexts[comment.id] != now[comment.id] : wasOneDeleted;
        if (strangers.contains(comment.author.login) && (isEditedSince || isDifferent))
            return comment.author.login;
    }
    return {};
}

ReviewSnapshot withTextsOf(const ReviewSnapshot &cleared, ReviewSnapshot fresh)
{
    QHash<qint64, QString> bodies;
    for (const Comment &comment : allComments(cleared.topic, cleared.discussion))
        bodies.insert(comment.id, comment.body);
    for (const Thread &thread : cleared.threads)
        bodies.insert(thread.id(), thread.comments.first().body);
    // A note that is new in a summary that is not was edited into it.
    fresh.threads.removeIf([&](const Thread &thread) {
        return thread.isNote() && !bodies.contains(thread.id()) && bodies.contains(*thread.comments.first().partOf);
    });
    const auto restore = [&](Comment &comment) { comment.body = bodies.value(comment.id, comment.body); };
    fresh.topic.title = cleared.topic.title;
    fresh.topic.body = cleared.topic.body;
    std::ranges::for_each(fresh.discussion.comments, restore);
    std::ranges::for_each(fresh.discussion.reviews, restore, &Review::summary);
    std::ranges::for_each(fresh.discussion.inlineComments, restore, &InlineComment::comment);
    for (Thread &thread : fresh.threads)
        std::ranges::for_each(thread.comments, restore);
    return fresh;
}

} // namespace proofdeck
