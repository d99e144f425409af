#include "app/review/send/comments.h"
#include "tests/support/reviewer.h"

using namespace proofdeck;

/// Where comments land on a real server, and where those that are there are shown.
class TestAnchors : public QObject
{
    Q_OBJECT

    Gitea m_gitea;

    static QStringList threadsOf(const ReviewSnapshot &snapshot)
    {
        QStringList threads;
        for (const Thread &thread : snapshot.threads) {
            QString text = thread.placement.range.text() + (thread.placement.isOutdated() ? " outdated" : "")
                + (thread.isResolved() ? " resolved" : "") + ':';
            for (const Comment &comment : thread.comments)
                text += ' ' + comment.body;
            threads.append(text);
        }
        return threads;
    }

    QString filesPage(const TestPull &pull)
    {
        return m_gitea.call("web_page", {{"user", "bob"}, {"path", pull.route().remove("/repos") + "/files"}})["html"]
            .toString();
    }

private slots:
    void approvalGoesOnTheWireAsApproved()
    {
        const TestPull pull = m_gitea.openPull();
        const Reviewer bob(m_gitea, pull);
        bob.write({"a.txt", Side::New, 9, 11}, "range");
        must(bob.submit(bob.plan(Verdict::Approve)));
        QCOMPARE(m_gitea.reviews(pull), QStringList{"APPROVED | a.txt new 11: _On lines 9–11:_\n\nrange"});
        QCOMPARE(bob.draft(), ReviewDraft());
    }

    void bothSidesOfARenamedFileShowInTheBrowser()
    {
        const TestPull pull = m_gitea.openPull(
            {{"old.txt", QJsonValue()}, {"nëw name.txt", numberedLines(201, 260).replace("line 205", "five")}});
        Reviewer bob(m_gitea, pull);
        bob.write({"old.txt", Side::Old, 5, 5}, "on-the-old-side");
        bob.write({"nëw name.txt", Side::New, 5, 5}, "on-the-new-side");
        must(bob.submit(bob.plan()));
        QCOMPARE(m_gitea.reviews(pull),
                 QStringList{"COMMENT | nëw name.txt old 5: on-the-old-side | nëw name.txt new 5: on-the-new-side"});
        QVERIFY(filesPage(pull).contains("on-the-old-side") && filesPage(pull).contains("on-the-new-side"));
        QCOMPARE(threadsOf(*bob.reload().snapshot),
                 QStringList({"nëw name.txt, old line 5: on-the-old-side", "nëw name.txt, line 5: on-the-new-side"}));
    }

    void draftsFollowAPushOrAreFlagged_data()
    {
        QTest::addColumn<bool>("amend");
        QTest::newRow("push") << false;
        QTest::newRow("force-push") << true;
    }

    void draftsFollowAPushOrAreFlagged()
    {
        QFETCH(bool, amend);
        TestPull pull = m_gitea.openPull();
        const QString firstHead = pull.head;
        Reviewer bob(m_gitea, pull);
        bob.write({"a.txt", Side::New, 10, 10}, "moves");
        bob.write({"a.txt", Side::New, 11, 11}, "rewritten");
        bob.write({"a.txt", Side::Old, 40, 40}, "stays");
        m_gitea.push(pull, {{"a.txt", "top\n" + Gitea::sampleChange().replace("ten and a half", "eleven")}}, amend);

        QCOMPARE(bob.submit(bob.plan()).error().kind, Error::Kind::HeadMoved);
        bob.reload();
        VERIFY_CONTAINS(errorText(bob.submit(bob.plan())), "a.txt, line 11 was changed");
        QVERIFY(m_gitea.reviews(pull).isEmpty());

        ReviewPlan plan = bob.plan();
        plan.unplacedToSummary = true;
        must(bob.submit(plan));
        QCOMPARE(m_gitea.reviews(pull),
                 QStringList{QString("COMMENT On [`a.txt`, line 11](<%1/src/commit/%2/a.txt#L11>):\n\n"
                                     "> ```\n> ten and a half\n> ```\n\nrewritten"
                                     " | a.txt new 11: moves | a.txt old 40: stays")
                                 .arg(pull.ref.repo.webUrl().toString(), firstHead)});
    }

    void anOldSideDraftFollowsARebase()
    {
        m_gitea.call(
            "push",
            {{"repo", "alice/code"}, {"branch", "main"}, {"files", QJsonObject{{"c.txt", numberedLines(1, 30)}}}});
        const TestPull pull = m_gitea.openPull({{"c.txt", numberedLines(1, 30).remove("line 20\n")}});
        Reviewer bob(m_gitea, pull);
        bob.write({"c.txt", Side::Old, 20, 20}, "draft");
        m_gitea.api(
            "carol", "POST", pull.route() + "/reviews",
            QJsonObject{
                {"event", "COMMENT"},
                {"comments", QJsonArray{QJsonObject{{"path", "c.txt"}, {"old_position", 20}, {"body", "thread"}}}}});
        m_gitea.call("push",
                     {{"repo", "alice/code"},
                      {"branch", "main"},
                      {"files", QJsonObject{{"c.txt", "x\ny\n" + numberedLines(1, 30)}}}});
        m_gitea.call("push",
                     {{"repo", "alice/code"}, {"branch", pull.branch}, {"files", QJsonObject()}, {"rebase", true}});

        QCOMPARE(threadsOf(*bob.reload().snapshot), QStringList{"c.txt, old line 22: thread"});
        must(bob.submit(bob.plan()));
        QCOMPARE(m_gitea.reviews(pull), QStringList{"COMMENT | c.txt old 22: draft"});
    }

    void aCommentOutsideEveryHunkIsNeverAnAnchor()
    {
        const TestPull pull = m_gitea.openPull();
        const Reviewer bob(m_gitea, pull);
        bob.write({"a.txt", Side::New, 24, 25}, "far away");
        must(bob.submit(bob.plan()));
        const QString review = m_gitea.reviews(pull).join(QString());
        QVERIFY2(review.endsWith(pull.head + "/a.txt#L24-L25>):\n\n> ```\n> line 23\n> line 24\n> ```\n\nfar away"),
                 qPrintable(review));
    }

    void threadsAreMappedToTheHeadAndTakeReplies()
    {
        TestPull pull = m_gitea.openPull();
        const qint64 moving = m_gitea.webComment(pull, "carol", "new", 10, "moves");
        const qint64 outdated = m_gitea.webComment(pull, "carol", "new", 11, "changes");
        m_gitea.call("web_resolve",
                     {{"user", "alice"},
                      {"repo", "alice/code"},
                      {"comment", m_gitea.webComment(pull, "carol", "old", 40, "done")}});
        m_gitea.push(pull, {{"a.txt", "top\n" + Gitea::sampleChange().replace("ten and a half", "eleven")}});

        Reviewer bob(m_gitea, pull);
        must(await(postReply(bob.services(), bob.snapshot(), moving, "answer", {})));
        must(await(postReply(bob.services(), bob.snapshot(), outdated, "too late", {})));
        QCOMPARE(threadsOf(*bob.reload().snapshot),
                 QStringList({"a.txt, line 11: moves answer", "a.txt, line 11 outdated: changes too late",
                              "a.txt, old line 40 resolved: done"}));
        QVERIFY(bob.snapshot()->discussion.comments.isEmpty());
        VERIFY_CONTAINS(m_gitea.reviews(pull).join(QString()), "COMMENT | a.txt new 11: In reply to the thread on");
        VERIFY_CONTAINS(m_gitea.reviews(pull).join(QString()),
                        QString("#issuecomment-%1>):\n\n> moves\n\nanswer").arg(moving));
        VERIFY_CONTAINS(m_gitea.comments(pull).join(QString()),
                        QString("#issuecomment-%1>):\n\n> changes\n\ntoo late").arg(outdated));

        const qint64 late = bob.snapshot()->threads[1].comments.last().id;
        must(await(editComment(bob.services(), bob.snapshot(), late, "in time", {})));
        VERIFY_CONTAINS(m_gitea.comments(pull).join(QString()), ">):\n\n> changes\n\nin time");

        // The agent's way: the old number now names other code.
        must(await(postInThread(bob.services(), bob.snapshot(), outdated, "fixed")));
        QCOMPARE(m_gitea.reviews(pull).size(), 1);
        QCOMPARE(threadsOf(*bob.reload().snapshot).value(1), "a.txt, line 11 outdated: changes in time fixed");
    }

    void aBrowsersReplyStaysInItsThreadAfterARebase()
    {
        m_gitea.pushToMain({{"d.txt", numberedLines(1, 30)}});
        TestPull pull = m_gitea.openPull({{"d.txt", numberedLines(1, 30).remove("line 17\n").remove("line 20\n")}});
        const auto comment = [&](QJsonObject arguments) {
            arguments.insert("repo", "alice/code");
            arguments.insert("number", pull.ref.number);
            return m_gitea.call("line_comment", arguments)["id"];
        };
        const QJsonValue root =
            comment({{"user", "carol"}, {"body", "why"}, {"path", "d.txt"}, {"side", "old"}, {"line", 20}});
        m_gitea.pushToMain({{"d.txt", "x\ny\nz\n" + numberedLines(1, 30)}});
        m_gitea.catchUp(pull, "rebase");
        comment({{"user", "alice"}, {"body", "because"}, {"reply_to", root}});
        comment({{"user", "carol"}, {"body", "thanks"}, {"reply_to", root}});

        QCOMPARE(threadsOf(*Reviewer(m_gitea, pull).snapshot()), QStringList{"d.txt, old line 23: why because thanks"});
    }

    void draftsStayOutOfAFileThatTookTheirFilesName()
    {
        const auto function = [](const QString &name) {
            return QString("func %1() error {\n\tlock()\n\terr := run()\n\tif err != nil {\n\t\treturn err\n\t}\n}\n")
                .arg(name);
        };
        const QString longFile = function("Save") + numberedLines(1, 20);
        TestPull pull = m_gitea.openPull({{"short.go", function("Keep")}, {"long.go", longFile}});
        Reviewer bob(m_gitea, pull);
        const qint64 inShort = bob.write({"short.go", Side::New, 5, 5}, "short");
        const qint64 inLong = bob.write({"long.go", Side::New, 5, 5}, "long");
        m_gitea.push(pull,
                     {{"keep.go", function("Keep")},
                      {"short.go", function("Open")},
                      {"save.go", "// Saves.\n" + longFile},
                      {"long.go", function("Open")}});

        const DraftPlacements placements = bob.reload().placements;
        QVERIFY(placements[inShort].isOutdated());
        QCOMPARE(placements[inLong].range.text(), "save.go, line 6");
        QCOMPARE(placements[inLong].fit, Placement::Fit::InHunk);
    }

    void aThreadOutlivesItsCommit()
    {
        TestPull pull = m_gitea.openPull();
        m_gitea.webComment(pull, "carol", "new", 10, "old");
        m_gitea.push(pull, {{"a.txt", "top\n" + Gitea::sampleChange()}}, true);
        m_gitea.call("collect_garbage", {{"repo", "alice/code"}});
        QCOMPARE(threadsOf(*Reviewer(m_gitea, pull).snapshot()), QStringList{"a.txt, line 11: old"});
    }

    void aBrowserDraftSubmittedAfterAPushIsFoundByItsText()
    {
        TestPull pull = m_gitea.openPull();
        m_gitea.webComment(pull, "carol", "new", 11, "early", true);
        m_gitea.push(pull, {{"a.txt", "x\ny\n" + Gitea::sampleChange()}});
        m_gitea.api("carol", "POST", pull.route() + "/reviews",
                    QJsonObject{{"event", "COMMENT"}, {"body", "late"}, {"commit_id", pull.head}});
        QCOMPARE(threadsOf(*Reviewer(m_gitea, pull).snapshot()), QStringList{"a.txt, line 13: early"});
    }

    void threadsOnUnusualLinesStayCurrent()
    {
        const QByteArray content = "caf\xE9\r\n\r\n-- x\r\n++ y\r\n@@ z\r\nlast";
        TestPull pull = m_gitea.openPull({{"odd.txt", QJsonObject{{"base64", QString(content.toBase64())}}}});
        Reviewer bob(m_gitea, pull);
        QStringList expected;
        for (int line = 1; line <= 6; ++line) {
            bob.write({"odd.txt", Side::New, line, line}, "x");
            expected.append(QString("odd.txt, line %1: x").arg(line));
        }
        must(bob.submit(bob.plan()));
        QCOMPARE(threadsOf(*bob.reload().snapshot), expected);
        m_gitea.push(pull, {{"other.txt", "x"}});
        QCOMPARE(threadsOf(*bob.reload().snapshot), expected);
    }
};

PROOFDECK_TEST(TestAnchors)
#include "tst_anchors.moc"
