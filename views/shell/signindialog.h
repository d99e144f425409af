#pragma once

#include "views/widgets/banner.h"

#include <QDialog>
#include <QLineEdit>

namespace proofdeck {

class ChipRow;

/// Takes a server and a token, and tells where to get one.
class SignInDialog : public QDialog
{
    Q_OBJECT

public:
    SignInDialog(const QString &server, QWidget *parent);
    ~SignInDialog() override;

    [[nodiscard]] QString server() const { return m_server->text(); }
    [[nodiscard]] QString token() const { return m_token->text(); }
    [[nodiscard]] Banner &banner() const { return *m_banner; }

    /// Without a `page`, for as long as the server is not known.
    void showGuide(const QUrl &page = {}, const QString &place = {}, const QStringList &scopes = {});
    /// A button for the login of another program.
    void offerLogin(const QString &text, const std::function<void()> &chosen);
    void fillIn(const QString &server, const QString &token);
    void setBusy(bool busy);
    /// Turns the button into agreeing to that file, until a field is edited.
    void offerFile(const QString &path);
    [[nodiscard]] bool agreesToFile() const { return m_offersFile; }

signals:
    /// The person has finished typing it.
    void serverEntered();
    void signInRequested();
    void linkActivated(const QUrl &url);

private:
    QLineEdit *m_server = new QLineEdit;
    QLineEdit *m_token = new QLineEdit;
    QLabel *m_guide = wrappingLabel({}, "muted");
    ChipRow *m_scopes;
    QVBoxLayout *m_offers = column(nullptr, {}, 6);
    Banner *m_plainHttp = new Banner;
    Banner *m_banner = new Banner;
    QPushButton *m_signIn;
    bool m_offersFile = false;
};

} // namespace proofdeck
