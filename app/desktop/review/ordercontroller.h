#pragma once

#include "app/code/codestore.h"
#include "app/desktop/review/reviewloader.h"
#include "app/system/latesttask.h"
#include "views/diff/filespane.h"

namespace proofdeck {

/// Works out the reading order, and which files are generated. It begins with the diff alone, and does better once
/// `.gitattributes` is at hand. The files of a reader who has begun stay where they are.
class OrderController : public QObject
{
    Q_OBJECT

public:
    OrderController(ReviewDocument &document, const ReviewLoader &loader, FilesPane &files);

    [[nodiscard]] bool isLoading() const
    {
        return m_planning.isRunning() || m_readingMarks.isRunning() || m_delay.isActive();
    }
    /// The clone has the snapshot's head, and so all of its `.gitattributes` files.
    void useClone(const Clone &clone);

signals:
    void failed(const proofdeck::Error &error);

private:
    void useKeptPlan(const Topic &topic);
    void followSnapshot();
    void readMarks(const std::function<Task<GeneratedMarks>(const LifetimePtr &)> &read);
    void plan();
    void apply(const ReadingPlan &plan);
    void noteProgress();

    ReviewDocument &m_document;
    FilesPane &m_files;
    GeneratedMarks m_marks;
    /// The diff that was planned for last.
    QList<FilePtr> m_planned;
    /// For that diff, once it has been worked out here.
    std::optional<ReadingPlan> m_made;
    /// Of the last snapshot.
    std::optional<Revision> m_revision;
    /// The plan is one from an earlier visit.
    bool m_isKept = false;
    bool m_hasBegun = false;
    bool m_hasWarned = false;
    LatestTask m_planning;
    LatestTask m_readingMarks;
    /// While a diff streams in, it is planned when it pauses. The longer it is, the longer that pause must be.
    QTimer m_delay;
};

} // namespace proofdeck
