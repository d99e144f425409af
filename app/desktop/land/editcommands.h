#pragma once

#include "app/desktop/review/reviewpage.h"
#include "app/review/load/forgereader.h"
#include "models/domain/merge.h"

namespace proofdeck {

/// The commands that change a pull request itself: its words, its people, its state and its branch.
class EditCommands : public QObject
{
    Q_OBJECT

public:
    explicit EditCommands(ReviewPage &page);
    ~EditCommands() override { m_reader.cancel(); }

    [[nodiscard]] const QList<QAction *> &actions() const { return m_actions; }
    [[nodiscard]] bool isSending() const { return m_sending > 0; }
    /// Names the actions for the pull request's state.
    void showTopic(const Topic &topic);
    void setUpToDate(bool isUpToDate) { m_isUpToDate = isUpToDate; }

signals:
    void edited();

private:
    /// Runs `run` if the pull request can be changed now, and else says why not.
    QAction *addCommand(const QString &text, const QList<QKeySequence> &keys,
                        const std::function<void(const Topic &)> &run);
    void askForTitle(const Topic &topic, const QString &title, const QString &problem = {});
    void pickPerson(const Topic &topic, bool isReviewer);
    void applySuggestions(std::optional<qint64> commentId);
    void update(const Topic &topic);
    void edit(const Topic &seen, const PullEdit &edit, const std::function<void(const Error &)> &failed = {});
    void showNewHead(const QString &message);
    template<typename T>
    void send(Task<T> change, const std::function<void(const Result<T> &)> &done);

    ReviewPage &m_page;
    ReviewDocument &m_document;
    ForgeReader m_reader;
    QList<QAction *> m_actions;
    QAction *m_draft = nullptr;
    QAction *m_close = nullptr;
    int m_sending = 0;
    /// The branch is known to have all of its base.
    bool m_isUpToDate = false;
};

} // namespace proofdeck
