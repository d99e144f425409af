#include "models/items/commitmodel.h"
#include "models/items/conversationmodel.h"
#include "models/items/filetreemodel.h"
#include "tests/support/gitrepo.h"
#include "tests/support/testing.h"

#include <QAbstractItemModelTester>
#include <QSignalSpy>

using namespace proofdeck;

class TestListModels : public QObject
{
    Q_OBJECT

    static QString outline(const QAbstractItemModel &model, const QModelIndex &parent = {})
    {
        QStringList rows;
        for (int row = 0; row < model.rowCount(parent); ++row) {
            const QModelIndex index = model.index(row, 0, parent);
            rows.append(index.data().toString()
                        + (model.rowCount(index) > 0 ? '(' + outline(model, index) + ')' : QString()));
        }
        return rows.join(' ');
    }

    static Comment said(qint64 id, const char *body)
    {
        return {.id = id, .body = body, .created = QDateTime::fromSecsSinceEpoch(id / 10)};
    }

private slots:
    void loneFoldersShareARowAndFilesCarryBadges()
    {
        FileTreeModel model;
        const QAbstractItemModelTester tester(&model);
        model.setDiff(diffBetween(
            {},
            {{"README", "r\n"}, {"src/main/java/A", "a\nb\n"}, {"src/main/java/x/B", "c\n"}, {"src/test/C", "d\n"}}));
        QCOMPARE(outline(model), "README src(main/java(A x(B)) test(C))");

        const Placement inA{{"src/main/java/A", Side::New, 1, 1}};
        model.setPins({{{EntryId::Kind::Thread, 1}, inA, true},
                       {{EntryId::Kind::Thread, 2}, inA},
                       {{EntryId::Kind::Thread, 3}, inA},
                       {{EntryId::Kind::Draft, 1}, inA}});
        const QModelIndex file = model.indexOfFile(1);
        QCOMPARE(file.data(FileTreeModel::AdditionsRole), 2);
        QCOMPARE(file.data(FileTreeModel::OpenThreadsRole), 2);
        QCOMPARE(file.data(FileTreeModel::ResolvedThreadsRole), 1);
        QCOMPARE(file.data(FileTreeModel::DraftsRole), 1);
    }

    void theConversationIsInOrderAndNeverResets()
    {
        ConversationModel model;
        const QAbstractItemModelTester tester(&model);
        const QSignalSpy resets(&model, &QAbstractItemModel::modelReset);
        ReviewSnapshot snapshot{.topic = {.body = "opening"}};
        snapshot.discussion.comments = {said(10, "first"), said(40, "last")};
        snapshot.discussion.reviews = {{1, Verdict::Approve, said(22, "review")}, {2, Verdict::Comment, said(30, "")}};
        snapshot.discussion.inlineComments = {{said(21, "thread")}};
        snapshot.discussion.inlineComments[0].comment.reviewId = 1;
        snapshot.threads = {{.comments = {said(21, "thread")}}};
        model.setSnapshot(snapshot);
        QCOMPARE(outline(model), "opening first review thread last ");

        const QPersistentModelIndex review = model.index(2);
        snapshot.discussion.comments = {said(35, "new"), said(40, "edited")};
        snapshot.discussion.pending = PendingReview{3, "pending", {}};
        model.setSnapshot(snapshot);
        QCOMPARE(outline(model), "opening review thread new edited pending ");
        QCOMPARE(review.row(), 1);
        QCOMPARE(resets.count(), 0);
    }

    void commitsShowTheirSubjects()
    {
        CommitModel model;
        const QAbstractItemModelTester tester(&model);
        model.setCommits({{.id = "1", .message = "One\n\nWhy"}, {.id = "2", .message = "Two"}});
        QCOMPARE(outline(model), "One Two");
    }
};

PROOFDECK_TEST(TestListModels)
#include "tst_listmodels.moc"
