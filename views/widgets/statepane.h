#pragma once

#include "models/domain/result.h"
#include "views/widgets/widgets.h"

namespace proofdeck {

/// Stands in for a pane that is loading, empty or failed.
class StatePane : public QWidget
{
    Q_OBJECT

public:
    StatePane();

    void showNote(const QString &iconName, const QString &title, const QString &detail = {});
    /// The same, with the button for signing in.
    void showInvitation(const QString &title, const QString &detail);
    /// Offers to sign in where that could help, and always to try again.
    void showError(const QString &title, const Error &error);

    [[nodiscard]] QString text() const { return m_title->text() + u'\n' + m_detail->text(); }

signals:
    void retryRequested();
    void signInRequested();

private:
    IconLabel *m_icon = new IconLabel(32);
    QLabel *m_title = wrappingLabel();
    QLabel *m_detail = wrappingLabel({}, "muted");
    QPushButton *m_signIn;
    QPushButton *m_retry;
};

} // namespace proofdeck
