"""The requests between window and server: replayed for the floor, or delayed."""

import contextlib
import http.client
import queue
import socket
import socketserver
import threading
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

from forgefixture.failure import FixtureError


def replay_ms(server: str, token: str, paths: Sequence[str], concurrency: int) -> float:
    """All at once, as if none depended on another's reply, over connections that are kept."""
    waiting = iter(list(paths))

    def work(_: int) -> None:
        with contextlib.closing(http.client.HTTPConnection(urlsplit(server).netloc)) as connection:
            for path in waiting:
                connection.request("GET", path, headers={"Authorization": f"token {token}"})
                reply = connection.getresponse()
                while reply.read(1 << 20):
                    pass
                if reply.status != 200:
                    raise FixtureError(f"{path} answered {reply.status}")

    started = time.monotonic()
    with ThreadPoolExecutor(concurrency) as pool:
        list(pool.map(work, range(concurrency)))
    return (time.monotonic() - started) * 1000


# Bytes, each with the time at which they arrive.
_UnderWay = queue.SimpleQueue[tuple[float, bytes]]


class SlowLink(socketserver.ThreadingTCPServer):
    """Relays to a server with a round trip added to each exchange, and to each new connection."""

    daemon_threads = True
    request_queue_size = 128

    def __init__(self, server: str, round_trip: float) -> None:
        super().__init__(("127.0.0.1", 0), socketserver.BaseRequestHandler)
        self._upstream = ("127.0.0.1", urlsplit(server).port or 80)
        self._round_trip = round_trip
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def server_close(self) -> None:
        self.shutdown()
        super().server_close()

    def finish_request(self, request: object, client_address: object) -> None:
        assert isinstance(request, socket.socket)
        time.sleep(self._round_trip)
        with socket.create_connection(self._upstream) as upstream, ThreadPoolExecutor(4) as pool:
            for source, target in ((request, upstream), (upstream, request)):
                target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                under_way: _UnderWay = queue.SimpleQueue()
                pool.submit(self._read, source, under_way)
                pool.submit(self._write, target, under_way)

    def _read(self, source: socket.socket, under_way: _UnderWay) -> None:
        with contextlib.suppress(OSError):
            while data := source.recv(1 << 20):
                under_way.put((time.monotonic() + self._round_trip / 2, data))
        under_way.put((0, b""))

    def _write(self, target: socket.socket, under_way: _UnderWay) -> None:
        with contextlib.suppress(OSError):
            for due, data in iter(under_way.get, (0, b"")):
                time.sleep(max(0, due - time.monotonic()))
                target.sendall(data)
            target.shutdown(socket.SHUT_WR)
