#include "app/store/deliverystore.h"
#include "app/store/draftstore.h"
#include "app/store/jobstore.h"
#include "app/store/progressstore.h"
#include "app/store/runstore.h"
#include "app/store/schema.h"
#include "app/store/statestore.h"
#include "tests/support/testing.h"

using namespace proofdeck;

class TestStore : public QObject
{
    Q_OBJECT

    const TopicRef m_topic{{QUrl("https://h"), "Acme", "parser"}, 7};
    const LineAnchor m_anchor{"abc", {"dir/ü'.c", Side::Old, 3, 4}, {"", "a\r", "b"}};
    std::unique_ptr<QTemporaryDir> m_folder;

    /// Each is a connection of its own, as another program's would be.
    [[nodiscard]] DatabasePtr database() const { return must(Database::open(m_folder->path())); }
    [[nodiscard]] DraftStore drafts() const { return {database(), m_topic}; }

private slots:
    void init() { m_folder = std::make_unique<QTemporaryDir>(); }

    void aDraftComesBackWhole()
    {
        const QString text = QString("'); DROP TABLE draft_text; -- 😀\u00A0") + QChar(0) + "end";
        const qint64 id = must(drafts().addComment(m_anchor, {}));
        must(drafts().setText({TextSlot::Kind::DraftComment, id}, text));
        must(drafts().setText({TextSlot::Kind::Reply, 9}, {}));
        must(drafts().setVerdict(Verdict::RequestChanges));

        const ReviewDraft draft = must(DraftStore(database(), {{QUrl("https://h"), "acme", "PARSER"}, 7}).load());
        QCOMPARE(draft.writtenComments(), QList({DraftComment{id, m_anchor, text}}));
        QVERIFY(draft.texts.contains({TextSlot::Kind::Reply, 9}));
        QCOMPARE(draft.verdict, Verdict::RequestChanges);
        QCOMPARE(must(DraftStore(database(), {m_topic.repo, 8}).load()), ReviewDraft());
    }

    void whatChangedSinceSendingStays()
    {
        must(drafts().addComment(m_anchor, "sent"));
        const qint64 edited = must(drafts().addComment(m_anchor, "sent too"));
        must(drafts().setText(summarySlot, "summary"));
        const ReviewDraft sent = must(drafts().load());
        must(drafts().setText({TextSlot::Kind::DraftComment, edited}, "and more"));
        const qint64 later = must(drafts().addComment(m_anchor, "later"));

        must(drafts().removeSent(sent));
        const ReviewDraft left = must(drafts().load());
        QCOMPARE(left.writtenComments(),
                 QList({DraftComment{edited, m_anchor, "and more"}, DraftComment{later, m_anchor, "later"}}));
        QVERIFY(!left.texts.contains(summarySlot));
    }

    void textOnACommentDiscardedElsewhereIsKept()
    {
        const qint64 id = must(drafts().addComment(m_anchor, {}));
        must(drafts().discardReview());
        must(drafts().setText({TextSlot::Kind::DraftComment, id}, "typed after"));
        must(drafts().finishComment(id, "typed after"));
        QCOMPARE(must(drafts().load()).texts.value(conversationSlot), "typed after");
    }

    void aDeliveryComesBackWhole()
    {
        const OutgoingReview review{Verdict::Approve, "body", "head", {{m_anchor.range, "text"}}};
        const ReviewDraft source{{{4, {}, "text"}}, {{summarySlot, "body"}}};
        must(DeliveryStore(database(), m_topic)
                 .add({0, review, source, "print", "bob", {1}, {2, 5'000'000'000}, true, 8, true}));
        const Delivery loaded = must(DeliveryStore(database(), m_topic).load()).first();
        QCOMPARE(std::get<OutgoingReview>(loaded.payload), review);
        QCOMPARE(loaded.source, source);
        QCOMPARE(loaded.knownComments, QList<qint64>({2, 5'000'000'000}));
        QVERIFY(loaded.hadPendingReview && loaded.postId == 8 && loaded.hasArrived && !loaded.isClearedUp);
    }

    void aStoreOfFormat1OpensWhole()
    {
        QVERIFY(QFile::copy(QFINDTESTDATA("format1.sqlite"), m_folder->filePath("store.sqlite")));
        const DatabasePtr migrated = database();
        QCOMPARE(must(migrated->select("PRAGMA user_version")).first().first().toInt(), std::ssize(schemaSteps));
        const Account account = must(AccountStore(migrated).load()).first();
        QCOMPARE(account.login, "robin");
        const TopicRef topic{{account.server, "acme", "parser"}, 2};
        const ReviewDraft draft = must(DraftStore(migrated, topic).load());
        QCOMPARE(draft.comments.size(), 1);
        QCOMPARE(draft.comments[0].body, "Kept across versions ✓");
        QCOMPARE(draft.comments[0].anchor.range, (LineRange{"core/config.cpp", Side::New, 7, 8}));
        QCOMPARE(draft.comments[0].agent, "");
        QCOMPARE(must(RunStore(migrated).list({})).size(), 0);
    }

    void aStoreOfALaterFormatOpensWhole_data()
    {
        QTest::addColumn<QString>("original");
        QTest::newRow("format2.sqlite") << "none";
        QTest::newRow("format3.sqlite") << "Before the edit";
    }

    void aStoreOfALaterFormatOpensWhole()
    {
        QFETCH(QString, original);
        QVERIFY(QFile::copy(QFINDTESTDATA(QTest::currentDataTag()), m_folder->filePath("store.sqlite")));
        const DatabasePtr opened = database();
        const Account agent = must(AccountStore(opened, Role::Agent).load()).first();
        QCOMPARE(agent.login, "omp-deck");
        QCOMPARE(must(AccountStore(opened).load()).first().login, "robin");
        QCOMPARE(StateStore(opened).value("tabs")[0]["title"], "Add a config loader");

        const TopicRef topic{{agent.server, "acme", "parser"}, 2};
        const ReviewDraft draft = must(DraftStore(opened, topic).load());
        QCOMPARE(draft.comments.value(0).body, "Is this checked anywhere?");
        QCOMPARE(draft.comments.value(0).anchor.range, (LineRange{"core/config.cpp", Side::New, 6, 6}));
        QCOMPARE(draft.texts.value(conversationSlot), "An unsent note ✓");
        QCOMPARE(draft.texts.value(summarySlot), "Two questions.");
        QCOMPARE(draft.verdict, Verdict::RequestChanges);
        QCOMPARE(must(DraftStore(opened, topic).originalOf({TextSlot::Kind::Edit, 0}, "none")), original);

        const ProgressStore progress(opened, topic);
        QCOMPARE(must(progress.viewedFiles()).keys(), QStringList{"core/config.cpp"});
        QCOMPARE(must(progress.readComments()).size(), 12);

        const Run run = must(RunStore(opened).load(1));
        QCOMPARE(run.state, Run::State::Waiting);
        QCOMPARE(run.proposals.value(1).body, "The README now says that a missing config file is an error.");
        QCOMPARE(run.transcript.entries().size(), 10);
        QVERIFY(run.patch.endsWith("+A missing config file is an error.\n"));
        QCOMPARE(must(RunStore(opened).session("/data/work/c68672d20b08/worktree", "demo-script")), "2d75e81929217813");

        const QList<Job> jobs = must(JobStore(opened).open());
        QCOMPARE(jobs.size(), 4);
        QCOMPARE(jobs[0].wake.companions.size(), 2);
        QCOMPARE(jobs[2].wake.request.body, "Good. A typo in `--config` should be loud.");
    }

    void aNewerOrDamagedStoreIsRefusedAndLeftAlone()
    {
        must(database()->run("PRAGMA user_version = 99"));
        VERIFY_CONTAINS(errorText(Database::open(m_folder->path())), "newer Proofdeck");

        const QByteArray damaged(5000, 'x');
        QFile file(m_folder->filePath("store.sqlite"));
        writeFile(file.fileName(), damaged);
        VERIFY_CONTAINS(errorText(Database::open(m_folder->path())), "not a database");
        QVERIFY(file.open(QIODevice::ReadOnly));
        QCOMPARE(file.readAll(), damaged);
    }
};

PROOFDECK_TEST(TestStore)
#include "tst_store.moc"
