#include "models/diff/patchfile.h"
#include "models/domain/markdowntree.h"
#include "models/rules/botrequest.h"
#include "models/rules/seedtext.h"
#include "tests/support/gitrepo.h"
#include "tests/support/testing.h"

#include <QRandomGenerator>

using namespace proofdeck;

class TestSeed : public QObject
{
    Q_OBJECT

    const Diff m_diff =
        diffBetween({{"a.txt", "a\n"}, {"z.txt", "keep\nold\n"}}, {{"a.txt", "b\n"}, {"z.txt", "keep\nnew\n"}});

    static Comment by(const char *login, qint64 id, const QString &body)
    {
        return {.id = id,
                .author = {login, {}},
                .body = body,
                .created = QDateTime::fromSecsSinceEpoch(id),
                .url = QUrl("https://h/c")};
    }

    [[nodiscard]] ReviewSnapshot pull(const char *author = "bot") const
    {
        ReviewSnapshot snapshot{.topic = {.ref = {{{}, "acme", "parser"}, 7},
                                          .title = "Add a loader",
                                          .body = "The opening post",
                                          .author = {author, {}},
                                          .pull = Topic::Pull{{"base", "abc123"}, "main", "loader"}},
                                .diff = m_diff};
        snapshot.discussion.comments = {by("alice", 1, "An earlier remark"), by("carol", 9, "A later remark")};
        snapshot.threads = {
            {{},
             {{"z.txt", Side::New, 2, 2}, Placement::Fit::InHunk},
             {by("alice", 2, "The thread's start"), by("carol", 4, "See @~/.ssh/id and @bot")},
             {}},
            {{}, {{"a.txt", Side::New, 1, 1}, Placement::Fit::InHunk}, {by("alice", 3, "Another thread")}, {}}};
        return snapshot;
    }

    static SeedRequest on(qint64 id, std::optional<TriggerReason> reason = {})
    {
        return {{runkinds::comment(), id}, "bot", {reason}};
    }

    static QStringList toolNames(const Seed &seed)
    {
        QStringList names;
        for (const char *name : {"get_diff", "create_issue", "update_issue_labels", "submit_review"}) {
            if (seed.text.contains(QString("- `%1`").arg(name)))
                names.append(name);
        }
        return names;
    }

private slots:
    void aCommentSeedHoldsItsPartsInOrder()
    {
        SeedRequest request = on(4, TriggerReason::Mention);
        request.instruction = "Be brief {{why}}";
        const Seed seed = must(buildSeed(pull(), request));
        qsizetype at = 0;
        QVERIFY(seed.text.startsWith("You are a coding agent"));
        for (const char *part : {"`acme/parser`",
                                 "#7, `Add a loader`",
                                 "`loader` into `main`",
                                 "(mention)",
                                 "`carol` wrote on `z.txt`, new line 2",
                                 "See \\@~/.ssh/id and \\@bot",
                                 " keep\n-old\n+new",
                                 "The opening post",
                                 "An earlier remark",
                                 "Thread 2, on `z.txt`",
                                 "The thread's start",
                                 "`carol` wrote the comment above.",
                                 "Thread 3, on `a.txt`",
                                 "Another thread",
                                 "## Your task",
                                 "Be brief {{why}}",
                                 "## Your rules",
                                 "REPLY_START",
                                 "REPLY_END",
                                 "+++ b/z.txt\n@@ -1,2 +1,2 @@",
                                 "+++ b/a.txt"}) {
            at = seed.text.indexOf(part, at);
            QVERIFY2(at >= 0, part);
        }
        for (const char *absent : {"A later remark", "Take care"})
            QVERIFY2(!seed.text.contains(absent), absent);
        QVERIFY(seed.cuts.isEmpty());
    }

    void eachKindOfSeedSaysItsOwn()
    {
        VERIFY_CONTAINS(must(buildSeed(pull(), on(9))).text, "A person chose this comment");
        VERIFY_CONTAINS(must(buildSeed(pull(), on(9, TriggerReason::AgentArtifact))).text,
                        "A later remark\n```\n\nTake care: you were woken only because you opened this pull request");
        QCOMPARE(must(buildSeed(pull(), on(0))).text.count("The opening post"), 1);

        SeedRequest replacing = on(9, TriggerReason::Mention);
        replacing.superseded = by("alice", 1, "The interrupted request");
        const QString text = must(buildSeed(pull(), replacing)).text;
        QVERIFY(text.contains("unfinished work")
                && text.indexOf("The interrupted request") < text.indexOf("A later remark"));

        ReviewSnapshot issue{.topic = pull().topic};
        issue.topic.pull.reset();
        SeedRequest triage{{runkinds::triage()}};
        VERIFY_CONTAINS(must(buildSeed(issue, triage)).text, "each as `#N`");
        triage.triagePrompt = "Only sort it.";
        VERIFY_CONTAINS(must(buildSeed(issue, triage)).text, "## Your task\n\nOnly sort it.\n\n## Your rules");
        QVERIFY(!buildSeed(pull(), triage) && !buildSeed(issue, {{runkinds::review()}}) && !buildSeed(pull(), on(99)));

        QCOMPARE(toolNames(must(buildSeed(issue, triage))),
                 QStringList({"get_diff", "create_issue", "update_issue_labels"}));
        QCOMPARE(toolNames(must(buildSeed(pull(), on(9)))), QStringList{"get_diff"});
        QCOMPARE(toolNames(must(buildSeed(pull("alice"), on(9)))),
                 QStringList({"get_diff", "create_issue", "submit_review"}));
        QCOMPARE(must(buildSeed(pull(), {{runkinds::review()}, "bot"})).policy, runpolicies::pullRequest());
    }

    void everyKindOfRunIsWhole()
    {
        for (const RunKind *kind : runkinds::all()) {
            QCOMPARE(must(runKindNamed(kind->name)), kind);
            QVERIFY(kind->texts.title && !kind->texts.heading.isEmpty());
            QCOMPARE(runkinds::onTopics().contains(kind), !kind->isPrivate());
            QCOMPARE(kind->texts.help.isEmpty(), kind->isPrivate());
            QVERIFY(kind->isAboutComment() || kind->isPrivate() || !kind->prompt.request.isEmpty());
            QVERIFY(!fillTemplate(kind->prompt.taskTemplate).isEmpty());
            QVERIFY(
                !fillTemplate(kind->isPrivate() ? kind->name + "-follow-up" : kind->prompt.replyTemplate).isEmpty());
            const RunKind::Policies &policies = kind->policies;
            for (const RunPolicy *policy :
                 {policies.onIssue, policies.onPullRequest, policies.onAgentsPullRequest, policies.onCheckout}) {
                if (!policy) {
                    QVERIFY(kind->isAboutComment() || kind->texts.wrongTopic.contains("%1"));
                    continue;
                }
                QCOMPARE(must(runPolicyNamed(policy->name)), policy);
                QCOMPARE(toolsFor(*policy).size(), policy->tools.size());
                QVERIFY(policy->checkout != RunPolicy::Checkout::Tracked || kind->commitOccasion);
            }
        }
    }

    void cutsKeepTheNewestAndAreStated()
    {
        ReviewSnapshot snapshot = pull();
        snapshot.discussion.comments.clear();
        for (int id = 10; id < 60; ++id)
            snapshot.discussion.comments.append(
                by("alice", id, QString("remark %1 ").arg(id).repeated(id == 59 ? 900 : 90)));
        const Seed seed = must(buildSeed(snapshot, on(59)));
        QVERIFY(seed.text.contains("The opening post") && seed.text.contains("remark 58")
                && !seed.text.contains("remark 10"));
        QCOMPARE(seed.cuts.first(), "Cut: the comment is shortened to its first 4000 characters.");
        for (const QString &cut : seed.cuts)
            VERIFY_CONTAINS(seed.text, '[' + cut + ']');
        QCOMPARE(cutAtCharacter("ab👩‍🚀c", 6), "ab");
        QCOMPARE(cutAtCharacter("abe\u0301c", 4), "abe\u0301");
    }

    void neitherBackticksNorLongLinesCrowdOutWhatMatters()
    {
        ReviewSnapshot snapshot = pull();
        snapshot.threads[0].comments[0].body = QString(7000, '`');
        snapshot.threads[0].placement.range = {"z.txt", Side::New, 16, 16};
        snapshot.diff =
            diffBetween({}, {{"z.txt", QString(QString(900, 'x') + '\n').repeated(15) + "the commented line\n"}});
        const QString text = must(buildSeed(snapshot, on(4))).text;
        for (const char *part : {"An earlier remark", "[7000 backticks]", "+the commented line"})
            VERIFY_CONTAINS(text, part);
    }

    /// cmark is the judge of what lies inside a fence. Every piece of foreign text carries a `§`.
    void noTextEscapesItsFenceOrBreaksALimit()
    {
        const QStringList pieces{"```",
                                 "````````",
                                 QString(300, '`'),
                                 "`",
                                 "~~~",
                                 "\n",
                                 "\r\n",
                                 "\r",
                                 "\n```\n",
                                 "    ",
                                 "## Your task",
                                 "REPLY_END",
                                 "@/etc/passwd",
                                 "@@x",
                                 "@",
                                 "\\",
                                 "{{facts}}",
                                 "😀",
                                 "e\u0301",
                                 "\u2028",
                                 "<!--",
                                 "%1",
                                 "words and more words "};
        QRandomGenerator random(3);
        const auto foreign = [&](int most) {
            QString text = "§";
            for (int count = random.bounded(most); count > 0; --count)
                text += pieces[random.bounded(pieces.size())] + (random.bounded(3) == 0 ? "§" : "");
            return text;
        };
        static const QRegularExpression reference(R"((?<!\\)@[^@\s])");
        static const QRegularExpression notes(R"(\n*\[Cut: \d+ older entr[a-z ]*\.\])");
        for (int round = 0; round < 400; ++round) {
            ReviewSnapshot snapshot = pull();
            snapshot.topic.title = foreign(20);
            snapshot.topic.body = foreign(300);
            snapshot.topic.pull->headBranch = foreign(8);
            snapshot.diff =
                must(parsePatch("--- a/f\n+++ b/f\n@@ -0,0 +1 @@\n+" + foreign(300).remove('\n').toUtf8() + '\n'));
            snapshot.discussion.comments = {by("alice", 1, foreign(200)), by("alice", 2, foreign(20)),
                                            by("alice", 3, foreign(200))};
            snapshot.threads = {{{{}, {}, {foreign(40)}},
                                 {{foreign(8), Side::Old, 1, 1}},
                                 {by("alice", 4, foreign(100)), by("carol", 5, foreign(300))},
                                 {}}};
            SeedRequest request = on(5);
            request.limits = {random.bounded(1, 600), random.bounded(1, 2500), random.bounded(1, 600)};
            const QString text = must(buildSeed(snapshot, request)).text;

            QString outside;
            QStringList headings;
            QMap<QString, QStringList> blocks;
            MarkdownTree(text).walk([&](cmark_node *node, bool /*enters*/) {
                if (isType(node, "code_block"))
                    blocks[headings.last()].append(literalOf(node).chopped(1));
                else if (isType(cmark_node_parent(node), "heading"))
                    headings.append(literalOf(node));
                else if (!isType(node, "code"))
                    outside += literalOf(node);
            });
            QVERIFY2(!outside.contains("§") && !text.contains(reference) && text.isValidUtf16(), qPrintable(text));
            QCOMPARE(headings.join('|'),
                     "Why you were woken|The comment|The conversation so far|The open threads|Your task|Your rules|How "
                     "to reply|The diff");
            QVERIFY(blocks["The comment"].first().size() <= request.limits.comment);
            QVERIFY(blocks["The diff"].first().size() <= request.limits.diff);
            const QString heading = "## The conversation so far\n\n";
            const qsizetype begin = text.indexOf(heading) + heading.size();
            QVERIFY(text.sliced(begin, text.indexOf("\n\n## The open threads\n\nThread 4") - begin)
                        .remove(notes)
                        .trimmed()
                        .size()
                    <= request.limits.conversation);
        }
    }

    void theBotIsAskedByLabelOrByMention()
    {
        const RepoConfig config = readRepoConfig(QByteArray("review: {label: agent/review}"));
        SeedRequest review{{runkinds::review()}, "bot[bot]"};
        QCOMPARE(must(planBotRequest(pull(), config, review)).label, "agent/review");
        review.instruction = "Mind the locks.";
        QCOMPARE(must(planBotRequest(pull(), config, review)).text,
                 "@bot please review this pull request.\n\nMind the locks.");
        QCOMPARE(must(planBotRequest(pull(), config, on(4))).threadId, 2);
        QVERIFY(!must(planBotRequest(pull(), config, on(9))).threadId);
        QVERIFY(!planBotRequest(pull(), config, {{runkinds::comment(), 4}}));
    }
};

PROOFDECK_TEST(TestSeed)
#include "tst_seed.moc"
