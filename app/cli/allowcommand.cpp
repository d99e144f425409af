#include "app/cli/command.h"
#include "app/review/settingsfile.h"
#include "app/system/console.h"
#include "models/rules/settingsedits.h"

#include <QJsonObject>

namespace proofdeck {

namespace {

Task<> allowHost(Services services, Endpoint host, QString agent, std::optional<RepoRef> repo, bool json)
{
    const auto before = loadSettings(services);
    if (!before)
        co_return failure(before);
    const auto edited = editSettings(services, [&](const QByteArray &saved) {
        return repo ? withHostForRepository(saved, *repo, host) : withHostForAgent(saved, agent, host);
    });
    if (!edited)
        co_return edited;
    if (repo && std::ranges::none_of(before->listed, [&](const RepoRef &listed) { return listed.is(*repo); }))
        console::warn(Tr::tr("%1 was not in the settings, and now has an entry.").arg(repo->webUrl().toString()));
    if (json)
        console::printJson(QJsonDocument(QJsonObject{{u"host"_s, host.text()},
                                                     {u"agent"_s, repo ? QJsonValue() : agent},
                                                     {u"repository"_s, repo ? repo->fullName() : QJsonValue()}}));
    else if (repo)
        console::print(Tr::tr("Every agent and prepare may now reach %1 in %2.").arg(host.text(), repo->fullName()));
    else
        console::print(Tr::tr("%1 may now reach %2.").arg(agent, host.text()));
    co_return Result<>();
}

CommandJob prepareAllow(const Arguments &arguments)
{
    const auto host = parseListedHost(arguments.words({Tr::tr("host")}).first());
    if (!host)
        throw UsageError{host.error().message};
    const QString choice = arguments.oneOf({u"agent"_s, u"repo"_s});
    const QString name = arguments.required(choice);
    const auto repo = choice == "repo"_L1 ? parseRepository(name) : std::nullopt;
    if (choice == "repo"_L1 && !repo)
        throw UsageError{Tr::tr("--repo takes a repository's address, such as https://codeberg.org/acme/parser.")};
    return [=, json = arguments.has(u"json"_s)](const Services &services) {
        return allowHost(services, *host, name, repo, json);
    };
}

} // namespace

Command allowCommand()
{
    return {u"allow"_s,
            Tr::tr("Let the agent's sandbox connect to a host, starting with the next run or follow-up."),
            {u"HOST[:PORT] --agent NAME | --repo URL"_s},
            {u"localhost:11434 --agent opencode"_s, u"packages.example.org --repo https://codeberg.org/acme/parser"_s},
            {{u"agent"_s, Tr::tr("For this agent, in every repository."), u"NAME"_s},
             {u"repo"_s, Tr::tr("For this repository's prepare command, and every agent there."), u"URL"_s}},
            prepareAllow};
}

} // namespace proofdeck
