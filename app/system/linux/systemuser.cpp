#include "app/system/systemuser.h"

#include <QFile>

#include <pwd.h>
#include <unistd.h>

namespace proofdeck {

SystemUser currentSystemUser()
{
    SystemUser user{.id = getuid(), .groupId = getgid()};
    if (const passwd *account = getpwuid(user.id))
        user.name = QFile::decodeName(account->pw_name);
    return user;
}

} // namespace proofdeck
