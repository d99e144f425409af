#pragma once

#include "app/desktop/review/reviewloader.h"
#include "app/system/latesttask.h"

#include <QToolButton>

namespace proofdeck {

/// Fetches the two commits under review in the background, once the diff is on screen.
class CloneController : public QObject
{
    Q_OBJECT

public:
    CloneController(ReviewDocument &document, const ReviewLoader &loader);

    /// Shows how far a fetch is, or that it failed. Hidden otherwise.
    [[nodiscard]] QWidget *button() const { return m_button; }
    [[nodiscard]] bool isFetching() const { return m_fetch.isRunning(); }
    /// The commits under review are there.
    [[nodiscard]] bool isReady() const { return m_fetched == m_document.revision; }
    /// Of all files at the head. Empty until it is ready.
    [[nodiscard]] QStringList paths() const { return isReady() ? m_paths : QStringList(); }
    /// The repository, or why there is none.
    [[nodiscard]] Result<CodeStore> code();

signals:
    void ready(const proofdeck::Clone &clone);
    void progressed(const QString &text);
    void warned(const proofdeck::Error &error);

private:
    void fetch(bool wasAskedFor);
    void showProgress(int percent);
    void noteFetchEnded(bool hasSucceeded);
    void showOutcome();

    ReviewDocument &m_document;
    QToolButton *m_button = new QToolButton;
    LatestTask m_fetch;
    std::optional<Revision> m_wanted;
    std::optional<Revision> m_fetched;
    QStringList m_paths;
    std::optional<Error> m_error;
};

} // namespace proofdeck
