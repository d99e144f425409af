#pragma once

#include "app/store/accountstore.h"
#include "app/store/folders.h"

#include <QCoro/QCoroTask>

/// Keeps an account's token where `Account::tokenPlace` says: in the system's keychain, or in a file that only its
/// owner can read.
namespace proofdeck::tokenvault {

/// Fails as `NoKeychain` when the place is the keychain and there is none.
QCoro::Task<Result<>> write(Folders folders, Account account, QString token);
QCoro::Task<Result<QString>> read(Folders folders, Account account);
QCoro::Task<Result<>> erase(Folders folders, Account account);

/// Where an account's token goes without a keychain.
[[nodiscard]] QString filePath(const Folders &folders, const Account &account);

} // namespace proofdeck::tokenvault
