#include "models/diff/placement.h"
#include "models/diff/replies.h"
#include "tests/support/testing.h"

using namespace proofdeck;

/// Which thread a reply shows in, where the forge does not say.
class TestReplies : public QObject
{
    Q_OBJECT

    static Comment said(qint64 id, Comment::Kind kind, const QString &body)
    {
        return {.id = id,
                .kind = kind,
                .author = {"ann"},
                .body = body,
                .created = QDateTime::fromSecsSinceEpoch(id),
                .url = QUrl(QString("https://forge.test/a/b/pulls/1#issuecomment-%1").arg(id))};
    }

    static InlineComment onLine(qint64 id, int line, const QString &body)
    {
        return {said(id, Comment::Kind::Inline, body), {"commit", {"f", Side::New, line, line}, {body}}};
    }

    static QString preambleFor(const InlineComment &answered)
    {
        const Thread thread{answered.anchor, {answered.anchor.range}};
        return replyPreamble(answered.comment, &thread);
    }

    /// Each thread as its bodies, with `|` between them.
    static QStringList threadsIn(Discussion discussion)
    {
        linkReplies(discussion, {});
        QList<Placement> placements;
        for (const InlineComment &comment : std::as_const(discussion.inlineComments))
            placements.append({comment.anchor.range});
        QStringList threads;
        for (const Thread &thread : groupThreads(discussion.inlineComments, placements)) {
            QStringList bodies;
            for (const Comment &comment : thread.comments)
                bodies.append(comment.body);
            threads.append(bodies.join('|'));
        }
        return threads;
    }

private slots:
    void theQuoteIsPlainTextThatMentionsNobody()
    {
        const QString body = "> earlier\n\n@bot, is `a<b>` **safe**? See [#7](https://x.test).\n\n<!-- hidden -->";
        QCOMPARE(preambleFor(onLine(1, 5, body)),
                 "In reply to the thread on [`f`, line 5](<https://forge.test/a/b/pulls/1#issuecomment-1>):\n\n"
                 "> &#64;bot, is a\\<b\\> safe? See \\#7.\n\n");
        QVERIFY(preambleFor(onLine(1, 5, QString(5000, 'x'))).size() < 500);
    }

    void repliesJoinInTheOrderThatTheyWereWritten()
    {
        const InlineComment root = onLine(1, 5, "Why?");
        const QString preamble = preambleFor(root);
        QCOMPARE(threadsIn({.comments = {said(2, Comment::Kind::Conversation, preamble + "> mine\n\nSecond")},
                            .inlineComments = {root, onLine(3, 9, preamble + "Third")}}),
                 QStringList{"Why?|> mine\n\nSecond|Third"});
    }

    void onlyALinkToAnEarlierCommentOfAThreadCounts_data()
    {
        QTest::addColumn<QString>("part");
        QTest::addColumn<QString>("other");
        QTest::newRow("another server") << "forge.test" << "else.test";
        QTest::newRow("another pull request") << "pulls/1" << "pulls/2";
        QTest::newRow("the conversation") << "comment-1" << "comment-2";
        QTest::newRow("itself") << "comment-1" << "comment-3";
        QTest::newRow("a later comment") << "comment-1" << "comment-4";
        QTest::newRow("not at the start") << "In reply" << "> In reply";
    }

    void onlyALinkToAnEarlierCommentOfAThreadCounts()
    {
        QFETCH(QString, part);
        QFETCH(QString, other);
        const InlineComment root = onLine(1, 5, "Why?");
        const QString body = preambleFor(root).replace(part, other) + "So";
        Discussion discussion{
            .comments = {said(2, Comment::Kind::Conversation, "Hello"), said(3, Comment::Kind::Conversation, body)},
            .inlineComments = {root, onLine(4, 9, "Later")}};
        linkReplies(discussion, {});
        QCOMPARE(discussion.comments.size(), 2);
        QCOMPARE(discussion.comments.last().body, body);
    }

    void wordsThatAreNotTheThreadsStayInSight()
    {
        const InlineComment root = onLine(1, 5, "Why?");
        const auto shown = [&](const QString &preamble) {
            return threadsIn({.inlineComments = {root, onLine(2, 9, preamble + "So")}}).join(QString());
        };
        QCOMPARE(shown(preambleFor(root).replace("Why?", "Other")), "Why?|> Other\n\nSo");
        VERIFY_CONTAINS(shown(preambleFor(root).replace("`f`", "`secret`")), "secret");
    }

    void aReviewsOwnCommentsAreNoRepliesToEachOther()
    {
        Discussion discussion{.reviews = {{.id = 7, .summary = said(3, Comment::Kind::ReviewSummary, {})}},
                              .inlineComments = {onLine(1, 5, "One"), onLine(2, 5, "Two"), onLine(4, 5, "Reply")}};
        for (InlineComment &comment : discussion.inlineComments)
            comment.comment.reviewId = 7;
        QCOMPARE(threadsIn(discussion), QStringList({"One|Reply", "Two"}));
    }
};

PROOFDECK_TEST(TestReplies)

#include "tst_replies.moc"
