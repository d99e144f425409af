#include "models/rules/agentpresets.h"

#include <QFileInfo>

namespace proofdeck {

namespace {

QStringList wordsOf(const char *words)
{
    return QString::fromLatin1(words).split(u' ');
}

QStringList under(const char *folder, const char *names)
{
    QStringList paths = wordsOf(names);
    for (QString &path : paths)
        path.prepend(QString::fromLatin1(folder) + u'/');
    return paths;
}

SandboxPolicy reaching(const QStringList &hosts)
{
    SandboxPolicy policy;
    for (const QString &host : hosts)
        policy.hosts.append({host});
    return policy;
}

/// For the agents that work with any maker's model.
QStringList commonModelHosts()
{
    return wordsOf("api.anthropic.com api.openai.com auth.openai.com chatgpt.com generativelanguage.googleapis.com "
                   "openrouter.ai");
}

QStringList commonModelVariables()
{
    return wordsOf("ANTHROPIC_* OPENAI_* GEMINI_API_KEY GOOGLE_GENERATIVE_AI_API_KEY OPENROUTER_API_KEY");
}

AgentSpec ompPreset()
{
    return {.name = u"omp"_s,
            .command = wordsOf("omp acp"),
            .passedVariables = commonModelVariables() + wordsOf("PI_* OMP_*"),
            .sandbox = reaching(commonModelHosts()),
            .files = {.settings = under(".omp/agent",
                                        ".env AGENTS.md agents commands config.yml extensions mcp.json models.yml "
                                        "rules skills"),
                      .signIns = under(".omp/agent", "agent.db"),
                      .conversations = under(".omp/agent", "blobs sessions"),
                      .relocations = {{u".omp/agent"_s, u"PI_CODING_AGENT_DIR"_s}}}};
}

AgentSpec opencodePreset()
{
    return {.name = u"opencode"_s,
            .command = wordsOf("opencode acp"),
            .passedVariables = commonModelVariables() + wordsOf("OPENCODE_*"),
            .sandbox = reaching(commonModelHosts() + wordsOf("opencode.ai models.opencode.ai")),
            .files = {.settings = under(".config/opencode",
                                        "AGENTS.md agent agents command commands config.json node_modules "
                                        "opencode.json opencode.jsonc package-lock.json package.json plugin plugins "
                                        "skill skills")
                          + under(".local/state/opencode", "model.json") + under(".cache/opencode", "models.json"),
                      .signIns = under(".local/share/opencode", "auth.json"),
                      .conversations = under(".local/share/opencode", "conversations"),
                      .relocations = {{u".cache"_s, u"XDG_CACHE_HOME"_s},
                                      {u".config"_s, u"XDG_CONFIG_HOME"_s},
                                      {u".local/share"_s, u"XDG_DATA_HOME"_s},
                                      {u".local/state"_s, u"XDG_STATE_HOME"_s}},
                      .variables = {{u"OPENCODE_DB"_s, u".local/share/opencode/conversations/opencode.db"_s}}}};
}

AgentSpec claudePreset()
{
    return {.name = u"claude"_s,
            .command = wordsOf("claude-agent-acp"),
            .environment = {{u"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC"_s, u"1"_s}},
            .passedVariables = wordsOf("ANTHROPIC_* CLAUDE_CODE_OAUTH_TOKEN"),
            .sandbox = reaching(wordsOf("api.anthropic.com claude.ai platform.claude.com")),
            .files = {.settings = under(".claude", "CLAUDE.md agents commands settings.json skills"),
                      .signIns = under(".claude", ".credentials.json"),
                      .conversations = under(".claude", "projects"),
                      .relocations = {{u".claude"_s, u"CLAUDE_CONFIG_DIR"_s}},
                      .excerpts = {{u".claude.json"_s, wordsOf("oauthAccount primaryApiKey")}}}};
}

AgentSpec codexPreset()
{
    return {.name = u"codex"_s,
            .command = wordsOf("codex-acp"),
            .environment = {{u"NO_BROWSER"_s, u"1"_s}},
            .passedVariables = wordsOf("CODEX_API_KEY OPENAI_*"),
            .sandbox = reaching(wordsOf("api.openai.com auth.openai.com chatgpt.com")),
            .files = {.settings = under(".codex", "AGENTS.md config.toml prompts rules"),
                      .signIns = under(".codex", "auth.json"),
                      .conversations = under(".codex", "sessions"),
                      .relocations = {{u".codex"_s, u"CODEX_HOME"_s}}},
            .keySignIn = {u"api-key"_s, wordsOf("CODEX_API_KEY OPENAI_API_KEY")}};
}

AgentSpec geminiPreset()
{
    return {.name = u"gemini"_s,
            .command = wordsOf("gemini --acp"),
            // It starts no MCP server in a folder that it does not trust.
            .environment = {{u"GEMINI_CLI_TRUST_WORKSPACE"_s, u"true"_s}, {u"NO_BROWSER"_s, u"1"_s}},
            .passedVariables =
                wordsOf("GEMINI_API_KEY GEMINI_MODEL GOOGLE_API_KEY GOOGLE_CLOUD_PROJECT GOOGLE_GEMINI_BASE_URL"),
            .sandbox = reaching(wordsOf("cloudcode-pa.googleapis.com generativelanguage.googleapis.com "
                                        "oauth2.googleapis.com")),
            .files = {.settings = under(".gemini",
                                        ".env GEMINI.md commands google_accounts.json "
                                        "settings.json"),
                      .signIns = under(".gemini", "oauth_creds.json"),
                      .conversations = under(".gemini", "tmp")},
            .keySignIn = {u"gemini-api-key"_s, wordsOf("GEMINI_API_KEY")}};
}

AgentSpec goosePreset()
{
    return {.name = u"goose"_s,
            .command = wordsOf("goose acp"),
            .passedVariables = commonModelVariables() + wordsOf("GOOSE_*"),
            .sandbox = reaching(commonModelHosts()),
            .files = {.settings = under(".config/goose", "config.yaml secrets.yaml"),
                      .conversations = under(".local/share/goose", "sessions"),
                      .relocations = {{u".config"_s, u"XDG_CONFIG_HOME"_s}}}};
}

AgentSpec cursorPreset()
{
    return {.name = u"cursor"_s,
            .command = wordsOf("cursor-agent acp"),
            .passedVariables = wordsOf("CURSOR_API_KEY"),
            .sandbox = reaching(wordsOf("*.cursor.sh cursor.com")),
            .files = {.settings = under(".cursor", "cli-config.json"),
                      .signIns = under(".config/cursor", "auth.json"),
                      .conversations = under(".cursor", "chats"),
                      .relocations = {{u".config"_s, u"XDG_CONFIG_HOME"_s}}}};
}

} // namespace

QList<AgentPreset> agentPresets()
{
    return {{u"omp"_s, ompPreset()},      {u"opencode"_s, opencodePreset()}, {u"Claude Code"_s, claudePreset()},
            {u"Codex"_s, codexPreset()},  {u"Gemini CLI"_s, geminiPreset()}, {u"goose"_s, goosePreset()},
            {u"Cursor"_s, cursorPreset()}};
}

AgentSpec withPreset(AgentSpec spec)
{
    const QString program = QFileInfo(spec.command.value(0)).fileName();
    const QList<AgentPreset> presets = agentPresets();
    const auto found = std::ranges::find_if(presets, [&](const AgentPreset &preset) {
        return preset.spec.name.compare(spec.name, Qt::CaseInsensitive) == 0 || program == preset.spec.name
            || program == preset.spec.command.first();
    });
    if (found == presets.end())
        return spec;
    AgentSpec whole = found->spec;
    whole.name = spec.name;
    whole.model = spec.model;
    if (!spec.command.isEmpty()) {
        whole.speech = spec.speech;
        whole.command = spec.command;
    }
    whole.environment.insert(spec.environment);
    whole.passedVariables += spec.passedVariables;
    whole.passedVariables.removeDuplicates();
    whole.sandbox = whole.sandbox.unitedWith(spec.sandbox);
    return whole;
}

} // namespace proofdeck
