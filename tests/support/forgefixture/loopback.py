"""The HTTP plumbing of the fixture's own servers."""

import contextlib
import http.client
import json
import socket
import threading
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import parse_qsl, urlsplit

# Headers that describe one connection, or an encoding that would hide the body from us.
_NOT_RELAYED = {"accept-encoding", "connection", "content-length", "expect", "host",
                "http2-settings", "keep-alive", "transfer-encoding", "upgrade"}


@dataclass(frozen=True)
class Request:
    method: str
    target: str  # the path and query, as sent
    headers: Message
    body: bytes

    @property
    def path(self) -> str:
        return self.target.partition("?")[0]

    @property
    def query(self) -> list[tuple[str, str]]:
        return parse_qsl(self.target.partition("?")[2], keep_blank_values=True)


@dataclass(frozen=True)
class Answer:
    status: int
    headers: Sequence[tuple[str, str]] = ()
    body: bytes = b""
    cut: bool = False  # send half of the body, then close

    @staticmethod
    def of(status: int, value: Any, *headers: tuple[str, str]) -> "Answer":
        return Answer(status, [("Content-Type", "application/json; charset=utf-8"), *headers],
                      json.dumps(value, ensure_ascii=False).encode())

    @property
    def is_json(self) -> bool:
        return any(name.lower() == "content-type" and value.startswith("application/json")
                   for name, value in self.headers)

    @property
    def json(self) -> Any:
        """The decoded body, or None when it is not JSON."""
        return json.loads(self.body) if self.is_json and self.body else None


class Stop(Exception):
    """Ends the handling of a request early, with this answer."""

    def __init__(self, answer: Answer) -> None:
        super().__init__(f"{answer.status}: {answer.body.decode(errors='replace')}")
        self.answer = answer


class LoopbackServer(ThreadingHTTPServer):
    """Calls `respond` on a thread per connection. None closes it without an answer."""

    request_queue_size = 128

    def __init__(self, respond: Callable[[Request], Answer | None]) -> None:
        super().__init__(("127.0.0.1", 0), _Exchange)
        self.respond = respond
        self.origin = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def stop(self) -> None:
        self.shutdown()
        self.server_close()


def forward(request: Request, upstream: str, origin: str) -> Answer:
    """Asks the host of `upstream`. Its links, in headers and JSON, are rewritten to `origin`."""
    address = urlsplit(upstream).netloc
    with contextlib.closing(http.client.HTTPConnection(address)) as connection:
        connection.request(request.method, request.target, request.body or None,
                           dict(_relayed(request.headers.items())))
        reply = connection.getresponse()
        content = reply.read()

    theirs = f"http://{address}"
    if reply.headers.get_content_type() == "application/json":
        content = content.replace(theirs.encode(), origin.encode())
    headers = [(name, value.replace(theirs, origin)) for name, value in reply.getheaders()]
    return Answer(reply.status, headers, content)


class _Exchange(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: LoopbackServer

    def handle(self) -> None:
        # A client that gives up half way is one of the things under test.
        with contextlib.suppress(ConnectionError):
            super().handle()

    def log_message(self, format: str, *arguments: object) -> None:
        """Silent: whoever responds keeps the record."""

    def _serve(self) -> None:
        request = Request(self.command, self.path, self.headers, self._read_body())
        answer = self.server.respond(request)
        if answer:
            self._send(answer)
        if not answer or answer.cut:
            self._hang_up()

    do_GET = do_HEAD = do_POST = do_PUT = do_PATCH = do_DELETE = _serve

    def _read_body(self) -> bytes:
        if self.headers.get("Transfer-Encoding", "").lower() != "chunked":
            return self._read_exactly(int(self.headers.get("Content-Length", 0)))
        chunks = []
        while size := int(self.rfile.readline().split(b";")[0], 16):
            chunks.append(self._read_exactly(size))
            self.rfile.readline()
        self.rfile.readline()
        return b"".join(chunks)

    def _read_exactly(self, size: int) -> bytes:
        data = self.rfile.read(size)
        if len(data) < size:
            raise ConnectionAbortedError("the client left before sending its whole request")
        return data

    def _send(self, answer: Answer) -> None:
        self.send_response_only(answer.status)
        for name, value in _relayed(answer.headers):
            self.send_header(name, value)
        self.send_header("Content-Length", str(len(answer.body)))
        self.end_headers()
        self.wfile.write(answer.body[:len(answer.body) // 2] if answer.cut else answer.body)

    def _hang_up(self) -> None:
        self.close_connection = True
        with contextlib.suppress(OSError):
            self.connection.shutdown(socket.SHUT_RDWR)


def _relayed(headers: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    return [(name, value) for name, value in headers if name.lower() not in _NOT_RELAYED]
