#include "models/rules/settings.h"

#include "models/rules/agentpresets.h"
#include "models/rules/yamlfile.h"

#include <QRegularExpression>

namespace proofdeck {

namespace {

QString loginIn(const YamlValue &value)
{
    const QString login = value.text();
    return login.startsWith(u'@') ? login.sliced(1) : login;
}

void readRepository(const YamlValue &entry, const RepoRef &wanted, Settings &settings)
{
    const auto repo = parseRepository(entry["url"].text());
    if (!repo)
        entry.reject(Tr::tr("a list whose entries each have a repository's url"));
    settings.listed.append(*repo);
    const bool isWatched = entry["watch"].flag();
    if (isWatched)
        settings.watched.append(*repo);
    const bool isUnattended = entry["unattended"].flag();
    const bool hasMemoryPerThread = entry["memory"].choice({u"pull"_s, u"thread"_s}) == 1;
    const QStringList prepare = entry["prepare"].words();
    if (!repo->is(wanted))
        return;
    settings.isWatched = isWatched;
    settings.isUnattended = isUnattended;
    settings.hasMemoryPerThread = hasMemoryPerThread;
    settings.prepare = prepare;
    if (entry["agent_login"].isGiven()) {
        settings.agent = loginIn(entry["agent_login"]);
        settings.isAgentGiven = settings.isAgentOverridden = true;
    }
}

WatchSettings readWatch(const YamlValue &section)
{
    const WatchSettings usual;
    return {section["interval"].duration(usual.interval), section["jobs"].positiveNumber(usual.jobsAtOnce),
            section["retries"].text() == u'0' ? 0 : section["retries"].positiveNumber(usual.retries),
            section["retry_delay"].duration(usual.retryDelay), section["job_timeout"].duration(usual.jobLimit)};
}

AgentSpec readProgram(const QString &name, const YamlValue &entry)
{
    AgentSpec spec{name, AgentSpec::Speech::Acp, entry["acp"].words()};
    const QStringList command = entry["command"].words();
    if (spec.command.isEmpty() == command.isEmpty())
        entry.reject(Tr::tr("a section with either acp or command"));
    if (!command.isEmpty()) {
        spec.command = command;
        spec.speech = entry["output"].choice({u"text"_s, u"stream-json"_s}) == 0 ? AgentSpec::Speech::Text
                                                                                 : AgentSpec::Speech::StreamJson;
    }
    for (const auto &[variable, value] : entry["env"].entries())
        spec.environment.insert(variable, value.text());
    return spec;
}

} // namespace

Result<AgentSpec> Settings::program(const QString &name) const
{
    const QString wanted = name.isEmpty() ? defaultProgram : name.trimmed();
    if (wanted.isEmpty())
        return failure(
            Error::Kind::NoAgent, Tr::tr("No agent is set up to run."),
            Tr::tr(
                "Choose one in the window's Preferences, or put a line such as “default_agent: omp” in config.yaml."));
    QList<AgentSpec> known = programs;
    for (const AgentPreset &preset : agentPresets())
        known.append(preset.spec);
    QStringList names;
    for (const AgentSpec &spec : std::as_const(known)) {
        if (spec.name.compare(wanted, Qt::CaseInsensitive) == 0)
            return spec;
        names.append(spec.name);
    }
    names.removeDuplicates();
    return failure(Error::Kind::NoAgent, Tr::tr("No agent is called “%1”.").arg(wanted),
                   Tr::tr("Add it under agents in config.yaml, or use one of %1.").arg(names.join(", "_L1)));
}

std::optional<RepoRef> parseRepository(QString address)
{
    static const QRegularExpression ending(uR"((\.git)?/*$)"_s);
    const auto target = parseTarget(address.remove(ending) + "/issues/1"_L1, {});
    const auto *topic = target ? std::get_if<TopicRef>(&*target) : nullptr;
    return topic ? std::optional(topic->repo) : std::nullopt;
}

Result<Settings> readSettings(const QByteArray &saved, const RepoRef &repo)
{
    Settings settings;
    const auto readRoot = [&](const YamlValue &root) {
        settings.agent = loginIn(root["agent_login"]);
        settings.isAgentGiven = root["agent_login"].isGiven();
        for (const YamlValue &entry : root["repositories"].items())
            readRepository(entry, repo, settings);
        settings.watch = readWatch(root["watch"]);
        settings.cacheMegabytes = root["cache_megabytes"].positiveNumber(settings.cacheMegabytes);
        settings.networkTimeout = root["network"]["timeout"].duration(settings.networkTimeout);
        settings.certificateFile = root["network"]["ca_file"].text();
        SeedLimits &limits = settings.seedLimits;
        limits = {root["seed"]["comment_limit"].positiveNumber(limits.comment),
                  root["seed"]["conversation_limit"].positiveNumber(limits.conversation),
                  root["seed"]["diff_limit"].positiveNumber(limits.diff)};
        for (const auto &[name, entry] : root["agents"].entries())
            settings.programs.append(readProgram(name, entry));
        settings.defaultProgram = root["default_agent"].text(settings.programs.value(0).name);
        settings.turnLimit = root["run"]["timeout"].duration(settings.turnLimit);
    };
    const auto read = readYaml(saved, readRoot, YamlValue::NearMiss::Rejected);
    return read ? Result<Settings>(settings) : failure(read);
}

} // namespace proofdeck
