#include "app/review/services.h"

#include "app/forge/forge.h"
#include "app/review/settingsfile.h"
#include "models/domain/target.h"

#include <QDir>
#include <QNetworkProxyFactory>

namespace proofdeck {

Result<Services> Services::ofUser()
{
    QNetworkProxyFactory::setUseSystemConfiguration(true);
    Services services{.folders = Folders::ofUser(), .network = std::make_shared<Network>()};

    const QString server = qEnvironmentVariable("PROOFDECK_SERVER").trimmed();
    services.environmentToken = qEnvironmentVariable("PROOFDECK_TOKEN").trimmed();
    services.environmentAgentToken = qEnvironmentVariable("PROOFDECK_AGENT_TOKEN").trimmed();
    if (const QString app = qEnvironmentVariable("PROOFDECK_AGENT_APP_ID"); !app.isEmpty()) {
        const auto secret = appSecret(app, qgetenv("PROOFDECK_AGENT_APP_KEY"));
        if (!secret)
            return failure(Error::Kind::BadInput,
                           "PROOFDECK_AGENT_APP_ID, PROOFDECK_AGENT_APP_KEY: "_L1 + secret.error().message,
                           secret.error().advice);
        services.environmentAgentToken = *secret;
    }
    if (server.isEmpty() && !(services.environmentToken.isEmpty() && services.environmentAgentToken.isEmpty()))
        return failure(
            Error::Kind::BadInput,
            Tr::tr("%1 is set, but PROOFDECK_SERVER is not.")
                .arg(services.environmentToken.isEmpty() ? "PROOFDECK_AGENT_TOKEN"_L1 : "PROOFDECK_TOKEN"_L1),
            Tr::tr("Set it to the one server that may see the token."));
    if (!server.isEmpty()) {
        const auto parsed = parseServer(server);
        if (!parsed)
            return failure(Error::Kind::BadInput, "PROOFDECK_SERVER: "_L1 + parsed.error().message,
                           parsed.error().advice);
        services.environmentServer = *parsed;
    }

    const auto database = Database::open(services.folders.data);
    if (!database)
        return failure(database);
    services.database = *database;
    // A fault in the settings is reported by whatever needs them.
    const Settings settings = loadSettings(services).value_or(Settings());
    services.cache = {services.folders.cache, qint64(settings.cacheMegabytes) << 20};
    services.network->setTimeout(std::min<std::chrono::seconds>(settings.networkTimeout, std::chrono::hours(24)));
    if (const QString path = settings.certificateFile; !path.isEmpty())
        services.network->addCertificates(path.startsWith("~/"_L1) ? QDir::home().filePath(path.sliced(2))
                                                                   : QDir(services.folders.config).filePath(path));
    return services;
}

} // namespace proofdeck
