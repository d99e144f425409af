"""opencode, offline."""

import json
from pathlib import Path

from .agent import MCP_SERVER, Agent, Launch, ToolCall
from .installed import installed_file

_DISABLED = ("AUTOUPDATE", "CLAUDE_CODE", "DEFAULT_PLUGINS", "EXTERNAL_SKILLS", "LSP_DOWNLOAD",
             "MODELS_FETCH", "PROJECT_CONFIG")


class Opencode(Agent):
    def set_up(self, home: Path, model_url: str, asks: bool) -> Launch:
        program = installed_file("opencode", "opencode-linux-x64/bin/opencode")
        (home / "bin/opencode").symlink_to(program)
        _forestall_plugin_download(home / ".config/opencode")
        configuration = {
            "autoupdate": False, "share": "disabled", "lsp": False, "formatter": False,
            "enabled_providers": ["fake"], "model": "fake/m", "small_model": "fake/m",
            "permission": {"bash": "ask" if asks else "allow"},
            "provider": {"fake": {
                "npm": "@ai-sdk/openai-compatible",
                "options": {"baseURL": f"{model_url}/v1", "apiKey": "unused"},
                "models": {"m": {"tool_call": True,
                                 "limit": {"context": 200_000, "output": 8000}}}}}}
        return Launch([], {
            "OPENCODE_CONFIG_CONTENT": json.dumps(configuration),
            **{f"OPENCODE_DISABLE_{feature}": "1" for feature in _DISABLED}})

    def write(self, path: str, content: str) -> ToolCall:
        return ToolCall("write", {"filePath": path, "content": content})

    def bash(self, command: str) -> ToolCall:
        return ToolCall("bash", {"command": command, "description": "Run a command"})

    def mcp_name(self, tool: str) -> str:
        return f"{MCP_SERVER}_{tool}"


def _forestall_plugin_download(folder: Path) -> None:
    """It fetches its plugin package in the background unless that looks installed."""
    (folder / "node_modules").mkdir(parents=True)
    (folder / "package-lock.json").write_text(
        json.dumps({"packages": {"": {"dependencies": {"@opencode-ai/plugin": "*"}}}}))
