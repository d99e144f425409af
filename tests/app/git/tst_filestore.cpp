#include "app/git/filestore.h"
#include "tests/support/gitrepo.h"
#include "tests/support/testing.h"

using namespace proofdeck;

/// On a clone that real git made.
class TestFileStore : public QObject
{
    Q_OBJECT

    const QString m_oddName = "dir/a b:ü.txt";
    const QByteArray m_binary{"\0\n\xff missing\n", 12};
    GitRepo m_repo;
    QTemporaryDir m_data;
    QString m_first;
    QString m_second;
    std::optional<Clone> m_clone;
    QStringList m_asked;

    QString commit()
    {
        m_repo.commit();
        return m_repo.git({"rev-parse", "HEAD"}).trimmed();
    }

    /// Its origin has every file but "gone", and notes what it is asked for.
    FileStore storeOn(const std::optional<Clone> &clone)
    {
        const auto origin = [this](const QString & /*commit*/, const QString &path) {
            m_asked.append(path);
            if (path == "gone")
                return readyTask<QByteArray>(failure(Error::Kind::NotFound, "No such file."));
            return readyTask<QByteArray>("origin's " + path.toUtf8());
        };
        return FileStore(origin, [clone] { return clone; });
    }

private slots:
    void initTestCase()
    {
        m_repo.write("a.txt", "one\n");
        m_first = commit();
        m_repo.write("a.txt", "two");
        m_repo.write("empty", "");
        m_repo.write("binary", m_binary);
        m_repo.write(m_oddName, "odd\n");
        m_repo.write("large", QByteArray((8 << 20) + 1, 'x'));
        m_second = commit();
        m_clone = must(await(openClone(std::make_shared<Lifetime>(), m_data.path(), {{}, "a", "b"})));
        must(await(fetchRef(*m_clone, {QUrl::fromLocalFile(m_repo.path())}, "HEAD")));
    }

    void init() { m_asked.clear(); }

    void filesAskedForTogetherEachGetTheirOwnBytes()
    {
        const FileStore store = storeOn(m_clone);
        auto older = store.read(m_first, "a.txt");
        auto absent = store.read(m_first, "binary");
        auto binary = store.read(m_second, "binary");
        auto empty = store.read(m_second, "empty");
        auto odd = store.read(m_second, m_oddName);
        QCOMPARE(must(await(store.read(m_second, "a.txt"))), "two");
        QCOMPARE(must(await(std::move(older))), "one\n");
        QCOMPARE(must(await(std::move(absent))), "origin's binary");
        QCOMPARE(must(await(std::move(binary))), m_binary);
        QCOMPARE(must(await(std::move(empty))), "");
        QCOMPARE(must(await(std::move(odd))), "odd\n");
        QCOMPARE(m_asked, QStringList{"binary"});
    }

    void whatTheCloneCannotGiveComesFromTheOrigin_data()
    {
        QTest::addColumn<QString>("commit");
        QTest::addColumn<QString>("path");
        QTest::newRow("a commit that was not fetched") << QString(40, '1') << "a.txt";
        QTest::newRow("a folder") << m_second << "dir";
        QTest::newRow("a large file") << m_second << "large";
        QTest::newRow("a name with a line break") << m_second << "a.txt\n" + m_second + ":empty";
    }

    void whatTheCloneCannotGiveComesFromTheOrigin()
    {
        QFETCH(QString, commit);
        QFETCH(QString, path);
        QCOMPARE(must(await(storeOn(m_clone).read(commit, path))), "origin's " + path.toUtf8());
    }

    void aBrokenCloneCostsNothing()
    {
        const QTemporaryDir noRepository;
        const FileStore store = storeOn(Clone{std::make_shared<Lifetime>(), noRepository.path()});
        QCOMPARE(must(await(store.read(m_second, "a.txt"))), "origin's a.txt");
    }

    void aFileIsFetchedOnceAndAFailureAgain()
    {
        const FileStore store = storeOn(std::nullopt);
        for (int round = 0; round < 2; ++round) {
            QCOMPARE(must(await(FileStore(store).read(m_first, "a.txt"))), "origin's a.txt");
            QCOMPARE(await(store.read(m_first, "gone")).error().kind, Error::Kind::NotFound);
        }
        QCOMPARE(m_asked, (QStringList{"a.txt", "gone", "gone"}));
    }
};

PROOFDECK_TEST(TestFileStore)
#include "tst_filestore.moc"
