"""Gemini CLI, offline."""

import json
from pathlib import Path

from .agent import DUMMY_KEY, MCP_SERVER, Agent, Launch, ToolCall
from .installed import link_node_program


class Gemini(Agent):
    def set_up(self, home: Path, model_url: str, asks: bool) -> Launch:
        link_node_program(home, "gemini", "gemini")
        (home / ".gemini").mkdir()
        # Without a model of its own, it first asks one which to use.
        (home / ".gemini/settings.json").write_text(json.dumps({
            "general": {"enableAutoUpdate": False}, "model": {"name": "gemini-2.5-pro"},
            "privacy": {"usageStatisticsEnabled": False},
            "security": {"auth": {"selectedType": "gemini-api-key"}}}))
        return Launch([], {"GEMINI_API_KEY": DUMMY_KEY, "GOOGLE_GEMINI_BASE_URL": model_url})

    def write(self, path: str, content: str) -> ToolCall:
        return ToolCall("write_file", {"file_path": path, "content": content})

    def bash(self, command: str) -> ToolCall:
        return ToolCall("run_shell_command", {"command": command})

    def mcp_name(self, tool: str) -> str:
        return f"mcp_{MCP_SERVER}_{tool}"
