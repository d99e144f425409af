#pragma once

#include "app/desktop/review/reviewdocument.h"
#include "app/store/progressstore.h"
#include "models/diff/viewedmark.h"

#include <QObject>
#include <QSet>

namespace proofdeck {

/// Keeps the files that the reader marked as viewed, and shows each mark for as long as it holds.
class ViewedController : public QObject
{
    Q_OBJECT

public:
    /// `store` must outlive it.
    ViewedController(ReviewDocument &document, const ProgressStore &store);

    /// Shows the stored marks. `seenHeads` are all heads of the pull request that were shown before.
    void load(const QStringList &seenHeads);
    /// By its index in the rows. The mark belongs to the file's whole change in the pull request.
    void toggle(int file);
    /// Fetches the files whose marks the snapshot's diff alone neither confirms nor ends.
    void noteSnapshot();
    [[nodiscard]] bool isLoading() const { return m_confirming > 0; }

signals:
    void failed(const proofdeck::Error &error);

private:
    [[nodiscard]] const FileDiff &wholeChangeOf(const FileDiff &shown) const;
    const FileDiff &wholeChangeOf(const FileDiff &&shown) const = delete;
    void confirm(const FilePtr &file, const ViewedMark &mark);
    void keep(const QString &key, const ViewedMark &mark);
    void show();

    ReviewDocument &m_document;
    const ProgressStore &m_store;
    QHash<QString, ViewedMark> m_marks;
    /// The marks that are being confirmed or were refuted, each with the head in question.
    QSet<std::pair<QString, QString>> m_examined;
    int m_confirming = 0;
};

} // namespace proofdeck
