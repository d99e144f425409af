#include "models/domain/agentmark.h"
#include "models/rules/forecaster.h"
#include "models/rules/reply.h"
#include "models/rules/settings.h"
#include "models/rules/settingsedits.h"
#include "models/rules/tooltext.h"
#include "tests/support/testing.h"

using namespace proofdeck;

/// The pure parts of a run: what counts as the reply, marks, the transcript's limits and the agents' settings.
class TestReply : public QObject
{
    Q_OBJECT

    static QString outcome(const QStringList &messages, const ReplyRules &rules, const QList<Proposal> &before = {})
    {
        const auto proposals = withReply(before, messages, rules);
        QStringList bodies;
        for (const Proposal &proposal : proposals.value_or(QList<Proposal>()))
            bodies.append(proposal.body());
        return proposals ? bodies.join('|') : "fails";
    }

private slots:
    void extracts_data()
    {
        QTest::addColumn<QString>("output");
        QTest::addColumn<QString>("reply");
        QTest::newRow("plain") << "Done.\nREPLY_START\nHi\n\nthere\nREPLY_END\n" << "Hi\n\nthere";
        QTest::newRow("the last") << "REPLY_START\na\nREPLY_END\nREPLY_START\nb\nREPLY_END" << "b";
        QTest::newRow("begun twice") << "REPLY_START\na\nREPLY_START\nb\nREPLY_END" << "b";
        QTest::newRow("then unfinished") << "REPLY_START\na\nREPLY_END\nREPLY_START\nb" << "a";
        QTest::newRow("one line") << "So: REPLY_START Hi REPLY_END" << "Hi";
        QTest::newRow("CRLF, bold") << "**REPLY_START**\r\na\r\nb\r\n**REPLY_END**\r\n" << "a\nb";
        QTest::newRow("code first") << "REPLY_START\n    x = `1`\nREPLY_END" << "    x = `1`";
        QTest::newRow("speaks of them") << "REPLY_START\nUse REPLY_START and REPLY_END so.\nREPLY_END"
                                        << "Use REPLY_START and REPLY_END so.";
        QTest::newRow("empty") << "REPLY_START\n \nREPLY_END" << "";
        QTest::newRow("the seed's own words")
            << "a line that says REPLY_START and a line that says REPLY_END. Only" << "none";
        QTest::newRow("reversed") << "REPLY_END\nREPLY_START\nx" << "none";
    }

    void extracts()
    {
        QFETCH(QString, output);
        QFETCH(QString, reply);
        QCOMPARE(extractReply(output).value_or("none"), reply);
    }

    void unmarkedTextCountsOnlyWhereItCanBeTrusted()
    {
        QCOMPARE(outcome({"narration", "answer"}, {.trustsUnmarkedText = true}), "answer");
        QCOMPARE(outcome({QString(5000, 'x')}, {.trustsUnmarkedText = true}).size(), 4000);
        QCOMPARE(outcome({"HTTP 400 in /home/me"}, {}), "fails");
        QCOMPARE(outcome({"HTTP 400"}, {.hasOtherWork = true}), "");
        QCOMPARE(outcome({}, {.trustsUnmarkedText = true}), "fails");
        QCOMPARE(outcome({"Not for me."}, {.isSoft = true, .trustsUnmarkedText = true}), "");
        QCOMPARE(outcome({"I reviewed."}, {.trustsUnmarkedText = true, .hasOtherWork = true, .hasSpoken = true}), "");
        QCOMPARE(outcome({"REPLY_START\nREPLY_END"}, {.trustsUnmarkedText = true}), "");
    }

    void replyReplacesCommentToTheSamePlace()
    {
        const QList<Proposal> comments{{ProposedComment{.place = {7}, .body = "here"}},
                                       {ProposedComment{.body = "elsewhere"}}};
        QCOMPARE(outcome({"REPLY_START\nreply\nREPLY_END"}, {.place = {7}}, comments), "elsewhere|reply");
        QCOMPARE(outcome({"REPLY_START\nREPLY_END"}, {.place = {7}}, comments), "elsewhere");
        const auto revised = must(withReply({{.action = ProposedReply{.body = "mine"}, .isAmended = true}}, {"Done."},
                                            {.trustsUnmarkedText = true}));
        QVERIFY(revised.size() == 2 && revised[0].body() == "mine" && !revised[0].isKept && revised[1].isKept);
    }

    void proposalsAreKeptInTheOrderOfPublishing()
    {
        const QList<ProposedAction> actions{ProposedReply(),  ProposedChanges(),          ProposedComment(),
                                            ProposedReview(), ProposedLabelAddition{"a"}, ProposedEdit(),
                                            ProposedIssue(),  ProposedLabelRemoval{"b"}};
        QList<Proposal> proposals;
        for (const ProposedAction &action : actions)
            propose(proposals, {action});
        QStringList names;
        for (const Proposal &proposal : proposals)
            names.append(proposal.kind().name);
        QCOMPARE(names.join(' '), "changes remove-label add-label issue edit review comment reply");
    }

    void markIsBelievedOnlyFromOurOwnAccount()
    {
        const QString marked = withAgentMark("Shall I, @bot?", {"k1", "comment-3", 9}, "omp");
        QCOMPARE(readAgentMark(QString(marked).replace("\n", "\r\n"))->thread, 9);
        QCOMPARE(withoutAgentMark(marked), "Shall I, @bot?");
        QVERIFY(!readAgentMark(marked + "\n\nMy own words."));
        QVERIFY(!readAgentMark("> " + QString(marked).replace("\n", "\n> ")));

        const auto reasonsWith = [&](const QString &author) {
            auto snapshot =
                std::make_shared<ReviewSnapshot>(ReviewSnapshot{.topic = {.author = {"carol"}}, .viewer = {"me"}});
            snapshot->discussion.comments = {{.id = 1, .author = {author}, .body = marked},
                                             {.id = 2, .author = {"carol"}, .body = "Yes."}};
            const auto posted = Forecaster(snapshot, "bot", {}).posted();
            return std::pair(posted[1].reason, posted[2].reason);
        };
        QVERIFY(!reasonsWith("me").first);
        QCOMPARE(reasonsWith("me").second, TriggerReason::FollowsAgent);
        QCOMPARE(reasonsWith("mallory").first, TriggerReason::Mention);
        QVERIFY(!reasonsWith("mallory").second);
    }

    void transcriptStaysSmallAndKeepsItsSeed()
    {
        using Kind = TranscriptEntry::Kind;
        Transcript transcript;
        transcript.add({Kind::Prompt, "The seed", QString(50'000, 's')});
        for (int call = 0; call < 2000; ++call) {
            transcript.add({Kind::Tool, "read", {}, QString::number(call), TranscriptEntry::Status::Running});
            transcript.add({Kind::Message, QString(9000, 'a'), {}, QString::number(call)});
            transcript.add({Kind::Message, QString(9000, 'b'), {}, QString::number(call)});
            transcript.add({Kind::Tool, {}, "result", QString::number(call), TranscriptEntry::Status::Done});
        }
        const QList<TranscriptEntry> &entries = transcript.entries();
        QVERIFY(entries.size() <= 401);
        QCOMPARE(entries[0].detail.size(), 50'000);
        QCOMPARE(entries[1].text, "Earlier entries are left out.");
        QCOMPARE(entries.last().text.size(), 16'000);
        QCOMPARE(entries[entries.size() - 2].text + entries[entries.size() - 2].detail, "readresult");
    }

    void longToolAnswerComesWholeInPages()
    {
        const QString text = numberedLines(1, 12'000);
        static const QRegularExpression more(R"(\n\[Cut after (\d+) .*\]$)");
        QString page = pageOf(text, 0);
        QString whole;
        for (auto cut = more.match(page); cut.hasMatch(); cut = more.match(page)) {
            whole += page.first(cut.capturedStart());
            page = pageOf(text, cut.captured(1).toInt());
        }
        QVERIFY(!whole.isEmpty());
        QCOMPARE(whole + page, text);
    }

    void readsAgentsAsPeopleWriteThem()
    {
        const Settings settings =
            must(readSettings("\xEF\xBB\xBF"
                              "agents:\r\n  one: {command: [my, {seed}, \"\"], output: Stream_JSON, env: {A: b}}\r\n"
                              "  two: {acp: my \"a b\"}\r\nrun: {timeout: 2 Min}\r\n",
                              {}));
        QCOMPARE(must(settings.program()),
                 (AgentSpec{"one", AgentSpec::Speech::StreamJson, {"my", "{seed}", ""}, {{"A", "b"}}}));
        QCOMPARE(must(settings.program("TWO")).command, (QStringList{"my", "a b"}));
        QCOMPARE(must(settings.program("gemini")).command, (QStringList{"gemini", "--acp"}));
        QCOMPARE(splitWords(R"(sh -c 'echo "a b"' x\ y"z" '')"), (QStringList{"sh", "-c", "echo \"a b\"", "x yz", ""}));
        VERIFY_CONTAINS(errorText(readSettings("agents: {x: {acp: a && b}}", {})), "no shell reads it");
        QCOMPARE(settings.turnLimit.count(), 120);
        VERIFY_CONTAINS(errorText(settings.program("three")), "one, two, omp");
        VERIFY_CONTAINS(errorText(Settings().program()), "default_agent");
        VERIFY_CONTAINS(errorText(readSettings("\nagents:\n  x: {env: {}}", {})),
                        "Line 3: agents.x must be a section with either acp or command");
        VERIFY_CONTAINS(errorText(readSettings("run: {timeout: soon}", {})), "run.timeout must be a time");
    }

    void editsWatching()
    {
        const RepoRef repo{QUrl("https://h/sub"), "acme", "parser"};
        const QByteArray saved = "repositories:\n- url: https://h/sub/other/x\n  watch: true\n- watch: no # off\n  "
                                 "url: 'https://h/sub/Acme/parser.git'\nseed: {}\n";
        QCOMPARE(must(withDuties(saved, repo, {true, true})),
                 QByteArray(saved).replace("no #", "true #").replace("git'\n", "git'\n  unattended: true\n"));
        const Settings added = must(readSettings(must(withDuties(saved, {repo.server, "a", "b"}, {true})), repo));
        QCOMPARE(added.watched.size(), 2);
        QCOMPARE(added.watched.last().webUrl(), QUrl("https://h/sub/a/b"));
        QVERIFY(must(readSettings(must(withDuties({}, repo, {true, true})), repo)).isUnattended);
        VERIFY_CONTAINS(errorText(readSettings("repositories: [{url: 'https://h/a/b', watch: maybe}]", {})),
                        "watch must be true or false");
    }

    void editsAgentsAndKeepsComments()
    {
        const QByteArray saved = "# mine\nagents:  # list\n    old:\n        acp: [a]\n    kept: {acp: [k]} # "
                                 "good\n\n# next\nseed: {diff_limit: 9}\n";
        const AgentSpec added{"new", AgentSpec::Speech::Text, {"x \"y\"", "{seed}"}};
        QCOMPARE(must(withProgram(saved, added)),
                 QByteArray(saved).replace("# good\n", "# good\n    new: {command: [\"x \\\"y\\\"\", \"{seed}\"]}\n"));
        QCOMPARE(must(withoutProgram(saved, "kept")), QByteArray(saved).replace("    kept: {acp: [k]} # good\n", ""));
        QCOMPARE(must(readSettings(must(withProgram(saved, {"old", {}, {"b"}})), {})).programs.first().command,
                 QStringList{"b"});
        QCOMPARE(must(must(readSettings(must(withProgram("seed: {}", added)), {})).program()), added);
        VERIFY_CONTAINS(errorText(withProgram("agents: {x: {acp: [a]}}", added)), "by hand");
    }
};

PROOFDECK_TEST(TestReply)
#include "tst_reply.moc"
