"""Serves a script on loopback as a streaming chat-completions model."""

import contextlib
import json
import secrets
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from .agent import ToolCall
from .script import Failure, Hang, Json, Script


class Model(ThreadingHTTPServer):
    def __init__(self, script: Script) -> None:
        super().__init__(("127.0.0.1", 0), _Exchange)
        self.script = script
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        threading.Thread(target=self.serve_forever, daemon=True).start()


class _Exchange(BaseHTTPRequestHandler):
    server: Model

    def handle(self) -> None:
        # A cancelled agent leaves half way.
        with contextlib.suppress(ConnectionError):
            super().handle()

    def log_message(self, format: str, *arguments: object) -> None:
        """Silent: the script keeps the record."""

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        match self.server.script.answer(request):
            case str(text):
                self._stream({"content": text}, "stop")
            case ToolCall(name, arguments):
                call = {"index": 0, "id": f"call_{secrets.token_hex(8)}", "type": "function",
                        "function": {"name": name, "arguments": json.dumps(arguments)}}
                self._stream({"tool_calls": [call]}, "tool_calls")
            case Failure(status):
                error = {"message": "The scripted model failed.", "type": "invalid_request_error"}
                self._send(status, "application/json", json.dumps({"error": error}))
            case Hang():
                self.rfile.read()

    def _stream(self, delta: Json, finish_reason: str) -> None:
        events = (_chunk({"role": "assistant", **delta}, None), _chunk({}, finish_reason), "[DONE]")
        self._send(200, "text/event-stream", "".join(f"data: {event}\n\n" for event in events))

    def _send(self, status: int, content_type: str, text: str) -> None:
        body = text.encode()
        self.send_response(status)
        self.send_header("Content-Type", content_type)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Connection", "close")
        self.end_headers()
        self.wfile.write(body)


def _chunk(delta: Json, finish_reason: str | None) -> str:
    return json.dumps({"id": "scripted", "object": "chat.completion.chunk", "model": "m",
                       "choices": [{"index": 0, "delta": delta, "finish_reason": finish_reason}]})
