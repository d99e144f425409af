"""A client of an MCP server on standard input and output."""

import itertools
import json
import os
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from .wire import Json, write_rpc


class McpError(RuntimeError):
    """The server is gone, or answered with a JSON-RPC error."""


@dataclass(frozen=True)
class McpServer:
    command: Sequence[str]
    environment: Mapping[str, str]


@dataclass(frozen=True)
class ToolResult:
    text: str
    is_error: bool


class McpClient:
    def __init__(self, server: McpServer, cwd: Path) -> None:
        self._ids = itertools.count()
        # As with real agents, the server inherits the whole environment.
        process = subprocess.Popen(server.command, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                   cwd=cwd, env={**os.environ, **server.environment})
        assert process.stdin and process.stdout
        self._input, self._output = process.stdin, process.stdout
        self._request("initialize", protocolVersion="2025-11-25", capabilities={},
                      clientInfo={"name": "standin", "version": "1"})
        self._send(method="notifications/initialized")
        self.tools: list[Json] = self._request("tools/list")["tools"]

    def call(self, tool: str, arguments: Json) -> ToolResult:
        try:
            result = self._request("tools/call", name=tool, arguments=arguments)
        except McpError as error:
            return ToolResult(str(error), True)
        return ToolResult("\n".join(part["text"] for part in result["content"]),
                          result.get("isError", False))

    def _send(self, **message: object) -> None:
        try:
            write_rpc(self._input.fileno(), **message)
        except BrokenPipeError:
            raise McpError("The MCP server has ended.") from None

    def _request(self, method: str, **parameters: object) -> Json:
        number = next(self._ids)
        self._send(id=number, method=method, params=parameters)
        for line in self._output:
            message = json.loads(line)
            if "method" not in message and message.get("id") == number:
                if "error" in message:
                    raise McpError(message["error"]["message"])
                return dict(message["result"])
        raise McpError("The MCP server has ended.")
