#include "app/review/account/otherlogins.h"

#include "app/review/inputfile.h"
#include "app/system/childprocess.h"
#include "models/rules/yamlfile.h"

#include <QDir>
#include <QStandardPaths>

namespace proofdeck {

namespace {

void readOtherSettings(const QString &path, const std::function<void(const YamlValue &)> &read)
{
    if (const auto saved = readInputFile(path))
        std::ignore = readYaml(*saved, read);
}

} // namespace

QList<OtherLogin> findOtherLogins()
{
    const QString config = QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation);
    QList<OtherLogin> logins;
    readOtherSettings(qEnvironmentVariable("GH_CONFIG_DIR", config + "/gh"_L1) + "/hosts.yml"_L1,
                      [&](const YamlValue &hosts) {
                          for (const auto &[host, entry] : hosts.entries()) {
                              if (const auto server = parseServer(host))
                                  logins.append({u"gh"_s, *server, entry["user"].text()});
                          }
                      });
    const QString tea = config + "/tea/config.yml"_L1;
    readOtherSettings(
        QFileInfo::exists(tea) ? tea : QDir::homePath() + "/.tea/tea.yml"_L1, [&](const YamlValue &settings) {
            for (const YamlValue &entry : settings["logins"].items()) {
                if (const auto server = parseServer(entry["url"].text()); server && !entry["token"].text().isEmpty())
                    logins.append({u"tea"_s, *server, entry["user"].text(), entry["token"].text()});
            }
        });
    return logins;
}

Task<QString> askGhForToken(LifetimePtr lifetime, QUrl server, QString login)
{
    // gh knows a server by its name alone.
    if (parseServer(server.authority()).value_or(QUrl()).scheme() != server.scheme())
        co_return failure(Error::Kind::Refused, Tr::tr("The token of gh is not sent over plain HTTP."));
    const QStringList command{u"gh"_s, u"auth"_s, u"token"_s, u"--hostname"_s, server.authority()};
    auto asked =
        co_await runProgram(lifetime, {login.isEmpty() ? command : command + QStringList{"--user="_L1 + login}});
    // A gh without that option has only one account for a server.
    if (asked && asked->errorTail.contains("unknown flag"_L1))
        asked = co_await runProgram(lifetime, {command});
    if (asked && asked->status == 0 && !asked->output.trimmed().isEmpty())
        co_return QString::fromUtf8(asked->output.trimmed());
    if (!asked && asked.error().kind == Error::Kind::Cancelled)
        co_return failure(asked);
    co_return failure(
        Error::Kind::SignInNeeded,
        Tr::tr("gh has no token for %1: “%2”.")
            .arg(serverName(server), asked ? asked->errorTail.simplified().left(200) : asked.error().message)
            .trimmed(),
        Tr::tr("Run “gh auth login”, or sign in with a token."));
}

} // namespace proofdeck
