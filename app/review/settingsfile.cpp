#include "app/review/settingsfile.h"

#include "app/review/inputfile.h"
#include "app/store/accountstore.h"

#include <QFileInfo>

namespace proofdeck {

namespace {

Result<QByteArray> readSettingsFile(const Services &services)
{
    return QFileInfo::exists(settingsPath(services)) ? readInputFile(settingsPath(services)) : QByteArray();
}

} // namespace

QString settingsPath(const Services &services)
{
    return services.folders.config + "/config.yaml"_L1;
}

Result<Settings> loadSettings(const Services &services, const RepoRef &repo)
{
    const auto file = readSettingsFile(services);
    auto settings = file ? readSettings(*file, repo) : failure(file);
    if (!settings)
        return failure(settings.error().kind,
                       Tr::tr("%1 cannot be used. %2").arg(settingsPath(services), settings.error().message),
                       settings.error().advice);
    if (settings->isAgentGiven)
        return settings;
    for (const Account &account : AccountStore(services.database, Role::Agent).load().value_or(QList<Account>())) {
        if (account.server == repo.server) {
            settings->agent = account.login;
            settings->isAgentGiven = true;
        }
    }
    return settings;
}

Result<> editSettings(const Services &services, const SettingsEdit &edit)
{
    const auto saved = readSettingsFile(services);
    const auto changed = saved ? edit(*saved) : saved;
    if (!changed)
        return failure(changed.error().kind,
                       Tr::tr("%1 was not changed. %2").arg(settingsPath(services), changed.error().message),
                       changed.error().advice);
    return savePrivateFile(settingsPath(services), *changed);
}

} // namespace proofdeck
