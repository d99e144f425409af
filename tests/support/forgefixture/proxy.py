"""A reverse proxy on loopback that fails on demand, the way networks do."""

import contextlib
import http.client
import socket
import threading
from collections.abc import Iterable
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from .faults import Action, FaultPlan, SeenRequest

# Headers that describe one connection, or an encoding that would hide the body from us.
_NOT_RELAYED = {"accept-encoding", "connection", "content-length", "expect", "host",
                "http2-settings", "keep-alive", "transfer-encoding", "upgrade"}


@dataclass(frozen=True)
class _Answer:
    status: int
    headers: Iterable[tuple[str, str]]
    body: bytes


class Proxy(ThreadingHTTPServer):
    """Links in headers and JSON are rewritten to the proxy, so a client sees one origin."""

    request_queue_size = 128

    def __init__(self, server_url: str) -> None:
        super().__init__(("127.0.0.1", 0), _Exchange)
        self.plan = FaultPlan()
        self.upstream = urlsplit(server_url)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.url = self.origin + self.upstream.path
        threading.Thread(target=self.serve_forever, daemon=True).start()


class _Exchange(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: Proxy

    def handle(self) -> None:
        # A client that gives up half way is one of the things under test.
        with contextlib.suppress(ConnectionError):
            super().handle()

    def log_message(self, format: str, *arguments: object) -> None:
        """Silent: the plan keeps the record."""

    def _relay(self) -> None:
        body = self._read_body()
        request = SeenRequest(self.command, self.path, body.decode(errors="replace"),
                              "Authorization" in self.headers)
        fault = self.server.plan.admit(request)
        if fault is None:
            self._send(self._forward(request, body))
            return
        match fault.action:
            case Action.LOSE_REQUEST:
                self._hang_up()
            case Action.LOSE_REPLY:
                self._forward(request, body)
                self._hang_up()
            case Action.ANSWER:
                self._send(_Answer(fault.status, fault.headers.items(), fault.body))
            case Action.HOLD:
                fault.released.wait()
                self._send(self._forward(request, body))
            case Action.CUT:
                answer = self._forward(request, body)
                self._send(answer, len(answer.body) // 2)
                self._hang_up()

    do_GET = do_HEAD = do_POST = do_PUT = do_PATCH = do_DELETE = _relay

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

    def _forward(self, request: SeenRequest, body: bytes) -> _Answer:
        request.forwarded = True
        address = self.server.upstream.netloc
        with contextlib.closing(http.client.HTTPConnection(address)) as connection:
            connection.request(self.command, self.path, body or None,
                               dict(_relayed(self.headers.items())))
            reply = connection.getresponse()
            content = reply.read()

        theirs, ours = f"http://{address}", self.server.origin
        if reply.headers.get_content_type() == "application/json":
            content = content.replace(theirs.encode(), ours.encode())
        headers = [(name, value.replace(theirs, ours)) for name, value in reply.getheaders()]
        return _Answer(reply.status, headers, content)

    def _send(self, answer: _Answer, length: int | None = None) -> None:
        self.send_response_only(answer.status)
        for name, value in _relayed(answer.headers):
            self.send_header(name, value)
        self.send_header("Content-Length", str(len(answer.body)))
        self.end_headers()
        self.wfile.write(answer.body[:length])

    def _hang_up(self) -> None:
        self.close_connection = True
        with contextlib.suppress(OSError):
            self.connection.shutdown(socket.SHUT_RDWR)


def _relayed(headers: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    return [(name, value) for name, value in headers if name.lower() not in _NOT_RELAYED]
