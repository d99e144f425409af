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

QStringList readPaths(const YamlValue &list)
{
    QStringList paths;
    for (const YamlValue &item : list.items()) {
        const QString &path = paths.emplace_back(item.text(u"~"_s));
        if (!path.startsWith(u'/') && !path.startsWith("~/"_L1))
            list.reject(Tr::tr("a list of paths that start with / or ~/, unlike “%1”").arg(path));
    }
    return paths;
}

SandboxPolicy readSandbox(const YamlValue &value)
{
    if (value.isSingleValue())
        return {.isOff = !value.flag()};
    const YamlValue section = value.withKeys({u"read"_s, u"write"_s, u"hosts"_s});
    SandboxPolicy policy{.read = readPaths(section["read"]), .write = readPaths(section["write"])};
    for (const YamlValue &item : section["hosts"].items()) {
        if (!item.isSingleValue())
            item.reject(Tr::tr("a list of hosts, each without a space, as in [\"localhost:11434\"]"));
        const auto endpoint = parseListedHost(item.text());
        if (!endpoint)
            item.reject(Tr::tr("a list of hosts. %1").arg(endpoint.error().message.chopped(1)));
        policy.hosts.append(*endpoint);
    }
    return policy;
}

QStringList readVariableNames(const YamlValue &list)
{
    static const QRegularExpression name(uR"(\A[A-Za-z_*][\w*]*\z)"_s);
    QStringList names = list.texts();
    if (names.filter(name).size() != names.size())
        list.reject(Tr::tr("a list of the names of variables, such as [MY_API_KEY, AWS_*]"));
    return names;
}

QString readSubjectForm(const YamlValue &value)
{
    static const QRegularExpression unknown(uR"(\{(?!(?:summary|repo|number)\})|\n)"_s);
    QString form = value.text(Settings().commitSubject).trimmed();
    if (!form.contains("{summary}"_L1) || form.contains(unknown))
        value.reject(Tr::tr("one line with {summary}, and perhaps {repo} and {number}"));
    return form;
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
    const SandboxPolicy sandbox = readSandbox(entry["sandbox"]);
    const QStringList passedVariables = readVariableNames(entry["pass_env"]);
    const bool implements = entry["implement"].flag();
    const bool watchesCi = entry["watch_ci"].flag();
    const QString commitSubject = readSubjectForm(entry["commit_subject"]);
    if (!repo->is(wanted))
        return;
    settings.isWatched = isWatched;
    settings.isUnattended = isUnattended;
    settings.hasMemoryPerThread = hasMemoryPerThread;
    settings.implements = implements;
    settings.watchesCi = watchesCi;
    settings.commitSubject = commitSubject;
    settings.prepare = prepare;
    settings.sandbox = sandbox;
    settings.passedVariables = passedVariables;
    if (entry["agent_login"].isGiven()) {
        settings.agent = loginIn(entry["agent_login"]);
        settings.isAgentGiven = settings.isAgentOverridden = true;
    }
}

WatchSettings readWatch(const YamlValue &section)
{
    const WatchSettings usual;
    return {section["interval"].duration(usual.interval),
            section["jobs"].positiveNumber(usual.jobsAtOnce),
            section["retries"].text() == u'0' ? 0 : section["retries"].positiveNumber(usual.retries),
            section["retry_delay"].duration(usual.retryDelay),
            section["job_timeout"].duration(usual.jobLimit),
            section["runs_per_topic"].positiveNumber(usual.runsPerTopic),
            section["runs_per_day"].positiveNumber(usual.runsPerDay)};
}

AgentSpec readProgram(const QString &name, const YamlValue &entry)
{
    AgentSpec spec{name, AgentSpec::Speech::Acp, entry["acp"].words()};
    const QStringList command = entry["command"].words();
    if (command.isEmpty() ? withPreset(spec).command.isEmpty() : !spec.command.isEmpty())
        entry.reject(Tr::tr("a section with either acp or command"));
    if (!command.isEmpty()) {
        spec.command = command;
        spec.speech = entry["output"].choice({u"text"_s, u"stream-json"_s}) == 0 ? AgentSpec::Speech::Text
                                                                                 : AgentSpec::Speech::StreamJson;
    }
    for (const auto &[variable, value] : entry["env"].entries())
        spec.environment.insert(variable, value.text());
    spec.passedVariables = readVariableNames(entry["pass_env"]);
    spec.sandbox = readSandbox(entry["sandbox"]);
    spec.model = entry["model"].text();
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
        if (spec.name.compare(wanted, Qt::CaseInsensitive) == 0) {
            AgentSpec whole = withPreset(spec);
            whole.sandbox = whole.sandbox.unitedWith(sandbox);
            whole.passedVariables += passedVariables;
            return whole;
        }
        names.append(spec.name);
    }
    names.removeDuplicates();
    return failure(Error::Kind::NoAgent, Tr::tr("No agent is called “%1”.").arg(wanted),
                   Tr::tr("Add it under agents in config.yaml, or use one of %1.").arg(names.join(", "_L1)));
}

Result<Endpoint> parseListedHost(const QString &written)
{
    // Inside the sandbox, nothing may listen below that.
    constexpr quint16 lowestLoopbackPort = 1024;
    const auto endpoint = Endpoint::parse(written);
    if (!endpoint)
        return failure(Error::Kind::BadInput, Tr::tr("“%1” is not HOST, *.DOMAIN or HOST:PORT.").arg(written));
    if (endpoint->isLoopback() && endpoint->port < lowestLoopbackPort)
        return failure(
            Error::Kind::BadInput,
            Tr::tr("“%1” is this machine, so it needs a port from 1024 up, as in localhost:11434.").arg(written));
    return *endpoint;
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
    const auto readRoot = [&](const YamlValue &file) {
        if (file["sandbox"].isSingleValue())
            file["sandbox"].reject(Tr::tr("set under an agent or in a repository's entry"));
        const YamlValue root = file.withKeys({u"agent_login"_s, u"default_agent"_s, u"agents"_s, u"cache_megabytes"_s,
                                              u"network"_s, u"run"_s, u"seed"_s, u"watch"_s, u"repositories"_s});
        settings.agent = loginIn(root["agent_login"]);
        settings.isAgentGiven = root["agent_login"].isGiven();
        for (const YamlValue &entry : root["repositories"].items())
            readRepository(
                entry.withKeys({u"url"_s, u"agent_login"_s, u"prepare"_s, u"watch"_s, u"unattended"_s, u"memory"_s,
                                u"sandbox"_s, u"pass_env"_s, u"implement"_s, u"watch_ci"_s, u"commit_subject"_s}),
                repo, settings);
        settings.watch = readWatch(root["watch"].withKeys({u"interval"_s, u"jobs"_s, u"retries"_s, u"retry_delay"_s,
                                                           u"job_timeout"_s, u"runs_per_topic"_s, u"runs_per_day"_s}));
        settings.cacheMegabytes = root["cache_megabytes"].positiveNumber(settings.cacheMegabytes);
        const YamlValue network = root["network"].withKeys({u"timeout"_s, u"ca_file"_s, u"fetch_ahead"_s});
        settings.networkTimeout = network["timeout"].duration(settings.networkTimeout);
        settings.certificateFile = network["ca_file"].text();
        settings.fetchesAhead = network["fetch_ahead"].flag(settings.fetchesAhead);
        const YamlValue seed = root["seed"].withKeys({u"comment_limit"_s, u"conversation_limit"_s, u"diff_limit"_s});
        SeedLimits &limits = settings.seedLimits;
        limits = {seed["comment_limit"].positiveNumber(limits.comment),
                  seed["conversation_limit"].positiveNumber(limits.conversation),
                  seed["diff_limit"].positiveNumber(limits.diff)};
        for (const auto &[name, entry] : root["agents"].entries())
            settings.programs.append(readProgram(name,
                                                 entry.withKeys({u"acp"_s, u"command"_s, u"output"_s, u"env"_s,
                                                                 u"pass_env"_s, u"sandbox"_s, u"model"_s})));
        settings.defaultProgram = root["default_agent"].text(settings.programs.value(0).name);
        settings.turnLimit = root["run"].withKeys({u"timeout"_s})["timeout"].duration(settings.turnLimit);
    };
    const auto read = readYaml(saved, readRoot);
    return read ? Result<Settings>(settings) : failure(read);
}

} // namespace proofdeck
