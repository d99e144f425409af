#include "app/system/diskcache.h"
#include "tests/support/testing.h"

#include <QDirIterator>

using namespace proofdeck;

class TestDiskCache : public QObject
{
    Q_OBJECT

    static QStringList filesUnder(const QTemporaryDir &folder)
    {
        QStringList files;
        for (QDirIterator found(folder.path(), QDir::Files, QDirIterator::Subdirectories); found.hasNext();)
            files.append(found.next());
        return files;
    }

private slots:
    void evictsWhatWasUsedLongestAgo()
    {
        const QTemporaryDir folder;
        const DiskCache cache = DiskCache(folder.path(), 3500).part("bob");
        const auto put = [&](const char *key) {
            cache.put(key, [] { return QByteArray(1000, 'x'); });
            cache.flush();
        };
        for (const char *key : {"first", "second", "third"}) {
            put(key);
            for (const QString &path : filesUnder(folder)) {
                QFile file(path);
                QVERIFY(file.open(QIODevice::ReadWrite));
                file.setFileTime(file.fileTime(QFile::FileModificationTime).addSecs(-60), QFile::FileModificationTime);
            }
        }
        QCOMPARE(cache.get("first"), QByteArray(1000, 'x'));
        put("fourth");
        QCOMPARE((QList{cache.has("first"), cache.has("second"), cache.has("third"), cache.has("fourth")}),
                 (QList{true, false, true, true}));
    }

    void aLateWriteDoesNotRefillAClearedPart()
    {
        const QTemporaryDir folder;
        const DiskCache all(folder.path(), 3500);
        const DiskCache early = all.part("bob");
        all.part("bob").clear();
        early.put("late", [] { return QByteArray("secret"); });
        all.part("bob").put("new", [] { return QByteArray("fine"); });
        all.flush();
        QCOMPARE((QList{early.has("late"), early.has("new")}), (QList{false, true}));
    }

    void damagedOrForeignEntriesAreAbsent()
    {
        const QTemporaryDir folder;
        const DiskCache cache = DiskCache(folder.path(), 3500).part("bob");
        cache.put("key", [] { return QByteArray("secret"); });
        cache.flush();
        QVERIFY(!cache.part("carol").get("key"));
        const QString path = filesUnder(folder).first();
        QCOMPARE(QFileInfo(QFileInfo(path).path()).permissions() & (QFile::ReadGroup | QFile::ReadOther),
                 QFile::Permissions());
        writeFile(path, readFile(path).chopped(1).toUtf8());
        QVERIFY(!cache.get("key"));
    }
};

PROOFDECK_TEST(TestDiskCache)
#include "tst_diskcache.moc"
