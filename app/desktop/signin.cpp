#include "app/desktop/signin.h"

#include "app/review/accounts.h"
#include "views/review/signindialog.h"

#include <QDesktopServices>

namespace proofdeck {

namespace {

void showTokenGuide(const Services &services, SignInDialog *dialog)
{
    const auto server = parseServer(dialog->server());
    const auto forge = makeForge(services.network, server.value_or(QUrl()), {});
    const TokenGuide guide = forge ? (*forge)->tokenGuide() : TokenGuide();
    dialog->showGuide(server ? guide.page : QUrl(), guide.scopes);
}

void trySignIn(const Services &services, SignInDialog *dialog)
{
    const auto server = parseServer(dialog->server());
    if (!server) {
        dialog->banner().showMessage(Banner::Tone::Danger, server.error().text());
        return;
    }
    const TokenPlace place = dialog->agreesToFile() ? TokenPlace::File : TokenPlace::Keychain;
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
    QObject::connect(dialog, &SignInDialog::serverEdited, dialog, [=] { showTokenGuide(services, dialog); });
    QObject::connect(dialog, &SignInDialog::signInRequested, dialog, [=] { trySignIn(services, dialog); });
    QObject::connect(dialog, &SignInDialog::linkActivated, dialog, &QDesktopServices::openUrl);
    QObject::connect(dialog, &QDialog::accepted, parent, signedIn);
    dialog->open();
}

} // namespace proofdeck
