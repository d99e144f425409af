#include "app/sandbox/bubblewrap.h"

#include "app/sandbox/logging.h"
#include "app/system/childprocess.h"
#include "app/system/systemuser.h"

#include <QDir>
#include <QSysInfo>

namespace proofdeck {

namespace {

/// Root appears as an ordinary user, since agents refuse to work as root.
QString idInside(uint own)
{
    constexpr uint ordinary = 1000;
    return QString::number(own == 0 ? ordinary : own);
}

} // namespace

QStringList bubblewrapCommand(const QList<Mount> &mounts)
{
    const SystemUser user = currentSystemUser();
    QStringList command{findProgram(u"bwrap"_s, QProcessEnvironment::systemEnvironment())};
    command += u"--unshare-all --unshare-user --cap-drop ALL --new-session --die-with-parent"_s.split(u' ');
    command += {u"--uid"_s, idInside(user.id), u"--gid"_s, idInside(user.groupId)};
    command += mountOptions(mounts);
    command += u"--proc /proc --dev /dev"_s.split(u' ');
    return command;
}

QMap<QString, QString> identityFiles()
{
    const SystemUser user = currentSystemUser();
    const QString name = user.name.isEmpty() ? u"agent"_s : user.name;
    const QString group = idInside(user.groupId);
    return {{u"passwd"_s, u"%1:x:%2:%3::%4:/bin/sh\n"_s.arg(name, idInside(user.id), group, QDir::homePath())},
            {u"group"_s, u"%1:x:%2:\n"_s.arg(name, group)},
            {u"hosts"_s, u"127.0.0.1 localhost %1\n::1 localhost\n"_s.arg(QSysInfo::machineHostName())},
            {u"nsswitch.conf"_s, u"passwd: files\ngroup: files\nhosts: files\n"_s}};
}

Task<> requireSandbox(LifetimePtr lifetime, SandboxPolicy policy)
{
    if (policy.isOff)
        co_return Result<>();
    const QString otherWay =
        Tr::tr("To run with all your rights instead, set “sandbox: off” for the agent in config.yaml.");
    const QStringList command = bubblewrapCommand(systemMounts());
    if (command.first().isEmpty())
        co_return failure(Error::Kind::NoSandbox, Tr::tr("No sandbox can be made: bubblewrap is not installed."),
                          Tr::tr("Install the package bubblewrap.") + u' ' + otherWay);
    const auto tried = co_await runProgram(lifetime, {command + QStringList{u"/bin/sh"_s, u"-c"_s, u":"_s}});
    if (!tried)
        co_return failure(tried);
    qCDebug(lcSandbox) << "the probe of bubblewrap ended with status" << tried->status;
    if (tried->status != 0)
        co_return failure(Error::Kind::NoSandbox, Tr::tr("No sandbox can be made here: “%1”.").arg(tried->errorTail),
                          Tr::tr("It needs user namespaces, which most containers forbid, and which Ubuntu allows once "
                                 "bwrap has an AppArmor profile.")
                              + u' ' + otherWay);
    co_return Result<>();
}

} // namespace proofdeck
