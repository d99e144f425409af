"""Serves a script on loopback as a streaming model, in each API that a tested agent speaks.

As a proxy it refuses everything, so that no agent reaches the real hosts of its preset.
"""

import contextlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from .agent import ToolCall
from .apis.api import Api
from .apis.chat import Chat
from .apis.generate import Generate
from .apis.messages import Messages
from .apis.responses import Responses
from .script import Failure, Hang, Script

_APIS: dict[str, Api] = {"/chat/completions": Chat(), "/messages": Messages(),
                         "/responses": Responses(), ":streamGenerateContent": Generate()}


class Model(ThreadingHTTPServer):
    def __init__(self, script: Script) -> None:
        super().__init__(("127.0.0.1", 0), _Exchange)
        self.script = script
        self.host = f"127.0.0.1:{self.server_port}"
        self.url = f"http://{self.host}"
        threading.Thread(target=self.serve_forever, daemon=True).start()


class _Exchange(BaseHTTPRequestHandler):
    server: Model

    def handle(self) -> None:
        # A cancelled agent leaves half way.
        with contextlib.suppress(ConnectionError):
            super().handle()

    def log_message(self, format: str, *arguments: object) -> None:
        """Silent: the script keeps the record."""

    def do_GET(self) -> None:
        # Codex first asks for a WebSocket, and this makes it give up at once.
        self._fail(426 if "Upgrade" in self.headers else 404)

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        route = self.path.partition("?")[0]
        api = next((api for ending, api in _APIS.items() if route.endswith(ending)), None)
        if not api:
            self._fail(404)
            return
        match self.server.script.answer(api.read(request)):
            case Failure(status):
                self._fail(status)
            case Hang():
                self.rfile.read()
            case str() | ToolCall() as answer:
                self._send(200, "text/event-stream", api.stream(answer))

    def _fail(self, status: int) -> None:
        error = {"message": "The scripted model failed.", "type": "invalid_request_error"}
        self._send(status, "application/json", json.dumps({"error": error}))

    def _send(self, status: int, content_type: str, text: str) -> None:
        body = text.encode()
        self.send_response(status)
        self.send_header("Content-Type", content_type)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Connection", "close")
        self.end_headers()
        self.wfile.write(body)
