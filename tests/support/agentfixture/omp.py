"""omp, offline."""

import json
import re
from pathlib import Path

from .agent import MCP_SERVER, Agent, Launch, ToolCall
from .installed import installed_file

_DISABLED = ("browser", "fetch", "lsp", "retry", "web_search")


class Omp(Agent):
    def set_up(self, home: Path, model_url: str, asks: bool) -> Launch:
        bun = installed_file("omp", "@oven/bun-linux-x64/bin/bun")
        program = installed_file("omp", "@oh-my-pi/pi-coding-agent/dist/cli.js")
        (home / "bin/bun").symlink_to(bun)
        (home / "bin/omp").symlink_to(program)
        folder = home / ".omp/agent"
        folder.mkdir(parents=True)
        # JSON is YAML too.
        (folder / "models.yml").write_text(json.dumps({"providers": {"fake": {
            "baseUrl": f"{model_url}/v1", "api": "openai-completions", "auth": "none",
            "models": [{"id": "m", "name": "m", "contextWindow": 200_000, "maxTokens": 8000}]}}}))
        (folder / "config.yml").write_text(json.dumps({
            "dev": {"autoqa": False},
            "disabledProviders": _built_in_providers(),
            "edit": {"mode": "replace"},
            "marketplace": {"autoUpdate": "off"},
            "startup": {"checkUpdate": False},
            # With xdev, MCP tools would be missing from the model's list. It asks by default.
            "tools": {"xdev": False, **({} if asks else {"approvalMode": "yolo"})},
            **{feature: {"enabled": False} for feature in _DISABLED}}))
        return Launch(["omp", "acp", "--model", "fake/m"], {"PI_NO_TITLE": "1"})

    def write(self, path: str, content: str) -> ToolCall:
        return ToolCall("write", {"path": path, "content": content})

    def bash(self, command: str) -> ToolCall:
        return ToolCall("bash", {"command": command})

    def mcp_name(self, tool: str) -> str:
        return f"mcp__{MCP_SERVER}_{tool.replace('-', '_')}"


def _built_in_providers() -> list[str]:
    """Left enabled, they fetch model lists and probe local ports."""
    catalogue = installed_file("omp", "@oh-my-pi/pi-catalog/src/compat/provider-ids.ts")
    return [*re.findall(r'\| "([^"]+)"', catalogue.read_text()), "llama.cpp", "minimax-cn"]
