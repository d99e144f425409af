#pragma once

#include "app/desktop/code/clonecontroller.h"
#include "views/diff/diffview.h"

namespace proofdeck {

/// Finds the files that change only in their formatting. That takes each whole file, and so waits for the clone.
class FormattingController : public QObject
{
    Q_OBJECT

public:
    FormattingController(ReviewDocument &document, CloneController &clone, DiffView &view);

    [[nodiscard]] bool isLoading() const { return m_task.isRunning(); }

private:
    void examine();

    ReviewDocument &m_document;
    CloneController &m_clone;
    DiffView &m_view;
    LatestTask m_task;
    /// Those that the marks are for.
    QList<FilePtr> m_files;
};

} // namespace proofdeck
