"""How a turn is told to whoever started the stand-in."""

from abc import ABC, abstractmethod

from .mcp import ToolResult
from .wire import Json


class Voice(ABC):
    """What a format cannot express is left out, unless the step needs an answer."""

    @abstractmethod
    def say(self, text: str) -> None: ...

    def think(self, text: str) -> None:
        pass

    def tool_started(self, call: str, tool: str, arguments: Json) -> None:
        pass

    def tool_ended(self, call: str, tool: str, arguments: Json, result: ToolResult) -> None:
        pass

    def request(self, method: str, **parameters: object) -> Json:
        """Returns the whole response."""
        raise SystemExit(f"only in ACP mode can the stand-in send {method}")

    def update(self, update: Json) -> None:
        raise SystemExit("only an ACP agent sends updates")
