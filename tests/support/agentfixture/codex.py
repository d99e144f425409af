"""Codex, offline."""

import shlex
from pathlib import Path

from .agent import DUMMY_KEY, MCP_SERVER, Agent, Launch, ToolCall
from .installed import link_node_program


class Codex(Agent):
    def set_up(self, home: Path, model_url: str, asks: bool) -> Launch:
        link_node_program(home, "codex", "codex-acp")
        (home / ".codex").mkdir()
        # With a model that it does not know, it offers each tool as a plain function.
        (home / ".codex/config.toml").write_text(
            f'openai_base_url = "{model_url}/v1"\nmodel = "scripted"\n'
            "check_for_update_on_startup = false\nanalytics.enabled = false\n"
            "features.plugins = false\nfeatures.apps = false\n")
        return Launch([], {"OPENAI_API_KEY": DUMMY_KEY})

    def write(self, path: str, content: str) -> ToolCall:
        return self.bash(f"printf %s {shlex.quote(content)} > {shlex.quote(path)}")

    def bash(self, command: str) -> ToolCall:
        return ToolCall("exec_command", {"cmd": command})

    def mcp_name(self, tool: str) -> str:
        return f"mcp__{MCP_SERVER}.{tool}"
