#include "app/store/deliverystore.h"
#include "app/store/draftstore.h"
#include "app/store/jobstore.h"
#include "app/store/mergestore.h"
#include "app/store/migration.h"
#include "app/store/outboxstore.h"
#include "app/store/progressstore.h"
#include "app/store/questionstore.h"
#include "app/store/roundstore.h"
#include "app/store/runstore.h"
#include "app/store/statestore.h"
#include "app/store/topicindex.h"
#include "models/domain/textmerge.h"
#include "tests/support/testing.h"

#include <QRandomGenerator>
#include <QSqlQuery>

#include <atomic>
#include <fcntl.h>
#include <sys/syscall.h>
#include <thread>
#include <unistd.h>

using namespace proofdeck;

namespace {
std::atomic<int> logSyncs = 0;
thread_local int syncsOfThisThread = 0;
} // namespace

/// Takes the place of the C library's, to see what reaches the disk.
extern "C" int fdatasync(int fildes)
{
    if (QFileInfo(QString("/proc/self/fd/%1").arg(fildes)).symLinkTarget().endsWith("-wal"))
        ++logSyncs;
    ++syncsOfThisThread;
    return static_cast<int>(syscall(SYS_fdatasync, fildes));
}

class TestStore : public QObject
{
    Q_OBJECT

    const TopicRef m_topic{{QUrl("https://h"), "Acme", "parser"}, 7};
    const LineAnchor m_anchor{"abc", {"dir/ü'.c", Side::Old, 3, 4}, {"", "a\r", "b"}};
    std::unique_ptr<QTemporaryDir> m_folder;

    /// Each is a connection of its own, as another program's would be.
    [[nodiscard]] DatabasePtr database() const { return must(Database::open(m_folder->path())); }
    [[nodiscard]] DraftStore drafts() const { return draftsOf(m_topic); }

    [[nodiscard]] DraftStore draftsOf(const TopicRef &ref, const QString &login = "robin") const
    {
        const DatabasePtr opened = database();
        return {opened, TopicIndex(opened).accountKey(ref, login)};
    }

    void learn(const TopicRef &asked, const RepoRef &current, qint64 repoId, qint64 created) const
    {
        Topic topic{.ref = asked, .created = QDateTime::fromSecsSinceEpoch(created)};
        topic.repoId = repoId;
        topic.currentRepo = current;
        must(TopicIndex(database()).learn(topic));
    }

    [[nodiscard]] QString summaryOf(const TopicRef &ref, const QString &login = "robin") const
    {
        return must(draftsOf(ref, login).load()).texts.value(summarySlot);
    }

private slots:
    void init() { m_folder = std::make_unique<QTemporaryDir>(); }

    void aDraftComesBackWhole()
    {
        const QString text = QString("'); DROP TABLE draft_text; -- 😀\u00A0") + QChar(0) + "end";
        const qint64 id = must(drafts().addComment(m_anchor, {}));
        must(drafts().setText({TextSlot::Kind::DraftComment, id}, text));
        must(drafts().setText({TextSlot::Kind::Reply, 9}, {}));
        must(drafts().setVerdict(Verdict::RequestChanges));

        const ReviewDraft draft = must(draftsOf({{QUrl("https://h"), "acme", "PARSER"}, 7}, "Robin").load());
        QCOMPARE(draft.writtenComments(), QList({DraftComment{id, m_anchor, text}}));
        QVERIFY(draft.texts.contains({TextSlot::Kind::Reply, 9}));
        QCOMPARE(draft.verdict, Verdict::RequestChanges);
        QCOMPARE(must(draftsOf({m_topic.repo, 8}).load()), ReviewDraft());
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

    void aKeystrokeReachesTheDiskWhileTheProgramRuns()
    {
        const DraftStore store = drafts();
        must(store.setText(summarySlot, "a"));
        for (const QString text : {"ab", "abc"}) {
            const int before = logSyncs;
            must(store.setText(summarySlot, text));
            EVENTUALLY(logSyncs > before);
        }
    }

    void aLongLogMovesIntoTheStoreWithoutAWriteWaitingForTheDisk()
    {
        const DraftStore store = drafts();
        must(store.setText(summarySlot, "a"));
        const int before = syncsOfThisThread;
        QVERIFY(before > 0);
        const QString text(2 * LogSyncer::longestLog, u'x');
        must(store.setText(conversationSlot, text));
        QCOMPARE(syncsOfThisThread, before);
        EVENTUALLY(QFileInfo(m_folder->filePath("store.sqlite")).size() > text.size());

        int key = 0;
        const auto logSizeAfterAKey = [&] {
            must(store.setText(summarySlot, QString::number(++key)));
            return QFileInfo(m_folder->filePath("store.sqlite-wal")).size();
        };
        EVENTUALLY(logSizeAfterAKey() <= LogSyncer::longestLog);
        QCOMPARE(must(drafts().load()).texts.value(conversationSlot), text);
    }

    void wipingWaitsForAnotherProgramsCheckpoint()
    {
        const DatabasePtr opened = database();
        QFile index(m_folder->filePath("store.sqlite-shm"));
        QVERIFY(index.open(QIODevice::ReadWrite | QIODevice::ExistingOnly));
        // The byte that SQLite's file format locks for a checkpoint.
        const auto setLock = [&](short type) {
            struct flock lock{.l_type = type, .l_whence = SEEK_SET, .l_start = 121, .l_len = 1};
            return fcntl(index.handle(), F_OFD_SETLK, &lock);
        };
        QCOMPARE(setLock(F_WRLCK), 0);
        QCOMPARE(must(opened->select("PRAGMA wal_checkpoint")).first().first().toInt(), 1);
        const std::jthread other([&] {
            QThread::msleep(300);
            setLock(F_UNLCK);
        });
        must(opened->wipeDeleted());
        QCOMPARE(QFileInfo(opened->logPath()).size(), 0);
    }

    void twoProgramsTypeIntoOneText()
    {
        must(drafts().setText(summarySlot, "b"));
        must(drafts().changeText(summarySlot, "b", "ab"));
        QCOMPARE(must(drafts().changeText(summarySlot, "b", "bc")), "abc");
        must(drafts().closeText(summarySlot, "ab"));
        QCOMPARE(summaryOf(m_topic), "abc");
    }

    void mergedEditsKeepWhatEitherTyped()
    {
        QRandomGenerator random(7);
        const QStringList letters{"a", "b", " ", "😀", "😁"};
        for (int round = 0; round < 2000; ++round) {
            QStringList base;
            for (int count = random.bounded(8); count > 0; --count)
                base.append(letters[random.bounded(letters.size())]);
            const auto edited = [&](const QString &typed) {
                const qsizetype at = random.bounded(base.size() + 1);
                return QString(base.first(at).join("") + typed + base.mid(at + random.bounded(3)).join(""));
            };
            const QString merged = mergeEdits(base.join(""), edited("<mine>"), edited("[theirs]"));
            QVERIFY2(merged.count("<mine>") == 1 && merged.count("[theirs]") == 1 && merged.isValidUtf16(),
                     qPrintable(merged));
        }
    }

    void aDraftBelongsToItsAccountAndNobodysIsAdopted()
    {
        must(draftsOf(m_topic, "maya").setText(summarySlot, "maya's"));
        must(drafts().setText(summarySlot, "robin's"));
        must(draftsOf(m_topic, {}).setText(summarySlot, "signed out"));
        must(draftsOf(m_topic, {}).addComment(m_anchor, "too"));

        QCOMPARE(summaryOf(m_topic), "robin's\n\nsigned out");
        QCOMPARE(must(drafts().load()).comments.size(), 1);
        QCOMPARE(summaryOf(m_topic, "maya"), "maya's");
        QCOMPARE(must(draftsOf(m_topic, {}).load()), ReviewDraft());
    }

    void aDraftFollowsItsRepositoryAndNotItsName()
    {
        const TopicRef renamed{{m_topic.repo.server, "other", "lexer"}, 7};
        learn(m_topic, m_topic.repo, 1, 100);
        must(drafts().setText(summarySlot, "first"));
        learn(renamed, renamed.repo, 1, 100);
        QCOMPARE(summaryOf(renamed), "first");
        QCOMPARE(summaryOf(m_topic), "first");
        QCOMPARE(must(TopicIndex(database()).topicsIn({"draft_text"})).first().ref.key(), renamed.key());

        // Another repository takes the old name.
        learn(m_topic, m_topic.repo, 2, 200);
        QCOMPARE(summaryOf(m_topic), "");
        QCOMPARE(summaryOf(renamed), "first");

        // The server is rebuilt from an export, with new ids.
        learn(renamed, renamed.repo, 3, 100);
        QCOMPARE(summaryOf(renamed), "first");
    }

    void aStoredValueThatMakesNoSenseIsAnError()
    {
        must(drafts().setVerdict(Verdict::Approve));
        must(database()->run("UPDATE draft_verdict SET verdict = 'VETO'"));
        VERIFY_CONTAINS(errorText(drafts().load()), "the verdict “VETO”");

        must(database()->run("INSERT INTO delivery (topic, record) VALUES (?, '{')", {m_topic.key()}));
        VERIFY_CONTAINS(errorText(DeliveryStore(database(), m_topic.key()).load()), "the record of post 1");
    }

    void aDeliveryComesBackWhole()
    {
        const OutgoingReview review{Verdict::Approve, "body", "head", {{m_anchor.range, "text"}}};
        const ReviewDraft source{{{4, {}, "text"}}, {{summarySlot, "body"}}};
        must(DeliveryStore(database(), m_topic.key())
                 .add({0, review, source, "print", "bob", {1}, {2, 5'000'000'000}, true, 8, true}));
        const Delivery loaded = must(DeliveryStore(database(), m_topic.key()).load()).first();
        QCOMPARE(std::get<OutgoingReview>(loaded.payload), review);
        QCOMPARE(loaded.source, source);
        QCOMPARE(loaded.knownComments, QList<qint64>({2, 5'000'000'000}));
        QVERIFY(loaded.hadPendingReview && loaded.postId == 8 && loaded.hasArrived && !loaded.isClearedUp);
    }

    void aStoreOfFormat1OpensWhole()
    {
        QVERIFY(QFile::copy(QFINDTESTDATA("format1.sqlite"), m_folder->filePath("store.sqlite")));
        const DatabasePtr migrated = database();
        QCOMPARE(must(migrated->select("PRAGMA user_version")).first().first().toInt(), currentStoreFormat());
        const Account account = must(AccountStore(migrated).load()).first();
        QCOMPARE(account.login, "robin");
        const TopicRef topic{{account.server, "acme", "parser"}, 2};
        const ReviewDraft draft = must(draftsOf(topic).load());
        QCOMPARE(draft.comments.size(), 1);
        QCOMPARE(draft.comments[0].body, "Kept across versions ✓");
        QCOMPARE(draft.comments[0].anchor.range, (LineRange{"core/config.cpp", Side::New, 7, 8}));
        QCOMPARE(draft.comments[0].agent, "");
        QCOMPARE(must(TopicIndex(migrated).topicsIn({"run"})).size(), 0);
    }

    void aStoreOfALaterFormatOpensWhole_data()
    {
        QTest::addColumn<QString>("original");
        QTest::newRow("format2.sqlite") << "none";
        QTest::newRow("format3.sqlite") << "Before the edit";
        QTest::newRow("format4.sqlite") << "Before the edit";
        QTest::newRow("format5.sqlite") << "Before the edit";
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
        QCOMPARE(must(draftsOf(topic, "maya").load()), ReviewDraft());
        const ReviewDraft draft = must(draftsOf(topic).load());
        QCOMPARE(draft.comments.value(0).body, "Is this checked anywhere?");
        QCOMPARE(draft.comments.value(0).anchor.range, (LineRange{"core/config.cpp", Side::New, 6, 6}));
        QCOMPARE(draft.texts.value(conversationSlot), "An unsent note ✓");
        QCOMPARE(draft.texts.value(summarySlot), "Two questions.");
        QCOMPARE(draft.verdict, Verdict::RequestChanges);
        QCOMPARE(must(draftsOf(topic).originalOf({TextSlot::Kind::Edit, 0}, "none")), original);

        const ProgressStore progress(opened, TopicIndex(opened).accountKey(topic, "robin"));
        QCOMPARE(must(progress.viewedFiles()).keys(), QStringList{"core/config.cpp"});
        QCOMPARE(must(progress.readComments()).size(), 12);

        const Run run = must(RunStore(opened).load(1));
        QCOMPARE(must(RunStore(opened).keyOf(1)), must(TopicIndex(opened).accountKey(topic, "robin")));
        QCOMPARE(run.state, Run::State::Waiting);
        QCOMPARE(run.proposals.value(1).body(), "The README now says that a missing config file is an error.");
        QCOMPARE(run.transcript.entries().size(), 10);
        QVERIFY(run.patch.endsWith("+A missing config file is an error.\n"));
        QCOMPARE(must(RunStore(opened).session("/data/work/c68672d20b08/worktree", "demo-script")), "2d75e81929217813");

        const QList<Job> jobs = must(JobStore(opened).open());
        QCOMPARE(jobs.size(), 4);
        QCOMPARE(jobs[0].wake.companions.size(), 2);
        QCOMPARE(jobs[2].wake.request.body, "Good. A typo in `--config` should be loud.");
    }

    void whatFormat4AddedOpensWhole()
    {
        QVERIFY(QFile::copy(QFINDTESTDATA("format4.sqlite"), m_folder->filePath("store.sqlite")));
        const DatabasePtr opened = database();
        const QUrl server = must(AccountStore(opened).load()).first().server;
        const auto key = TopicIndex(opened).accountKey({{server, "acme", "renamed"}, 2}, "robin");
        QCOMPARE(must(OutboxStore(opened, key).load()),
                 (QueuedReview{Verdict::RequestChanges, "print", {"base", "head"}}));
        QCOMPARE(must(DraftStore(opened, key).load()).texts.value(summarySlot), "Two questions.");
    }

    void whatFormat5AddedOpensWhole()
    {
        QVERIFY(QFile::copy(QFINDTESTDATA("format5.sqlite"), m_folder->filePath("store.sqlite")));
        const QString key = Checkout{"/home/robin/parser", "loader"}.key();
        const LineAnchor anchor{"head", {"a.txt", Side::New, 2, 2}, {"one", "two"}};
        const QList<Round> rounds = must(RoundStore(database(), key).load());
        QCOMPARE(rounds,
                 QList({Round{1,
                              1,
                              Verdict::RequestChanges,
                              "One thing.",
                              {"base", "head"},
                              QDateTime::fromString("2026-01-02T03:04:05Z", Qt::ISODate),
                              {{anchor, "Use digits."}}}}));
        QCOMPARE(must(QuestionStore(database(), key).load()), QList({Question{1, anchor, "Is it?"}}));
        QCOMPARE(must(DraftStore(database(), key).load()).texts.value({TextSlot::Kind::Question, 1}), "Why");

        const QUrl server = must(AccountStore(database()).load()).first().server;
        const auto topic = TopicIndex(database()).accountKey({{server, "acme", "parser"}, 2}, "robin");
        QCOMPARE(must(ProgressStore(database(), topic).doneThreads()), (QHash<qint64, QString>{{7, "answers"}}));
        QCOMPARE(must(MergeStore(database(), topic).load()),
                 (PlannedMerge{{MergeMethod::Squash, "head", "main", "Add a loader", true},
                               PlannedMerge::State::GivenUp,
                               rounds.first().created,
                               "There was a push."}));
    }

    void aDraftWithoutAStoredAccountIsMigratedToWhoeverOpensIt()
    {
        QVERIFY(QFile::copy(QFINDTESTDATA("format3.sqlite"), m_folder->filePath("store.sqlite")));
        QString server;
        {
            QSqlDatabase unmigrated = QSqlDatabase::addDatabase("QSQLITE", "unmigrated");
            unmigrated.setDatabaseName(m_folder->filePath("store.sqlite"));
            QVERIFY(unmigrated.open());
            QSqlQuery signOut("DELETE FROM account RETURNING server", unmigrated);
            while (signOut.next())
                server = signOut.value(0).toString();
        }
        QSqlDatabase::removeDatabase("unmigrated");
        QCOMPARE(summaryOf({{QUrl(server), "acme", "parser"}, 2}, "maya"), "Two questions.");
    }

    void anEditThatKeptNoOriginalTakesTheTextThatWasLastSeen()
    {
        QVERIFY(QFile::copy(QFINDTESTDATA("format3.sqlite"), m_folder->filePath("store.sqlite")));
        {
            QSqlDatabase unmigrated = QSqlDatabase::addDatabase("QSQLITE", "unmigrated");
            unmigrated.setDatabaseName(m_folder->filePath("store.sqlite"));
            QVERIFY(unmigrated.open());
            QVERIFY(
                QSqlQuery(unmigrated).exec("UPDATE draft_text SET slot_id = 22, original = NULL WHERE slot = 'edit'"));
        }
        QSqlDatabase::removeDatabase("unmigrated");
        const TopicRef topic{{must(AccountStore(database()).load()).first().server, "acme", "parser"}, 2};
        QCOMPARE(must(draftsOf(topic).originalOf({TextSlot::Kind::Edit, 22}, "none")),
                 "Good. A typo in `--config` should be loud.");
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
