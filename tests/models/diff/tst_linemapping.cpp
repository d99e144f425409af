#include "models/diff/placement.h"
#include "tests/support/gitrepo.h"
#include "tests/support/testing.h"

#include <QRandomGenerator>

using namespace proofdeck;

/// Holds our line numbers to those of real git, on random edits.
class TestLineMapping : public QObject
{
    Q_OBJECT

    FileContents m_before;
    FileContents m_after;

    static QStringList randomlyEdited(QStringList lines, QRandomGenerator &random)
    {
        for (int edit = random.bounded(1, 9); edit > 0; --edit) {
            const qsizetype at = random.bounded(lines.size());
            lines.remove(at, std::min<qsizetype>(random.bounded(4), lines.size() - at));
            for (int added = random.bounded(4); added > 0; --added)
                lines.insert(at, QString("new %1.%2").arg(edit).arg(added));
        }
        return lines;
    }

    /// For each line that is still there, its number now by its number in the first commit.
    static QMap<int, int> blamedLines(const GitRepo &repo, const QString &path)
    {
        const QString first = repo.git({"rev-parse", "HEAD~"}).trimmed();
        QMap<int, int> numbers;
        for (const QString &line : QString(repo.git({"blame", "--porcelain", "--", path})).split('\n')) {
            if (line.startsWith(first))
                numbers.insert(line.section(' ', 1, 1).toInt(), line.section(' ', 2, 2).toInt());
        }
        return numbers;
    }

private slots:
    void initTestCase()
    {
        QRandomGenerator random(4);
        for (int file = 0; file < 100; ++file) {
            const QString path = QString("%1.txt").arg(file);
            m_before[path] = numberedLines(1, 60);
            m_after[path] = randomlyEdited(m_before[path].trimmed().split('\n'), random).join('\n') + '\n';
        }
    }

    void eachLineOfADiffIsTheFilesLineOfThatNumber()
    {
        const Diff diff = diffBetween(m_before, m_after);
        QVERIFY(diff.files().size() > 90);
        for (const FilePtr &file : diff.files()) {
            for (const Side side : {Side::Old, Side::New}) {
                const QStringList lines = (side == Side::Old ? m_before : m_after).value(file->path).split('\n');
                for (int index = 0; index < std::ssize(file->lines); ++index) {
                    if (const int number = file->lines[index].number(side))
                        QCOMPARE(file->text(index), lines.value(number - 1));
                }
            }
        }
    }

    void aCommentMovesWhereBlameSaysItsLineWent()
    {
        const GitRepo repo;
        for (const FileContents &files : {m_before, m_after}) {
            for (const auto &[path, content] : files.asKeyValueRange())
                repo.write(path, content.toUtf8());
            repo.commit();
        }
        for (const auto &[path, before] : m_before.asKeyValueRange()) {
            const QMap<int, int> blamed = blamedLines(repo, path);
            const LineTracker tracker(before.toUtf8(), m_after[path].toUtf8());
            const QStringList lines = before.trimmed().split('\n');
            for (int line = 1; line <= lines.size(); ++line) {
                const LineAnchor anchor{
                    "commit", {path, Side::New, line, line}, lines.first(line).mid(std::max(0, line - 4))};
                QCOMPARE(tracker.follow(anchor).value_or(0), blamed.value(line));
            }
        }
    }
};

PROOFDECK_TEST(TestLineMapping)
#include "tst_linemapping.moc"
