#pragma once

#include "views/common/banner.h"

#include <QLineEdit>
#include <QScrollArea>

namespace proofdeck {

/// Where a link is pasted, with what was opened lately and who is signed in.
class StartPage : public QScrollArea
{
    Q_OBJECT

public:
    struct Recent
    {
        QString target;
        QString title;
        QString reference;
    };

    struct AccountRow
    {
        QString text;
        bool canSignOut = true;
    };

    StartPage();

    [[nodiscard]] Banner &banner() const { return *m_banner; }

    void setLinkText(const QString &text);
    void showRecent(const QList<Recent> &recent);
    void showAccounts(const QList<AccountRow> &accounts);

signals:
    void openRequested(const QString &target);
    void patchRequested();
    void signInRequested();
    /// By its place in `showAccounts`.
    void signOutRequested(int account);

private:
    QLineEdit *m_link = new QLineEdit;
    Banner *m_banner = new Banner;
    QVBoxLayout *m_recent = column(nullptr, {}, 2);
    QVBoxLayout *m_accounts = column(nullptr, {}, 2);
};

} // namespace proofdeck
