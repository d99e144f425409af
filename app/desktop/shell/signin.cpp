#include "app/desktop/shell/signin.h"

#include "app/review/account/accounts.h"
#include "app/review/account/otherlogins.h"
#include "views/shell/signindialog.h"

#include <QDesktopServices>

namespace proofdeck {

namespace {

void showTokenGuide(const Services &services, SignInDialog *dialog)
{
    const auto server = parseServer(dialog->server());
    if (!server)
        return;
    whenDone(connectWith(services, *server, {}), dialog,
             [dialog, asked = dialog->server()](const Result<ForgePtr> &forge) {
                 const TokenGuide guide = forge ? (*forge)->accounts().tokenGuide() : TokenGuide();
                 if (dialog->server() == asked)
                     dialog->showGuide(guide.page, guide.place, guide.scopes);
             });
}

void trySignIn(const Services &services, SignInDialog *dialog, bool usesGh)
{
    const auto server = parseServer(dialog->server());
    if (!server) {
        dialog->banner().showMessage(Banner::Tone::Danger, server.error().text());
        return;
    }
    const TokenPlace place = usesGh ? TokenPlace::Gh : dialog->agreesToFile() ? TokenPlace::File : TokenPlace::Keychain;
    dialog->setBusy(true);
    whenDone(signIn(services, *server, dialog->token(), place), dialog, [=](const Result<Account> &account) {
        dialog->setBusy(false);
        if (account)
            dialog->accept();
        else if (account.error().kind != Error::Kind::NoKeychain)
            dialog->banner().showMessage(Banner::Tone::Danger, account.error().text());
        else
            dialog->offerFile(services.folders.data);
    });
}

} // namespace

void openSignIn(const Services &services, const QUrl &server, QWidget *parent, const std::function<void()> &signedIn)
{
    auto *dialog = new SignInDialog(server.toString(), parent);
    showTokenGuide(services, dialog);
    QObject::connect(dialog, &SignInDialog::serverEntered, dialog, [=] { showTokenGuide(services, dialog); });
    QObject::connect(dialog, &SignInDialog::signInRequested, dialog, [=] { trySignIn(services, dialog, false); });
    QObject::connect(dialog, &SignInDialog::linkActivated, dialog, &QDesktopServices::openUrl);
    QObject::connect(dialog, &QDialog::accepted, parent, signedIn);
    for (const OtherLogin &other : findOtherLogins()) {
        if (!server.isEmpty() && other.server != server)
            continue;
        const QString account = other.login.isEmpty() ? serverName(other.server)
                                                      : Tr::tr("%1 on %2").arg(other.login, serverName(other.server));
        dialog->offerLogin(Tr::tr("Continue as %1 (from %2)").arg(account, other.program), [=] {
            dialog->fillIn(other.server.toString(), other.token);
            trySignIn(services, dialog, other.token.isEmpty());
        });
    }
    dialog->open();
}

} // namespace proofdeck
