#include "app/store/tokenvault.h"

#include "models/domain/target.h"

#include <QCoro/QCoroSignal>
#include <QFile>
#include <qt6keychain/keychain.h>

namespace proofdeck::tokenvault {

namespace {

template<typename KeychainJob>
using JobPtr = std::unique_ptr<KeychainJob, QScopedPointerDeleteLater>;

template<typename KeychainJob>
JobPtr<KeychainJob> makeJob(const Account &account)
{
    JobPtr<KeychainJob> job(new KeychainJob(u"Proofdeck"_s));
    job->setAutoDelete(false);
    job->setKey(account.key());
    return job;
}

QCoro::Task<Result<>> runJob(QKeychain::Job *job)
{
    job->start();
    co_await qCoro(job, &QKeychain::Job::finished);
    switch (job->error()) {
    case QKeychain::NoError:
    case QKeychain::EntryNotFound:
        co_return Result<>();
    case QKeychain::AccessDenied:
    case QKeychain::AccessDeniedByUser:
        co_return failure(Error::Kind::Storage, Tr::tr("The keychain denied access."),
                          Tr::tr("Unlock it and try again."));
    default:
        // Without a Secret Service the library reports "Unknown error".
        co_return failure(Error::Kind::NoKeychain, Tr::tr("No keychain is running on this system."));
    }
}

} // namespace

QString filePath(const Folders &folders, const Account &account)
{
    return folders.data + "/tokens/"_L1 + QString::fromLatin1(QUrl::toPercentEncoding(account.key()));
}

QCoro::Task<Result<>> write(Folders folders, Account account, QString token)
{
    if (account.tokenPlace == TokenPlace::Gh)
        co_return Result<>();
    if (account.tokenPlace == TokenPlace::File)
        co_return savePrivateFile(filePath(folders, account), token.toUtf8());
    const auto job = makeJob<QKeychain::WritePasswordJob>(account);
    job->setTextData(token);
    co_return co_await runJob(job.get());
}

QCoro::Task<Result<QString>> read(Folders folders, Account account)
{
    QString token;
    QString cause;
    if (account.tokenPlace == TokenPlace::File) {
        QFile file(filePath(folders, account));
        if (file.open(QIODevice::ReadOnly))
            token = QString::fromUtf8(file.readAll()).trimmed();
        else
            cause = u' ' + file.errorString() + u'.';
    } else {
        const auto job = makeJob<QKeychain::ReadPasswordJob>(account);
        if (const auto done = co_await runJob(job.get()); !done)
            cause = u' ' + done.error().text();
        token = job->textData();
    }
    if (token.isEmpty())
        co_return failure(Error::Kind::SignInNeeded,
                          Tr::tr("Your token for %1 cannot be read.").arg(serverName(account.server)) + cause,
                          Tr::tr("Sign in again."));
    co_return token;
}

QCoro::Task<Result<>> erase(Folders folders, Account account)
{
    if (account.tokenPlace == TokenPlace::Keychain) {
        const auto job = makeJob<QKeychain::DeletePasswordJob>(account);
        co_return co_await runJob(job.get());
    }
    QFile file(filePath(folders, account));
    if (file.exists() && !file.remove())
        co_return failure(Error::Kind::Storage,
                          Tr::tr("Cannot delete %1: %2.").arg(file.fileName(), file.errorString()));
    co_return Result<>();
}

} // namespace proofdeck::tokenvault
