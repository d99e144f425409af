"""The stand-in as a command that takes one prompt, prints and exits."""

import json
import os
import secrets
import sys
import threading
from collections.abc import Sequence
from pathlib import Path

from ..agent import MCP_SERVER
from .mcp import McpServer, ToolResult
from .player import Player, TurnFailed
from .scenario import Scenario
from .voice import Voice
from .wire import STDOUT, Json, write, write_json


class TextVoice(Voice):
    def begin(self, prompt: str) -> None:
        pass

    def say(self, text: str) -> None:
        write(STDOUT, text + "\n")

    def end(self, error: str | None) -> None:
        pass


class StreamJsonVoice(Voice):
    """The format of Cursor's `--output-format stream-json`."""

    def __init__(self) -> None:
        self._session = secrets.token_hex(8)
        self._said: list[str] = []

    def begin(self, prompt: str) -> None:
        self._event("system", subtype="init", model="standin", cwd=os.getcwd())
        self._message("user", prompt)

    def say(self, text: str) -> None:
        self._said.append(text)
        self._message("assistant", text)

    def think(self, text: str) -> None:
        self._event("thinking", subtype="delta", text=text)

    def tool_started(self, call: str, tool: str, arguments: Json) -> None:
        self._tool_call("started", call, tool, arguments)

    def tool_ended(self, call: str, tool: str, arguments: Json, result: ToolResult) -> None:
        self._tool_call("completed", call, tool, arguments,
                        result={"error" if result.is_error else "success": {"text": result.text}})

    def end(self, error: str | None) -> None:
        failed = error is not None
        self._event("result", subtype="error" if failed else "success", is_error=failed,
                    duration_ms=1, result=error if failed else "".join(self._said))

    def _message(self, role: str, text: str) -> None:
        self._event(role, message={"role": role, "content": [{"type": "text", "text": text}]})

    def _tool_call(self, stage: str, call: str, tool: str, arguments: Json, **rest: Json) -> None:
        details: Json = {"args": {"toolName": tool, "args": arguments}, **rest}
        self._event("tool_call", subtype=stage, call_id=call, tool_call={"mcpToolCall": details})

    def _event(self, kind: str, **details: object) -> None:
        write_json(STDOUT, {"type": kind, **details, "session_id": self._session})


def run_once(scenario: Scenario, voice: TextVoice | StreamJsonVoice,
             arguments: Sequence[str]) -> None:
    following = dict(zip(arguments, arguments[1:]))
    prompt = following["--seed"] if "--seed" in following else sys.stdin.buffer.read().decode()
    server = _configured_server(Path(following["--mcp"])) if "--mcp" in following else None
    player = Player(scenario, voice, Path.cwd(), server)
    voice.begin(prompt)
    try:
        player.play(scenario.take_turn(prompt), threading.Event())
    except TurnFailed as failure:
        voice.end(str(failure))
        sys.exit(str(failure))
    voice.end(None)


def _configured_server(file: Path) -> McpServer:
    server = json.loads(file.read_bytes())["mcpServers"][MCP_SERVER]
    return McpServer([server["command"], *server.get("args", ())], server.get("env", {}))
