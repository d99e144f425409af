"""Claude Code, offline."""

from pathlib import Path

from .agent import DUMMY_KEY, MCP_SERVER, Agent, Launch, ToolCall
from .installed import link_node_program


class Claude(Agent):
    def set_up(self, home: Path, model_url: str, asks: bool) -> Launch:
        link_node_program(home, "claude", "claude-agent-acp")
        return Launch([], {"ANTHROPIC_API_KEY": DUMMY_KEY, "ANTHROPIC_BASE_URL": model_url})

    def write(self, path: str, content: str) -> ToolCall:
        return ToolCall("Write", {"file_path": path, "content": content})

    def bash(self, command: str) -> ToolCall:
        return ToolCall("Bash", {"command": command})

    def mcp_name(self, tool: str) -> str:
        return f"mcp__{MCP_SERVER}__{tool}"
