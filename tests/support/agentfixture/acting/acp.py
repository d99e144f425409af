"""The stand-in as an ACP agent."""

import secrets
import threading
from pathlib import Path

from .connection import Connection
from .mcp import McpServer, ToolResult
from .player import Player, TurnFailed
from .scenario import Scenario
from .voice import Voice
from .wire import STDOUT, Json, write_rpc

_CHUNKS = 3


class _Refusal(Exception):
    def __init__(self, code: int, message: str) -> None:
        self.error = {"code": code, "message": message}


class AcpAgent:
    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self._connection = Connection(on_cancel=lambda: scenario.log("cancel"))
        self._sessions: dict[str, Player] = {}

    def serve(self) -> None:
        for request, cancelled in self._connection.requests():
            try:
                result = self._answer(request["method"], request.get("params", {}), cancelled)
                write_rpc(STDOUT, id=request["id"], result=result)
            except _Refusal as refusal:
                write_rpc(STDOUT, id=request["id"], error=refusal.error)

    def _answer(self, method: str, parameters: Json, cancelled: threading.Event) -> Json:
        match method:
            case "initialize":
                return {"protocolVersion": 1, "agentInfo": {"name": "standin", "version": "1"},
                        "agentCapabilities": {"loadSession": self._scenario.loads},
                        "authMethods": []}
            case "session/new":
                session = secrets.token_hex(8)
                self._open(session, parameters, loaded=False)
                return {"sessionId": session}
            case "session/load" if self._scenario.loads:
                self._open(parameters["sessionId"], parameters, loaded=True)
                return {}
            case "session/prompt":
                return {"stopReason": self._prompt(parameters, cancelled)}
        raise _Refusal(-32601, f"Method not found: {method}")

    def _open(self, session: str, parameters: Json, loaded: bool) -> None:
        if self._scenario.needs_sign_in:
            raise _Refusal(-32000, "Authentication required")
        servers = (McpServer([server["command"], *server["args"]],
                             {variable["name"]: variable["value"] for variable in server["env"]})
                   for server in parameters["mcpServers"])
        voice = _SessionVoice(self._connection, session)
        self._sessions[session] = Player(
            self._scenario, voice, Path(parameters["cwd"]), next(servers, None), loaded)
        if loaded:
            voice.chunks("agent_message_chunk", "REPLY_START\nAn old reply.\nREPLY_END", count=1)

    def _prompt(self, parameters: Json, cancelled: threading.Event) -> str:
        player = self._sessions.get(parameters["sessionId"])
        if not player:
            raise _Refusal(-32602, "Unknown session")
        steps = self._scenario.take_turn("".join(part["text"] for part in parameters["prompt"]))
        try:
            return player.play(steps, cancelled)
        except TurnFailed as failure:
            raise _Refusal(-32603, str(failure)) from None


class _SessionVoice(Voice):
    def __init__(self, connection: Connection, session: str) -> None:
        self._connection = connection
        self._session = session

    def say(self, text: str) -> None:
        self.chunks("agent_message_chunk", text, _CHUNKS)

    def think(self, text: str) -> None:
        self.chunks("agent_thought_chunk", text, _CHUNKS)

    def tool_started(self, call: str, tool: str, arguments: Json) -> None:
        self._update("tool_call", toolCallId=call, title=tool, kind="other", status="pending",
                     rawInput=arguments)

    def tool_ended(self, call: str, tool: str, arguments: Json, result: ToolResult) -> None:
        self._update(
            "tool_call_update", toolCallId=call,
            status="failed" if result.is_error else "completed",
            content=[{"type": "content", "content": {"type": "text", "text": result.text}}])

    def request(self, method: str, **parameters: object) -> Json:
        return self._connection.request(method, {"sessionId": self._session, **parameters})

    def update(self, update: Json) -> None:
        write_rpc(STDOUT, method="session/update",
                  params={"sessionId": self._session, "update": update})

    def chunks(self, kind: str, text: str, count: int) -> None:
        message = secrets.token_hex(8)
        for index in range(count):
            if piece := text[len(text) * index // count:len(text) * (index + 1) // count]:
                self._update(kind, messageId=message, content={"type": "text", "text": piece})

    def _update(self, name: str, **details: object) -> None:
        self.update({"sessionUpdate": name, **details})
