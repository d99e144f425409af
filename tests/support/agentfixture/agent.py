"""What the fixture needs to know about a real agent."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path
from typing import Any

MCP_SERVER = "forge"
DUMMY_KEY = "dummy-key-4f9c2a7e1b8d"


@dataclass(frozen=True)
class Launch:
    """Without a command, the agent's preset runs as it is."""

    command: list[str]
    environment: dict[str, str]


@dataclass(frozen=True)
class ToolCall:
    name: str
    arguments: dict[str, Any]


class Agent(ABC):
    @abstractmethod
    def set_up(self, home: Path, model_url: str, asks: bool) -> Launch:
        """Configures it in `home` to reach nothing but the model. `home`/bin will be on PATH."""

    @abstractmethod
    def write(self, path: str, content: str) -> ToolCall: ...

    @abstractmethod
    def bash(self, command: str) -> ToolCall: ...

    @abstractmethod
    def mcp_name(self, tool: str) -> str:
        """What its model calls that tool of MCP_SERVER."""
