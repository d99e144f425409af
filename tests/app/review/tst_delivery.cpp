#include "app/review/account/forgetaccount.h"
#include "app/review/send/comments.h"
#include "app/review/send/outbox.h"
#include "app/store/migration.h"
#include "models/rules/seed.h"
#include "tests/support/reviewer.h"

using namespace proofdeck;

/// Whatever goes wrong on the way, the draft survives and the forge ends up with one copy.
class TestDelivery : public QObject
{
    Q_OBJECT

    Gitea m_gitea;
    TestPull m_pull;
    std::unique_ptr<Reviewer> m_bob;
    const QStringList m_oneReview{"COMMENT | a.txt new 10: first | a.txt old 40: second"};

    /// The post arrives, but the look that follows fails, so the outcome stays unknown.
    Result<Receipt> inTheDark(const QString &route, const std::function<Task<Receipt>()> &send)
    {
        m_gitea.fault("POST", route + '$', "hold");
        auto sending = send();
        std::ignore = QTest::qWaitFor([&] { return m_gitea.countRequests("POST", route) > 0; }, 60'000);
        m_gitea.fault("GET", "/timeline$", "answer", {{"count", 3}});
        m_gitea.call("release");
        return await(std::move(sending));
    }

    Result<Receipt> submitInTheDark()
    {
        return inTheDark("/reviews", [&] { return submitReview(m_bob->services(), m_bob->snapshot(), m_bob->plan()); });
    }

    /// Leaves the store as a crash in the middle of sending would.
    void recordAttempt() const
    {
        const OutgoingReview review{
            Verdict::Comment,
            {},
            m_pull.head,
            {{{"a.txt", Side::New, 10, 10}, "first"}, {{"a.txt", Side::Old, 40, 40}, "second"}}};
        must(DeliveryStore(m_bob->services().database, m_pull.ref.key()).add({0, review, m_bob->draft(), "attempt"}));
    }

    /// A gateway gives up on the request, and delivers it at the next `release`.
    void delayNext(const QString &route) { m_gitea.fault("POST", route + '$', "late", {{"status", 504}}); }

    [[nodiscard]] Result<Receipt> say(const QString &text) const
    {
        return await(postComment(m_bob->services(), m_pull.ref, text, {}));
    }

    /// Moves every line of `a.txt` down, once the server's diff has caught up.
    void pushAbove()
    {
        m_gitea.push(m_pull, {{"a.txt", "top\n" + Gitea::sampleChange()}});
        std::ignore = QTest::qWaitFor(
            [&] {
                const QJsonArray events = m_gitea.api("bob", "GET", m_pull.issueRoute() + "/timeline").toArray();
                return QJsonDocument(events).toJson().contains(m_pull.head.toLatin1());
            },
            60'000);
    }

    Result<Receipt> submitAround(const ReviewPlan &plan, const std::function<void()> &meanwhile)
    {
        m_gitea.fault("POST", "/reviews$", "hold");
        auto sending = submitReview(m_bob->services(), m_bob->snapshot(), plan);
        std::ignore = QTest::qWaitFor([&] { return m_gitea.countRequests("POST", "/reviews") > 0; }, 60'000);
        meanwhile();
        m_gitea.call("release");
        return await(std::move(sending));
    }

private slots:
    void init()
    {
        m_pull = m_gitea.openPull();
        m_bob = std::make_unique<Reviewer>(m_gitea, m_pull);
        m_bob->write({"a.txt", Side::New, 10, 10}, "first");
        m_bob->write({"a.txt", Side::Old, 40, 40}, "second");
        m_gitea.call("requests");
    }

    void aLostReplyIsLookedUp_data()
    {
        QTest::addColumn<QString>("action");
        QTest::newRow("lost") << "lose_reply";
        QTest::newRow("cut short") << "cut";
    }

    void aLostReplyIsLookedUp()
    {
        QFETCH(QString, action);
        m_gitea.fault("POST", "/reviews$", action);
        must(m_bob->submit(m_bob->plan()));
        QCOMPARE(m_gitea.countRequests("POST", "/reviews"), 1);
        QCOMPARE(m_gitea.reviews(m_pull), m_oneReview);
        QVERIFY(m_bob->draft().comments.isEmpty());
    }

    void whatNeverArrivedStaysAndCanBeSentAgain_data()
    {
        QTest::addColumn<QString>("action");
        QTest::addColumn<QJsonObject>("answer");
        QTest::addColumn<QString>("cause");
        QTest::newRow("lost") << "lose_request" << QJsonObject() << "The post has not appeared so far";
        QTest::newRow("500") << "answer" << QJsonObject{{"status", 500}} << "HTTP 500";
        QTest::newRow("401") << "answer" << QJsonObject{{"status", 401}} << "does not accept the token";
        QTest::newRow("a proxy's page") << "answer" << QJsonObject{{"status", 200}, {"body", "<html>"}} << "web page";
        QTest::newRow("wrong state") << "answer"
                                     << QJsonObject{{"status", 200}, {"body", R"({"id":99,"state":"PENDING"})"}}
                                     << "“PENDING”";
        QTest::newRow("false success") << "answer"
                                       << QJsonObject{{"status", 200}, {"body", R"({"id":99,"state":"COMMENT"})"}}
                                       << "took the post. The post has not appeared so far";
    }

    void whatNeverArrivedStaysAndCanBeSentAgain()
    {
        QFETCH(QString, action);
        QFETCH(QJsonObject, answer);
        QFETCH(QString, cause);
        m_gitea.fault("POST", "/reviews$", action, answer);
        const auto failed = m_bob->submit(m_bob->plan());
        VERIFY_CONTAINS(errorText(failed), cause);
        QCOMPARE(m_bob->draft().comments.size(), 2);
        must(m_bob->submit(m_bob->plan()));
        QCOMPARE(m_gitea.reviews(m_pull), m_oneReview);
    }

    void aRetryAfterAnUnknownOutcomeSendsNothing()
    {
        QCOMPARE(submitInTheDark().error().kind, Error::Kind::OutcomeUnknown);
        QCOMPARE(m_bob->draft().comments.size(), 2);
        QVERIFY(must(m_bob->submit(m_bob->plan())).arrivedEarlier);
        QCOMPARE(m_gitea.reviews(m_pull), m_oneReview);
    }

    void anEditAfterAnUnknownOutcomeIsKeptAndNotSent()
    {
        QVERIFY(!submitInTheDark());
        m_bob->write({"a.txt", Side::New, 11, 11}, "third");
        const auto retried = m_bob->submit(m_bob->plan());
        VERIFY_CONTAINS(errorText(retried), "earlier attempt did arrive");
        QCOMPARE(m_gitea.reviews(m_pull), m_oneReview);
        QCOMPARE(m_bob->draft().comments.size(), 1);
    }

    void openingSettlesAnUnknownOutcome()
    {
        QVERIFY(!submitInTheDark());
        const OpenReview opened = m_bob->reload();
        QCOMPARE(opened.recovered, 1);
        QVERIFY(opened.draft.comments.isEmpty());
        QCOMPARE(m_bob->reload().recovered, 0);
    }

    void whatAFailedReviewLeftBehindIsNotDoubled()
    {
        recordAttempt();
        // What the server leaves when it fails at the second comment.
        m_gitea.webComment(m_pull, "bob", "new", 10, "first", true);
        must(m_bob->submit(m_bob->plan()));
        QCOMPARE(m_gitea.reviews(m_pull), m_oneReview);
    }

    void theSameWordsTypedInTheBrowserLaterAreLeftAlone()
    {
        m_gitea.fault("POST", "/reviews$", "lose_request");
        QVERIFY(!m_bob->submit(m_bob->plan()));
        m_gitea.webComment(m_pull, "bob", "new", 10, "first", true);
        m_bob->reload();
        QCOMPARE(m_gitea.reviews(m_pull), QStringList{"PENDING | a.txt new 10: first"});
    }

    void aReviewThatArrivedInPartIsNotSentAgainUnasked()
    {
        recordAttempt();
        m_gitea.webComment(m_pull, "bob", "new", 10, "first");
        const auto retried = m_bob->submit(m_bob->plan());
        VERIFY_CONTAINS(errorText(retried), "without 1 of its comments");
        QCOMPARE(m_gitea.reviews(m_pull).size(), 1);
        QCOMPARE(m_bob->draft().comments.size(), 2);
    }

    void aCommandRunAgainAfterSomeoneElseLookedSendsNothing()
    {
        QVERIFY(!inTheDark("/comments", [&] { return postComment(m_bob->services(), m_pull.ref, "once", {}); }));
        QCOMPARE(m_bob->reload().recovered, 1);
        QVERIFY(must(await(postComment(m_bob->services(), m_pull.ref, "once", {}))).arrivedEarlier);
        QCOMPARE(m_gitea.comments(m_pull), QStringList{"once"});
    }

    void anAnsweredPostIsFoundEvenIfEditedSince()
    {
        QVERIFY(!inTheDark("/comments", [&] { return postComment(m_bob->services(), m_pull.ref, "typo", {}); }));
        const qint64 id = m_gitea.api("bob", "GET", m_pull.issueRoute() + "/comments")[0]["id"].toInteger();
        m_gitea.api("bob", "PATCH", QString("/repos/alice/code/issues/comments/%1").arg(id),
                    QJsonObject{{"body", "fixed"}});
        must(await(postComment(m_bob->services(), m_pull.ref, "typo", {})));
        QCOMPARE(m_gitea.comments(m_pull), QStringList{"fixed"});
    }

    void anEditDoesNotOverwriteUnseenChanges()
    {
        const qint64 id = must(await(postComment(m_bob->services(), m_pull.ref, "old", {}))).id;
        m_bob->reload();
        m_gitea.api("bob", "PATCH", QString("/repos/alice/code/issues/comments/%1").arg(id),
                    QJsonObject{{"body", "newer"}});
        QCOMPARE(await(editComment(m_bob->services(), m_bob->snapshot(), id, "blind", {})).error().kind,
                 Error::Kind::Conflict);
    }

    void anEditNoticesAChangeThatARefreshHasLoadedBehindIt()
    {
        const qint64 id = must(await(postComment(m_bob->services(), m_pull.ref, "old", {}))).id;
        const TextSlot slot{TextSlot::Kind::Edit, id};
        const DraftStore store = m_bob->store();
        must(store.setText(slot, "old"));
        must(store.setText(slot, "mine"));
        m_gitea.api("bob", "PATCH", QString("/repos/alice/code/issues/comments/%1").arg(id),
                    QJsonObject{{"body", "newer"}});
        m_bob->reload();
        const auto save = [&] { return await(editComment(m_bob->services(), m_bob->snapshot(), id, "mine", slot)); };
        VERIFY_CONTAINS(errorText(save()), "was changed on the server");
        QCOMPARE(m_gitea.comments(m_pull), QStringList{"newer"});
        must(save());
        QCOMPARE(m_gitea.comments(m_pull), QStringList{"mine"});
    }

    void aVerdictOnAPullClosedMeanwhileLeavesNothingBehind()
    {
        m_gitea.fault("POST", "/reviews$", "hold");
        auto sending = submitReview(m_bob->services(), m_bob->snapshot(), m_bob->plan(Verdict::Approve));
        QVERIFY(QTest::qWaitFor([&] { return m_gitea.countRequests("POST", "/reviews") > 0; }, 60'000));
        m_gitea.api("alice", "PATCH", m_pull.route(), QJsonObject{{"state", "closed"}});
        m_gitea.call("release");
        const auto refused = await(std::move(sending));
        VERIFY_CONTAINS(errorText(refused), "422");
        QCOMPARE(m_gitea.reviews(m_pull), QStringList());
        VERIFY_CONTAINS(errorText(m_bob->submit(m_bob->plan(Verdict::Approve))), "closed");
        QCOMPARE(m_bob->draft().comments.size(), 2);
    }

    void aPendingReviewIsPublishedOnlyAsItWasShown()
    {
        const qint64 thread = m_gitea.webComment(m_pull, "carol", "new", 9, "question");
        m_gitea.webComment(m_pull, "bob", "new", 11, "from the browser", true);
        m_bob->reload();
        QCOMPARE(m_bob->submit(m_bob->plan()).error().kind, Error::Kind::PendingReview);
        QCOMPARE(await(postReply(m_bob->services(), m_bob->snapshot(), thread, "answer", {})).error().kind,
                 Error::Kind::PendingReview);

        ReviewPlan plan = m_bob->plan();
        plan.publishPending = true;
        m_gitea.webComment(m_pull, "bob", "new", 12, "added unseen", true);
        QCOMPARE(m_bob->submit(plan).error().kind, Error::Kind::PendingReview);
        m_bob->reload();
        must(m_bob->submit(plan));
        QCOMPARE(m_gitea.reviews(m_pull),
                 QStringList{"COMMENT | a.txt new 11: from the browser | a.txt new 12: added unseen | a.txt new 10: "
                             "first | a.txt old 40: second"});
    }

    void twoSendersOfOneDraftPostItOnce()
    {
        const ReviewPlan plan = m_bob->plan();
        auto first = submitReview(m_bob->services(), m_bob->snapshot(), plan);
        auto second = submitReview(m_bob->services(), m_bob->snapshot(), plan);
        must(await(std::move(first)));
        const auto late = await(std::move(second));
        VERIFY_CONTAINS(errorText(late), "sent or discarded elsewhere");
        QCOMPARE(m_gitea.reviews(m_pull), m_oneReview);
    }

    void anOlderCommentWithTheSameWordsIsNotTakenForANewOne()
    {
        must(await(postComment(m_bob->services(), m_pull.ref, "ping", {})));
        m_gitea.fault("POST", "/comments$", "lose_request");
        QVERIFY(!await(postComment(m_bob->services(), m_pull.ref, "ping", {})));
        m_gitea.fault("POST", "/comments$", "lose_reply");
        must(await(postComment(m_bob->services(), m_pull.ref, "ping", {})));
        QCOMPARE(m_gitea.comments(m_pull), QStringList({"ping", "ping"}));
    }

    void aCommentThatArrivesAfterItsRetryLosesACopy()
    {
        delayNext("/comments");
        QVERIFY(!say("once"));
        const qint64 kept = must(say("once")).id;
        m_gitea.call("release");
        QCOMPARE(m_gitea.comments(m_pull).size(), 2);

        const OpenReview opened = m_bob->reload();
        VERIFY_CONTAINS(opened.notices.join(' '), "One copy was removed");
        QCOMPARE(m_gitea.comments(m_pull), QStringList{"once"});
        QCOMPARE(opened.snapshot->discussion.comments.size(), 1);
        QCOMPARE(opened.snapshot->discussion.comments.first().id, kept);
        VERIFY_NONE(m_bob->reload().notices);
    }

    void twoAttemptsThatBothArriveLateLeaveOneCopy()
    {
        for (int attempt = 0; attempt < 2; ++attempt) {
            delayNext("/reviews");
            QVERIFY(!m_bob->submit(m_bob->plan()));
        }
        m_gitea.call("release");
        QVERIFY(m_bob->reload().draft.comments.isEmpty());
        QCOMPARE(m_gitea.reviews(m_pull), m_oneReview);
    }

    void theSameWordsSaidOnPurposeStay()
    {
        delayNext("/comments");
        QVERIFY(!say("ping"));
        must(say("ping"));
        must(say("ping"));
        VERIFY_NONE(m_bob->reload().notices);
        QCOMPARE(m_gitea.comments(m_pull).size(), 2);

        m_gitea.call("release");
        m_bob->reload();
        QCOMPARE(m_gitea.comments(m_pull).size(), 2);
    }

    void ofTwoEqualVerdictsTheStandingOneStays()
    {
        ReviewPlan plan = m_bob->plan(Verdict::Approve);
        plan.comments.clear();
        delayNext("/reviews");
        QVERIFY(!m_bob->submit(plan));
        must(m_bob->submit(plan));
        m_gitea.call("release");

        const OpenReview opened = m_bob->reload();
        QCOMPARE(m_gitea.reviews(m_pull), QStringList{"APPROVED"});
        QCOMPARE(standingVerdicts(opened.snapshot->discussion.reviews).size(), 1);
    }

    void anExtraCopyThatHoldsOtherCommentsIsNamedAndLeft()
    {
        delayNext("/reviews");
        QVERIFY(!m_bob->submit(m_bob->plan()));
        must(m_bob->submit(m_bob->plan()));
        m_gitea.webComment(m_pull, "bob", "new", 11, "from the browser", true);
        m_gitea.call("release");

        VERIFY_CONTAINS(m_bob->reload().notices.join(' '), "is there twice");
        VERIFY_CONTAINS(m_gitea.reviews(m_pull).last(), "from the browser");
    }

    void aReviewThatTheServerIsStillWritingIsLeftToIt()
    {
        recordAttempt();
        m_gitea.webComment(m_pull, "bob", "new", 10, "first", true);
        VERIFY_CONTAINS(m_bob->reload().notices.join(' '), "may still be writing");
        const qint64 id = m_bob->snapshot()->discussion.pending->id;
        m_gitea.webComment(m_pull, "bob", "old", 40, "second", true);
        m_bob->reload();
        // Gitea adds the last comment, and publishes them all.
        m_gitea.api("bob", "POST", m_pull.route() + "/reviews",
                    QJsonObject{{"event", "COMMENT"},
                                {"body", ""},
                                {"comments",
                                 QJsonArray{QJsonObject{{"path", "a.txt"}, {"new_position", 11}, {"body", "third"}}}}});

        QCOMPARE(m_bob->reload().recovered, 1);
        QCOMPARE(m_bob->snapshot()->discussion.reviews.first().id, id);
        QCOMPARE(m_gitea.reviews(m_pull), QStringList{m_oneReview.first() + " | a.txt new 11: third"});
    }

    void aReviewThatAPushOvertookIsWithdrawn()
    {
        const auto overtaken = submitAround(m_bob->plan(), [&] { pushAbove(); });
        VERIFY_CONTAINS(errorText(overtaken), "The post was withdrawn");
        QCOMPARE(overtaken.error().kind, Error::Kind::Withdrawn);
        QCOMPARE(m_gitea.reviews(m_pull), QStringList());

        m_bob->reload();
        must(m_bob->submit(m_bob->plan()));
        QCOMPARE(m_gitea.reviews(m_pull), QStringList{"COMMENT | a.txt new 11: first | a.txt old 40: second"});
    }

    void aWithdrawalThatFailsIsFinishedLater()
    {
        m_gitea.fault("DELETE", "/reviews/", "answer", {{"status", 403}});
        const ReviewPlan approval{.verdict = Verdict::Approve};
        VERIFY_CONTAINS(errorText(submitAround(approval, [&] { pushAbove(); })), "could not be withdrawn yet");
        VERIFY_CONTAINS(m_bob->reload().notices.join(' '), "The post was withdrawn");
        QCOMPARE(m_gitea.reviews(m_pull), QStringList());
    }

    void aSummaryThatAPushOvertookStaysAndSaysSo()
    {
        const Receipt receipt = must(submitAround({.summary = "In general"}, [&] { pushAbove(); }));
        VERIFY_CONTAINS(receipt.notices.join(' '), "the head is now " + shortCommit(m_pull.head));
        QCOMPARE(m_gitea.reviews(m_pull), QStringList{"COMMENT In general"});
    }

    void aLateReviewIsWithdrawnOnlyIfThePushCameFirst_data()
    {
        QTest::addColumn<bool>("isPushFirst");
        QTest::newRow("push first") << true;
        QTest::newRow("review first") << false;
    }

    void aLateReviewIsWithdrawnOnlyIfThePushCameFirst()
    {
        QFETCH(bool, isPushFirst);
        delayNext("/reviews");
        QVERIFY(!m_bob->submit(m_bob->plan()));
        if (!isPushFirst)
            m_gitea.call("release");
        pushAbove();
        m_gitea.call("release");

        QCOMPARE(m_bob->reload().draft.comments.size(), isPushFirst ? 2 : 0);
        QCOMPARE(m_gitea.reviews(m_pull), isPushFirst ? QStringList() : m_oneReview);
    }

    void aProxysPageIsNotTakenForAFileThatIsGone()
    {
        pushAbove();
        m_gitea.fault("GET", "/raw/", "answer",
                      {{"status", 200}, {"body", "<html>"}, {"headers", QJsonObject{{"Content-Type", "text/html"}}}});
        const auto forge = must(await(connectTo(m_bob->services(), m_gitea.server())));
        VERIFY_CONTAINS(errorText(await(openTopic(m_bob->services(), forge, m_pull.ref))), "web page");
        QVERIFY(m_bob->reload().placements.size() == 2
                && std::ranges::all_of(m_bob->plan().comments, &PlacedComment::fits));
    }

    void aLaterApprovalInTheBrowserIsNotTakenForALostOne()
    {
        m_gitea.fault("POST", "/reviews$", "lose_request");
        QVERIFY(!m_bob->submit({.verdict = Verdict::Approve}));
        pushAbove();
        m_gitea.api("bob", "POST", m_pull.route() + "/reviews", QJsonObject{{"event", "APPROVED"}});
        VERIFY_NONE(m_bob->reload().notices);
        QCOMPARE(m_gitea.reviews(m_pull), QStringList{"APPROVED"});
    }

    void aLateReviewWithAnotherVerdictIsNoCopy()
    {
        delayNext("/reviews");
        QVERIFY(!m_bob->submit({.verdict = Verdict::Approve}));
        must(m_bob->submit({.summary = "A nit"}));
        m_gitea.call("release");
        VERIFY_CONTAINS(m_bob->reload().notices.join(' '), "has arrived after all");
        QCOMPARE(m_gitea.reviews(m_pull), (QStringList{"COMMENT A nit", "APPROVED"}));
    }

    void aLateVerdictDoesNotOverruleALaterOne()
    {
        delayNext("/reviews");
        QVERIFY(!m_bob->submit(m_bob->plan(Verdict::Approve)));
        ReviewPlan plan = m_bob->plan(Verdict::RequestChanges);
        plan.summary = "On second thought";
        must(m_bob->submit(plan));
        m_gitea.call("release");
        m_bob->reload();
        QCOMPARE(m_gitea.reviews(m_pull),
                 QStringList{"REQUEST_CHANGES On second thought | a.txt new 10: first | a.txt old 40: second"});
    }

    void aWithdrawalNamesTheVerdictThatWentWithIt()
    {
        m_gitea.webReview(m_pull, "bob");
        VERIFY_CONTAINS(errorText(submitAround({.verdict = Verdict::Approve}, [&] { pushAbove(); })),
                        "dismissed your earlier verdict");
    }

    void anOvertakenReplyIsWithdrawnToo()
    {
        const qint64 thread = m_gitea.webComment(m_pull, "carol", "new", 11, "question");
        m_bob->reload();
        m_gitea.fault("POST", "/reviews$", "hold");
        auto sending = postReply(m_bob->services(), m_bob->snapshot(), thread, "answer", {});
        QVERIFY(QTest::qWaitFor([&] { return m_gitea.countRequests("POST", "/reviews") > 0; }, 60'000));
        pushAbove();
        m_gitea.call("release");
        VERIFY_CONTAINS(errorText(await(std::move(sending))), "The post was withdrawn");
        QCOMPARE(m_gitea.reviews(m_pull), QStringList());
    }

    void aQueuedVerdictIsNotTakenForAnEarlierReviewThatArrived()
    {
        QVERIFY(!submitInTheDark());
        must(queueReview(m_bob->services(), *m_bob->snapshot(), m_bob->plan(Verdict::Approve)));
        VERIFY_CONTAINS(errorText(await(sendQueuedReview(m_bob->services(), m_pull.ref))), "earlier review of yours");
        QVERIFY(!must(listOutbox(m_bob->services())).first().review.isWaiting());
        QCOMPARE(m_gitea.reviews(m_pull), m_oneReview);
    }

    void signingOutTakesQuotationsAndSeedsButNoneOfOnesOwnWords()
    {
        const qint64 thread = m_gitea.webComment(m_pull, "carol", "new", 11, "her secret");
        pushAbove();
        m_bob->reload();
        const TextSlot seed{TextSlot::Kind::Seed, thread};
        must(m_bob->store().setText(seed, "Answer this:\nher secret"));
        must(m_bob->store().setText(seed, "Answer this:\nher secret\nBe brief."));
        const auto reply = [&] { return await(postReply(m_bob->services(), m_bob->snapshot(), thread, "answer", {})); };
        delayNext("/reviews");
        QVERIFY(!reply());

        must(removeOthersText(m_bob->services(), {m_gitea.server(), "bob"}));
        QFile store(m_bob->services().folders.data + "/store.sqlite");
        QVERIFY(store.open(QIODevice::ReadOnly));
        QVERIFY(!store.readAll().contains("her secret"));
        QCOMPARE(m_bob->draft().texts.value({TextSlot::Kind::Instruction, thread}), "Be brief.");

        m_gitea.call("release");
        QVERIFY(must(reply()).arrivedEarlier);
        QCOMPARE(m_bob->reload().draft.comments.first().anchor.excerpt.last(), "ten");
    }

    void signingOutClearsASeedThatWasEditedInFormat3()
    {
        m_gitea.webComment(m_pull, "carol", "new", 12, "her earlier secret");
        const qint64 thread = m_gitea.webComment(m_pull, "carol", "new", 11, "her secret\n```\nsecret code\n```");
        const SnapshotPtr snapshot = m_bob->reload().snapshot;
        const Comment superseded{.body = "a superseded secret"};
        const QString made =
            must(buildSeed(*snapshot, {.task = {runkinds::comment(), thread}, .superseded = superseded})).text;
        const QString own = "Run this:\n```\nmake check\n```";
        const TextSlot seed{TextSlot::Kind::Seed, thread};
        must(m_bob->store().setText(seed, made + own));
        must(m_bob->services().database->run("UPDATE draft_text SET original = NULL", {}));
        must(addSeedOriginals(*m_bob->services().database));

        must(removeOthersText(m_bob->services(), {m_gitea.server(), "bob"}));
        const auto texts = m_bob->draft().texts;
        const QString kept = texts.value({TextSlot::Kind::Instruction, thread});
        for (const QString &theirs : {u"secret"_s, u"+ten"_s, codeSpan(snapshot->topic.title)}) {
            VERIFY_CONTAINS(made, theirs);
            QVERIFY2(!kept.contains(theirs), qPrintable(kept));
        }
        QVERIFY(kept.endsWith(own));
        QVERIFY(!texts.contains(seed));
    }

    void aReplyToADeletedThreadMovesToTheConversation()
    {
        must(m_bob->store().setText({TextSlot::Kind::Reply, 99'999}, "half a reply"));
        const OpenReview opened = m_bob->reload();
        QCOMPARE(opened.rescued, 1);
        QCOMPARE(opened.draft.texts.value(conversationSlot), "half a reply");
    }
};

PROOFDECK_TEST(TestDelivery)
#include "tst_delivery.moc"
