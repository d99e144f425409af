#pragma once

#include "views/widgets/pagecommands.h"

#include <QJsonObject>
#include <QUrl>
#include <QWidget>

namespace proofdeck {

/// What one tab shows.
class Page : public QWidget
{
    Q_OBJECT

public:
    /// What `resolveTarget` opens it from, and the same for every way to name it. Empty for the home page and the
    /// queue.
    [[nodiscard]] const QString &target() const { return m_target; }
    [[nodiscard]] const QString &reference() const { return m_reference; }
    /// Empty until it is known.
    [[nodiscard]] const QString &title() const { return m_title; }
    /// Its part of each menu.
    [[nodiscard]] const PageCommands &commands() const { return m_commands; }

    /// Called whenever its tab comes to the front or its window is activated.
    virtual void wake() = 0;
    /// False, with the reason shown, the first time that closing would lose text or hide the outcome of a post.
    [[nodiscard]] virtual bool agreesToClose() { return true; }
    /// The user signed in or out.
    virtual void accountsChanged() {}
    /// Another program has written to the store.
    virtual void storeChanged() {}

    /// Offers its files by name. False if it has none to offer.
    virtual bool pickFile() { return false; }
    /// Where the reader is, for after a restart.
    [[nodiscard]] virtual QJsonObject place() const { return m_keptPlace; }
    /// What `place` gave in an earlier run.
    void setKeptPlace(const QJsonObject &place) { m_keptPlace = place; }
    void setTitle(const QString &title);

signals:
    void titleChanged();
    /// For its tab. Null for none.
    void markChanged(const QIcon &mark);
    void linkActivated(const QUrl &url);
    /// For `MainWindow::open`.
    void openRequested(const QString &target);
    /// Its target has come to mean another review, as when a checkout changes its branch.
    void reopenRequested();
    void signInRequested(const QUrl &server);

protected:
    Page(QString target, QString reference);

    /// Its key works wherever the focus is, while this page is in front.
    QAction *addPageAction(const QString &text, const QList<QKeySequence> &keys, const std::function<void()> &run);
    void setCommands(PageCommands commands) { m_commands = std::move(commands); }

    /// Destroys the child widgets. For a destructor, since they use members that would otherwise go first.
    void destroyViews();

private:
    QString m_target;
    QString m_reference;
    QString m_title;
    PageCommands m_commands;
    QJsonObject m_keptPlace;
};

} // namespace proofdeck
