#include "models/diff/context.h"
#include "models/diff/formatting.h"
#include "models/diff/listing.h"
#include "models/diff/replies.h"
#include "models/diff/summarynotes.h"
#include "models/diff/worddiff.h"
#include "models/domain/agentmark.h"
#include "models/domain/capabilities.h"
#include "models/domain/references.h"
#include "models/items/diffrowmodel.h"
#include "models/rules/clearedtexts.h"
#include "tests/support/gitrepo.h"
#include "tests/support/testing.h"

#include <QAbstractItemModelTester>

using namespace proofdeck;

/// Whole files, links into them, and comments that lie outside the hunks.
class TestBeyondHunks : public QObject
{
    Q_OBJECT

    const Topic m_topic{.ref = {{QUrl("https://h/sub"), "o", "r"}, 1}};
    const QString m_commit = QString(40, 'a');

    [[nodiscard]] QString note(const LineRange &range, const QStringList &code, const QString &body) const
    {
        return writeNote(range, Capabilities().permalink(m_topic.ref.repo, m_commit, range), code, body);
    }

    static Review reviewSaying(const QString &body)
    {
        return {.id = 5,
                .summary = {.id = 9,
                            .kind = Comment::Kind::ReviewSummary,
                            .body = body,
                            .url = QUrl("https://h/p#issuecomment-9")}};
    }

private slots:
    void notesAreReadBackAsTheyWereWritten()
    {
        const QList<LineRange> ranges{
            {"dir/a `b`](x) ü#.md", Side::New, 3, 4}, {"b.c", Side::Old, 7, 7}, {"c.c"}, {"gone.c", Side::Old}};
        const QStringList code{"```", "  > @bot <b>"};
        const QString summary = QStringList{"Fine.", note(ranges[0], code, "One\n\n---\n\nstill one"),
                                            note(ranges[1], {}, "> quoted\n\nTwo"), note(ranges[2], {}, "Three"),
                                            note(ranges[3], {}, "Four")}
                                    .join(noteSeparator);
        for (const QString &stored : {summary, QString(summary).replace("\n", "\r\n")}) {
            const QList<InlineComment> notes = readNotes(reviewSaying(stored), m_topic);
            QCOMPARE(notes.size(), 4);
            for (qsizetype at = 0; at < notes.size(); ++at)
                QCOMPARE(notes[at].anchor, (LineAnchor{m_commit, ranges[at], at == 0 ? code : QStringList()}));
            QCOMPARE(notes[0].comment.body, "One\n\n---\n\nstill one");
            QCOMPARE(notes[1].comment.body, "> quoted\n\nTwo");
            QCOMPARE(notes[3].comment.partOf, 9);
        }
    }

    void aPlaceIsBelievedOnlyFromTheSummarysOwnText_data()
    {
        QTest::addColumn<QString>("summary");
        const QString real = note({"a.c", Side::New, 3, 3}, {}, "Words");
        QTest::newRow("quoted") << "> " + QString(real).replace("\n", "\n> ");
        QTest::newRow("in code") << "```\n---\n\n" + real + "\n```";
        QTest::newRow("hidden") << "<!--\n\n---\n\n" + real + "\n-->";
        QTest::newRow("in running text") << "As I said\n\n" + real;
        QTest::newRow("another line") << QString(real).replace("#L3", "#L4");
        QTest::newRow("out of the repository") << QString(real).replace("a.c", "../a.c");
        QTest::newRow("another file") << QString(real).replace("/a.c", "/b.c");
        QTest::newRow("another repository") << QString(real).replace("/o/r/", "/o/other/");
        QTest::newRow("another server") << QString(real).replace("//h/", "//evil/");
    }

    void aPlaceIsBelievedOnlyFromTheSummarysOwnText()
    {
        QFETCH(QString, summary);
        QCOMPARE(readNotes(reviewSaying(summary), m_topic).size(), 0);
    }

    void anAnswerFindsItsNoteAndTheSummaryStaysWhole()
    {
        const QString summary = note({"a.c"}, {}, "First") + noteSeparator + note({"b.c"}, {}, "Second");
        const InlineComment second = readNotes(reviewSaying(summary), m_topic).last();
        const Thread thread{second.anchor, {second.anchor.range}, {second.comment}};
        Discussion discussion{.comments = {{.id = 10, .body = replyPreamble(second.comment, &thread) + "Agreed"}},
                              .reviews = {reviewSaying(summary)}};
        linkReplies(discussion, m_topic);
        QCOMPARE(discussion.inlineComments.last().inReplyTo, second.comment.id);
        QCOMPARE(discussion.inlineComments.last().comment.body, "Agreed");
        QCOMPARE(discussion.reviews.first().summary.body, summary);
    }

    void aNoteKeepsItsIdAndItsAuthorWhenAnotherIsEditedOut()
    {
        const QString kept = note({"b.c"}, {}, "Second");
        const Comment before =
            readNotes(reviewSaying(note({"a.c"}, {}, "First") + noteSeparator + kept), m_topic).last().comment;
        const Comment after =
            readNotes(reviewSaying(withAgentMark("Summary" + noteSeparator + kept, {}, "bot")), m_topic).last().comment;
        QCOMPARE(after.id, before.id);
        QCOMPARE(after.url, before.url);
        QCOMPARE(after.body, attributionTo("bot") + "Second");
    }

    void aNoteThatIsEditedAfterARunWasClearedDoesNotReachTheAgent()
    {
        const auto snapshotSaying = [this](const QString &summary) {
            ReviewSnapshot snapshot{.discussion = {.reviews = {reviewSaying(summary)}}};
            for (const InlineComment &read : readNotes(reviewSaying(summary), m_topic))
                snapshot.threads.append({read.anchor, {}, {read.comment}});
            return snapshot;
        };
        const ReviewSnapshot given =
            withTextsOf(snapshotSaying(note({"a.c"}, {}, "Harmless")),
                        snapshotSaying(note({"a.c"}, {}, "Swapped") + noteSeparator + note({"b.c"}, {}, "Added")));
        QCOMPARE(given.threads.size(), 1);
        QCOMPARE(given.threads.first().comments.first().body, "Harmless");
    }

    void openMarkupIsNoticed()
    {
        QVERIFY(leavesBlockOpen("a\n```\nb") && leavesBlockOpen("<!-- a"));
        QVERIFY(!leavesBlockOpen("```\nb\n```") && !leavesBlockOpen("> ```\n> b") && !leavesBlockOpen("- a"));
    }

    void referencesInText_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("links");
        const auto add = [](const char *text, const char *links) { QTest::newRow(text) << text << links; };
        add("see src/a_b.cpp:12, and (main.go:3-5).", "line:src/a_b.cpp#L12 line:main.go#L3-L5");
        add("bin/run:7:21 Makefile:2 .ci/x.yml:1", "line:bin/run#L7 line:Makefile#L2 line:.ci/x.yml#L1");
        add("at 12:30, example.org:8080, 10.0.0.1:80, v1.2:3, http://h/a.c:1", "");
        add("in 1a2b3c4d.", "commit:1a2b3c4d");
        add("defaced 12345678 1a2b3c 123e4567-e89b 1a2b3c4d.png #1a2b3c4d", "");
        add("#7 and acme/my.lib#12", "https://h/sub/o/r/issues/7 https://h/sub/acme/my.lib/issues/12");
    }

    void referencesInText()
    {
        QFETCH(QString, text);
        QStringList links;
        for (const Reference &reference : findReferences(text, m_topic.ref.repo.webUrl()))
            links.append(reference.url.toString());
        QTEST(links.join(' '), "links");
    }

    void onlyThisRepositorysLinksLeadIntoTheCode()
    {
        const QUrl repository = m_topic.ref.repo.webUrl();
        const LineRange lines{"a b/c.md", Side::New, 3, 4};
        const QUrl link = Capabilities().permalink(m_topic.ref.repo, m_commit, lines);
        QCOMPARE(readCodeLink(link, repository)->lines, lines);
        QCOMPARE(readCodeLink(QUrl("https://h/sub/o/r/commit/1a2b3c4d"), repository)->commit, "1a2b3c4d");
        QVERIFY(!readCodeLink(QUrl(link.toString().replace("/r/", "/rr/")), repository));
        QVERIFY(!readCodeLink(QUrl(link.toString().replace("//h/", "//g/")), repository));
    }

    void formattingAlone_data()
    {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("after");
        QTest::addColumn<bool>("isOnlyFormatting");
        const auto add = [](const char *name, const char *path, const char *before, const char *after, bool isIt) {
            QTest::newRow(name) << path << before << after << isIt;
        };
        add("wrapped", "a.cpp", "if (a&&b) { f(x,y); }", "if (a && b)\n{\n    f(x,\n      y);\n}", true);
        add("wrapped call", "a.py", "x = f(a, b)", "x = f(\n    a,\n    b\n)\n", true);
        add("chain", "a.ts", "a.b().c();", "a\n  .b()\n  .c();", true);
        add("indent in Python", "a.py", "if a:\n    b()\nc()", "if a:\n    b()\n    c()", false);
        add("in a string", "a.c", "f(\"a b\");", "f(\"a  b\");", false);
        add("joined words", "a.c", "int a;", "inta;", false);
        add("joined operators", "a.c", "a = b + +c;", "a = b ++c;", false);
        add("into a comment", "a.c", "// note\nrun();", "// note run();", false);
        add("after return", "a.js", "return a;", "return\na;", false);
        add("macro", "a.c", "#define F(x) x", "#define F (x) x", false);
        add("template string", "a.js", "s = `\na\n`;", "s = `\n a\n`;", false);
        add("regular expression", "a.js", "f(/a +b/);", "f(/a+b/);", false);
        add("deep in a docstring", "a.py", "s = '''\n1\n2\n3\n4\nx=y\n5\n6\n7\n8\n'''",
            "s = '''\n1\n2\n3\n4\nx = y\n5\n6\n7\n8\n'''", false);
        add("shell", "a.sh", "a=b", "a = b", false);
    }

    void formattingAlone()
    {
        QFETCH(QString, path);
        QFETCH(QString, before);
        QFETCH(QString, after);
        const Diff diff = diffBetween({{path, before + '\n'}}, {{path, after + '\n'}});
        QTEST(proofdeck::isOnlyFormatting(*diff.files().first(), after.toUtf8() + '\n'), "isOnlyFormatting");
    }

    void changedWordsAreMarkedInTextWithoutSpaces()
    {
        QCOMPARE(diffWords(u"設定ファイルを読み込みます", u"設定ファイルを書き込みます").added,
                 (QList{TextRange{7, 2}}));
        QCOMPARE(diffWords(u"打开配置文件失败", u"打开日志文件失败").removed, (QList{TextRange{2, 2}}));
    }

    void aListingKnowsItsChangedLinesAndTheirPlaceOnTheOtherSide()
    {
        const QString after = numberedLines(1, 40).replace("line 10\n", "ten\nten and a half\n");
        const FilePtr change = diffBetween({{"a", numberedLines(1, 40)}}, {{"a", after}}).files().first();
        const FilePtr listing = listingOf("a", Side::New, after.toUtf8(), change, {});
        QCOMPARE(changedLines(*listing), "a +ten +ten and a half");
        QCOMPARE(listing->text(listing->indexOf(Side::New, 41)), "line 40");
        QCOMPARE(lineOnOtherSide(*change, Side::New, 2), 2);
        QCOMPARE(lineOnOtherSide(*change, Side::New, 41), 40);
        QCOMPARE(lineOnOtherSide(*change, Side::Old, 11), 12);

        const FilePtr rewritten =
            diffBetween({{"a", "same\n1\n2\n3\nend\n"}}, {{"a", "same\nx\ny\nend\n"}}).files().first();
        QCOMPARE(lineOnOtherSide(*rewritten, Side::New, 2), 2);
        QCOMPARE(lineOnOtherSide(*rewritten, Side::Old, 3), 3);
        QCOMPARE(lineOnOtherSide(*rewritten, Side::Old, 4), 3);

        const FilePtr around = must(expandContext(*change, after.toUtf8(), {}, {{"a", Side::Old, 30, 30}}));
        QCOMPARE(around->hunks.back().header(), "@@ -27,7 +28,7 @@");
        QVERIFY(!around->takesComment(Side::Old, 30, 30));
    }

    void anOrderKeepsContextAndPinsWithTheirFiles()
    {
        const QString after = numberedLines(1, 41);
        const Diff diff = diffBetween({{"a", numberedLines(1, 40)}, {"b", "1\n"}}, {{"a", after}, {"b", "2\n"}});
        DiffRowModel model;
        const QAbstractItemModelTester tester(&model);
        model.setDiff(diff, true);
        const FilePtr expanded = must(expandContext(*diff.files().first(), after.toUtf8(), {{0, 0, 20}}));
        model.replaceFile(0, expanded);
        model.appendUnchangedFile("c");
        const EntryId thread{EntryId::Kind::Thread, 1};
        model.setPins({{thread, {{"b", Side::New, 1, 1}, Placement::Fit::InHunk}}});

        model.setOrder({"b", "a"});
        QCOMPARE(pathsOf(model.diff().files()), (QStringList{"b", "a", "c"}));
        QCOMPARE(model.diff().files()[1], expanded);
        QCOMPARE(model.givenFile(1), diff.files().first());
        QCOMPARE(model.fileOfCard(thread), 0);
        QCOMPARE(model.givenDiff().files(), diff.files());
        model.setOrder({});
        QCOMPARE(pathsOf(model.diff().files()), (QStringList{"a", "b", "c"}));
    }
};

PROOFDECK_TEST(TestBeyondHunks)
#include "tst_beyondhunks.moc"
