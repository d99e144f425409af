#include "models/diff/patchfile.h"
#include "models/rules/agentwork.h"
#include "models/rules/approval.h"
#include "models/rules/commitmessage.h"
#include "models/rules/labelrules.h"
#include "models/rules/reply.h"
#include "models/rules/seed.h"
#include "models/rules/settingsedits.h"
#include "models/rules/threadanswers.h"
#include "models/rules/wakes.h"
#include "models/rules/watchdog.h"
#include "tests/support/testing.h"

using namespace proofdeck;

/// The rules for addressing a review, for the work on an issue and for failed checks.
class TestAgentWork : public QObject
{
    Q_OBJECT

    using Outcome = ProposedReply::Outcome;

    const RepoRef m_repo{QUrl("https://h"), "acme", "parser"};

    static Comment by(const char *login, qint64 id, const QString &body,
                      Comment::Kind kind = Comment::Kind::Conversation)
    {
        return {.id = id,
                .kind = kind,
                .author = {login, {}},
                .body = body,
                .created = QDateTime::fromSecsSinceEpoch(id),
                .forgeId = id};
    }

    static QByteArray addedFile(const QString &path, int lines)
    {
        return QString("diff --git a/%1 b/%1\nnew file mode 100644\n--- /dev/null\n+++ b/%1\n@@ -0,0 +1,%2 @@\n")
                   .arg(path)
                   .arg(lines)
                   .toUtf8()
            + QByteArray("+some line of code\n").repeated(lines);
    }

    /// The agent's own, with a review by carol of five comments, 11 to 15.
    [[nodiscard]] ReviewSnapshot reviewed(Verdict verdict, const QString &summary) const
    {
        ReviewSnapshot snapshot{.topic = {.ref = {m_repo, 7},
                                          .title = "Add a loader",
                                          .author = {"bot", {}},
                                          .pull = Topic::Pull{{"base", "abc123"}, "main", "loader"}},
                                .diff = must(parsePatch(addedFile("a.txt", 9)))};
        snapshot.discussion.reviews = {
            {.id = 1, .verdict = verdict, .summary = by("carol", 20, summary, Comment::Kind::ReviewSummary)}};
        for (int line = 1; line <= 5; ++line) {
            Comment comment = by("carol", 10 + line, QString("Point %1").arg(line), Comment::Kind::Inline);
            comment.reviewId = 1;
            snapshot.discussion.inlineComments.append({comment});
            snapshot.threads.append({{}, {{"a.txt", Side::New, line, line}, Placement::Fit::InHunk}, {comment}, {}});
        }
        return snapshot;
    }

    static QList<Wake> wakesOf(const ReviewSnapshot &snapshot, const RepoConfig &config = {})
    {
        return joinedByPerson(findNewWakes(std::make_shared<ReviewSnapshot>(snapshot), "bot", config, {}, false, {}),
                              snapshot.topic);
    }

    /// Each as “thread outcome: text”.
    static QStringList repliesTo(const QString &said, const PostPlace &place = {})
    {
        ReplyRules rules{.place = place, .trustsUnmarkedText = true};
        rules.threads = {{11, {11, "a"}}, {12, {12, "b"}}, {13, {12, "b"}}};
        QStringList found;
        for (const Proposal &proposal : must(withReply({}, {said}, rules)))
            found.append(
                QString("%1 %2: ").arg(proposal.threadId().value_or(0)).arg(int(proposal.as<ProposedReply>()->outcome))
                + proposal.body());
        return found;
    }

private slots:
    void aMentionAfterAReviewGetsAllOfIt()
    {
        ReviewSnapshot snapshot = reviewed(Verdict::RequestChanges, {});
        snapshot.discussion.comments = {by("carol", 30, "@bot please address my review")};
        snapshot.threads[1].resolver = "carol";
        snapshot.threads.prepend(
            {{}, {{"a.txt", Side::New, 9, 9}, Placement::Fit::InHunk}, {by("alice", 5, "By another")}, {}});
        SeedRequest request{{runkinds::comment(), 30}, "bot", {TriggerReason::Mention}};
        request.hasTools = false;
        const QString text = must(buildSeed(snapshot, request)).text;
        qsizetype at = 0;
        for (const char *part :
             {"`carol` has requested changes", "Thread 11, on `a.txt`, new line 1", "+some line of code", "Point 1",
              "Point 3", "Point 4", "Point 5", "By another", "REPLY_START 11 fixed", "COMMIT_SUBJECT:"}) {
            at = text.indexOf(part, at);
            QVERIFY2(at >= 0, part);
        }
        QVERIFY(!text.contains("Point 2"));
    }

    void anAgentWithoutToolsIsToldOfNone()
    {
        ReviewSnapshot pull = reviewed(Verdict::RequestChanges, "Five things.");
        ReviewSnapshot issue{.topic = pull.topic};
        issue.topic.pull.reset();
        pull.diff = must(parsePatch(addedFile("a.txt", 9) + addedFile("b.txt", 900)));
        for (const RunKind *kind : runkinds::onTopics()) {
            SeedRequest request{{kind, 20}, "bot"};
            request.hasTools = false;
            request.companions = {11, 12};
            request.limits.conversation = 100;
            request.failures = {{{"build"}, {}, QStringList{"boom"}}};
            if (!kind->needsTools)
                QVERIFY2(!must(buildSeed(kind->policies.onPullRequest ? pull : issue, request))
                              .text.contains(QRegularExpression("`(get|post|list|submit)_")),
                         qPrintable(kind->name));
        }
    }

    void aLongDiffListsEveryFileAndShowsCodeFirst()
    {
        ReviewSnapshot snapshot = reviewed(Verdict::Comment, {});
        QByteArray patch =
            addedFile("AGENTS.md", 700) + addedFile("README.md", 30) + addedFile("package-lock.json", 30);
        for (int file = 0; file < 33; ++file)
            patch += addedFile(QString("src/f%1.cpp").arg(file), 20);
        snapshot.diff = must(parsePatch(patch));
        const Seed seed = must(buildSeed(snapshot, {{runkinds::review()}, "bot"}));
        QCOMPARE(seed.text.count(" (added, +"), 36);
        QCOMPARE(seed.text.count("+++ b/"), seed.text.count("+++ b/src/"));
        QCOMPARE(seed.cuts,
                 QStringList{QString("Cut: the diff shows %1 of its 36 files.").arg(seed.text.count("+++ b/"))});
        QVERIFY(seed.text.count("+++ b/") > 20);
    }

    void aReviewMakesOneRunAndAnApprovalNone()
    {
        ReviewSnapshot snapshot = reviewed(Verdict::RequestChanges, {});
        const QList<Wake> wakes = wakesOf(snapshot);
        QCOMPARE(wakes.size(), 1);
        SeedRequest request{wakes[0].task, "bot", {wakes[0].reason}};
        request.companions = wakes[0].companions;
        const Seed seed = must(buildSeed(snapshot, request));
        VERIFY_CONTAINS(seed.text, "Address the review.");
        QVERIFY(!seed.text.contains("Take care"));
        QCOMPARE(std::ranges::count_if(seed.threads, &OpenThread::isAsked), 5);
        QCOMPARE(triggerOf(snapshot, {runkinds::address()}, "bot"), wakes[0].key);

        QCOMPARE(wakesOf(reviewed(Verdict::Approve, "Thanks!")).size(), 0);
        QCOMPARE(wakesOf(reviewed(Verdict::Approve, "Thanks, @bot")).size(), 1);

        snapshot.discussion.comments = {by("alice", 29, "Hm"), by("carol", 30, "@bot go")};
        const QList<Wake> joined = wakesOf(snapshot);
        QCOMPARE(joined.size(), 2);
        QCOMPARE(joined[0].request.id, 30);
        QCOMPARE(joined[0].companions.size(), 5);
        snapshot.discussion.comments.append(by("bot", 31, withAgentMark("Done.", {"key", joined[0].key})));
        QVERIFY(isAnswered(wakes[0], snapshot.discussion, {}, "bot")
                && !isAnswered(joined[1], snapshot.discussion, {}, "bot"));
    }

    void blocksAnswerTheirThreads()
    {
        QCOMPARE(repliesTo("REPLY_START 11 fixed\nOne\nREPLY_END\n**REPLY_START #13 "
                           "Declined**\r\nTwo\r\n**REPLY_END**\r\nREPLY_START\nAll\nCOMMIT_SUBJECT: x\nREPLY_END"),
                 (QStringList{"11 1: One", "12 2: Two", "0 0: All"}));
        QCOMPARE(repliesTo("Chatter\nREPLY_START 11\nOld\nREPLY_START 11 fixed\nREPLY_END\nMore chatter"),
                 QStringList{"11 1: Done."});
        QCOMPARE(repliesTo("REPLY_START 99\nLost?\nREPLY_END\nREPLY_START\nNo.\nREPLY_END"),
                 QStringList{"0 0: Lost?\n\nNo."});
        QCOMPARE(repliesTo("REPLY_START 11 fixed\nOne\nREPLY_END\nREPLY_START\nREPLY_END", {11, "a"}),
                 QStringList{"11 1: One"});
        QCOMPARE(repliesTo("REPLY_START 11 is prime. REPLY_END"), QStringList{"0 0: 11 is prime."});
    }

    void approvalFlagsWhatIsMissing()
    {
        Run run{.policy = runpolicies::implementer()};
        run.threads = {{11, {"a.txt", Side::New, 2, 2}, {}, {}, true},
                       {12, {"a.txt", Side::New, 40, 40}, {}, {}, true},
                       {13, {"b.txt", Side::New, 1, 1}, {}, {}, true},
                       {14, {"b.txt", Side::New, 5, 5}}};
        for (const qint64 id : {11, 12})
            propose(run.proposals, {ProposedReply{{id, {}}, "Yes", Outcome::Fixed}});
        VERIFY_CONTAINS(reasonForApproval(run), "changed no file");
        const QList<ThreadAnswer> answers =
            threadAnswers(run, must(parsePatch("--- a/a.txt\n+++ b/a.txt\n@@ -1,2 +1,2 @@\n one\n-two\n+2\n")));
        QCOMPARE(answers.size(), 3);
        QCOMPARE(std::pair(answers[0].doubt(), answers[0].change.last().text), std::pair(QString(), QString("2")));
        VERIFY_CONTAINS(answers[1].doubt(), "nothing changed");
        VERIFY_CONTAINS(answers[2].doubt(), "did not answer");
    }

    void aCommitHasASubjectAndWords()
    {
        Run run{.ref = {m_repo, 7}, .task = {runkinds::address()}};
        const QString form =
            must(readSettings(
                     "repositories: [{url: 'https://h/acme/parser', commit_subject: 'chore({repo}): {summary}'}]",
                     m_repo))
                .commitSubject;
        for (const char *said :
             {"**COMMIT_SUBJECT:** Trim {repo}", "COMMIT_SUBJECT: old\nCOMMIT_SUBJECT: chore(parser): Trim {repo}\r\n"})
            QCOMPARE(commitMessage(run, form, readCommitSubject({said})).section('\n', 0, 0),
                     "chore(parser): Trim {repo}");
        QCOMPARE(summaryOfPatch(addedFile("src/a.c", 1) + addedFile("b.c", 1)), "Add a.c and b.c");
        VERIFY_CONTAINS(
            errorText(readSettings("repositories: [{url: 'https://h/a/b', commit_subject: '{sumary}'}]", {})),
            "{summary}");

        propose(run.proposals, {ProposedChanges{"abc", "Trim\n\nMore"}});
        addWordsForCommit(run.proposals, {});
        QCOMPARE(run.proposals.last().body(), "I made a change: `Trim`");
        VERIFY_OK(requireWholeResult(run));
        run.proposals.last().isKept = false;
        VERIFY_CONTAINS(errorText(requireWholeResult(run)), "only with words");
    }

    void labelsStartOurRunsOnlyWhereTheSettingsSaySo()
    {
        ReviewSnapshot issue{.topic = {.ref = {m_repo, 3}, .labels = {{1, "Agent/Ready"}}}};
        issue.discussion.events = {{.id = 1,
                                    .kind = TopicEvent::Kind::LabelAdded,
                                    .actor = {"carol", {}},
                                    .created = QDateTime::fromSecsSinceEpoch(1),
                                    .label = {1, "Agent/Ready"}}};
        RepoConfig config = readRepoConfig(QByteArray());
        QCOMPARE(wakesOf(issue, config).size(), 0);
        VERIFY_CONTAINS(config.effectOf(LabelRole::Kind::Intake), "the repository's bot");
        config.duties = {true, true, true};
        QCOMPARE(wakesOf(issue, config).value(0).task.kind, runkinds::implement());
        QCOMPARE(config.effectOf(LabelRole::Kind::Intake), "has Proofdeck implement an issue, unattended");

        const StageMove move = planStageMove({issue.topic, issue.topic.labels, config}, IssueStage::Started);
        QCOMPARE(move.remove, issue.topic.labels);
        QCOMPARE(move.missing, "agent/in progress");
    }

    void onlyTheAgentsOwnWordsAreItsPlan()
    {
        ReviewSnapshot issue{.topic = {.ref = {m_repo, 3}, .author = {"carol", {}}}};
        issue.discussion.comments = {by("bot", 1, withAgentMark("First.", {"plan-1"})),
                                     by("carol", 2, "Smaller, please."), by("bot", 3, "## Plan\nSecond."),
                                     by("dave", 4, withAgentMark("## Plan\nMine.", {"plan-2"}))};
        VERIFY_CONTAINS(must(buildSeed(issue, {{runkinds::comment(), 2}, "bot"})).text, "the whole plan revised");
        VERIFY_CONTAINS(must(buildSeed(issue, {{runkinds::implement()}, "bot"})).text,
                        "The last comment above came after it.\n```\n## Plan\nSecond.");
    }

    void aLongIssueTakesTheRoomThatItsCommentsLeave()
    {
        ReviewSnapshot issue{.topic = {.ref = {m_repo, 3}, .body = QString(9000, 'x'), .author = {"carol", {}}}};
        issue.discussion.comments = {by("carol", 2, "Soon, please.")};
        QCOMPARE(must(buildSeed(issue, {{runkinds::implement()}, "bot"})).cuts, QStringList());
    }

    void aFixForChecksIsAlwaysAnnounced()
    {
        QList<Proposal> proposals{{ProposedChanges{"abc", "Fix"}}, {ProposedComment{{}, "Through the tool"}}};
        runkinds::fixChecks()->conclude({}, proposals);
        QVERIFY(proposals.last().action == ProposedAction(ProposedReply{{}, "Through the tool", Outcome::Pushed}));
    }

    void aFollowUpGivesThePullRequestItsNewDescription()
    {
        QList<Proposal> proposals{{ProposedChanges{"abc", "Title"}}, {ProposedReply{.body = "Old"}}};
        const Run run{.ref = {m_repo, 3}};
        runkinds::implement()->conclude(run, proposals);
        proposals[2].isAmended = true;
        propose(proposals, {ProposedReply{.body = "New"}});
        runkinds::implement()->conclude(run, proposals);
        QCOMPARE(proposals[1].body(), "Title\n\nNew\n\nCloses #3.");
    }

    void checksStartARunOnceAllHaveEnded()
    {
        ReviewSnapshot snapshot = reviewed(Verdict::Comment, {});
        RepoConfig config =
            readRepoConfig(QByteArray("ci_watchdog: {others_prs: {label: watch, exclude_labels: [wip]}}"));
        const auto kind = [&] {
            const auto wake = findChecksWake(snapshot, "bot", config, {});
            return wake ? wake->task.kind->name : QString();
        };
        snapshot.checks = {{"build", {}, Check::State::Failed}};
        QCOMPARE(kind(), "");
        config.duties.watchesCi = true;
        QCOMPARE(kind(), "fix-checks");
        snapshot.topic.author.login = "alice";
        QCOMPARE(kind(), "");
        snapshot.topic.labels = {{1, "watch"}};
        QCOMPARE(kind(), "explain-checks");
        snapshot.checks.append({"lint", {}, Check::State::Pending});
        QCOMPARE(kind(), "");
        snapshot.checks.removeLast();
        snapshot.topic.labels.append({2, "WIP"});
        QCOMPARE(kind(), "");
    }

    void aPrepareCommandIsAddedAndTheRestKept()
    {
        for (const char *saved : {"", "# mine\nrepositories:\n  - url: https://h/acme/parser # this\n    watch: true\n",
                                  "repositories: [{url: 'https://h/acme/parser'}]\r\n"}) {
            const QByteArray edited = must(withPrepare(saved, m_repo, {"npm", "ci"}));
            QCOMPARE(must(readSettings(edited, m_repo)).prepare, (QStringList{"npm", "ci"}));
            QCOMPARE(edited.count('#'), QByteArray(saved).count('#'));
        }
    }
};

PROOFDECK_TEST(TestAgentWork)

#include "tst_agentwork.moc"
