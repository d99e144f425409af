#include "models/rules/agentpresets.h"

namespace proofdeck {

QList<AgentPreset> agentPresets()
{
    const auto preset = [](const QString &title, const QString &name, const QString &command) {
        return AgentPreset{title, {name, AgentSpec::Speech::Acp, command.split(u' ')}};
    };
    return {preset(u"omp"_s, u"omp"_s, u"omp acp"_s),
            preset(u"opencode"_s, u"opencode"_s, u"opencode acp"_s),
            preset(u"Claude Code"_s, u"claude"_s, u"claude-agent-acp"_s),
            preset(u"Codex"_s, u"codex"_s, u"codex-acp"_s),
            preset(u"Gemini CLI"_s, u"gemini"_s, u"gemini --acp"_s),
            preset(u"goose"_s, u"goose"_s, u"goose acp"_s),
            preset(u"Cursor"_s, u"cursor"_s, u"cursor-agent acp"_s)};
}

} // namespace proofdeck
