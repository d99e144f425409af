#pragma once

#include "views/shell/inboxlist.h"
#include "views/widgets/banner.h"
#include "views/widgets/statepane.h"

#include <QLineEdit>

namespace proofdeck {

/// One field that filters the inbox or takes a link, the inbox under it, and who is signed in.
class StartPage : public QWidget
{
    Q_OBJECT

public:
    struct AccountRow
    {
        QString text;
        bool canSignOut = true;
    };

    struct Listing
    {
        QList<InboxEntry> entries;
        /// Empty for the inbox.
        QString repository;
        bool isLoading = false;
    };

    StartPage();

    [[nodiscard]] Banner &banner() const { return *m_banner; }
    /// For what went wrong with a list.
    [[nodiscard]] Banner &problems() const { return *m_problems; }
    [[nodiscard]] const InboxEntry *currentEntry() const { return m_list->currentEntry(); }

    void setLinkText(const QString &text);
    void showListing(const Listing &listing);
    void showAccounts(const QList<AccountRow> &accounts);

signals:
    /// Return in the field. The text may be a link, a repository, or only a filter for the current entry.
    void entered(const QString &text);
    void openRequested(const QString &target);
    /// For a review in the outbox.
    void cancelRequested(const proofdeck::InboxEntry &entry);
    void inboxRequested();
    void folderRequested();
    void patchRequested();
    void signInRequested();
    /// By its place in `showAccounts`.
    void signOutRequested(int account);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void showEntries();

    QLabel *m_title = new ElidedLabel;
    QLabel *m_status = plainLabel({}, "muted");
    QPushButton *m_back;
    QLineEdit *m_field = new QLineEdit;
    Banner *m_banner = new Banner;
    Banner *m_problems = new Banner;
    InboxList *m_list = new InboxList;
    StatePane *m_empty = new StatePane;
    QVBoxLayout *m_accounts = column(nullptr);
    Listing m_listing;
    /// The arrows were used since the text changed, so Return means the entry and not the text.
    bool m_hasChosen = false;
};

} // namespace proofdeck
