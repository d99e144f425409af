"""The agent's end of an ACP connection, which keeps listening while a turn plays."""

import itertools
import json
import queue
import threading
from collections.abc import Callable, Iterator

from .wire import STDOUT, Json, write_rpc


class Connection:
    def __init__(self, on_cancel: Callable[[], None]) -> None:
        self._on_cancel = on_cancel
        self._ids = itertools.count()
        # None marks the end of the input.
        self._requests: queue.Queue[tuple[Json, threading.Event] | None] = queue.Queue()
        self._responses: queue.Queue[Json | None] = queue.Queue()
        threading.Thread(target=self._listen, daemon=True).start()

    def requests(self) -> Iterator[tuple[Json, threading.Event]]:
        """Each comes with an event that a later session/cancel, or the input's end, sets."""
        while request := self._requests.get():
            yield request

    def request(self, method: str, parameters: Json) -> Json:
        number = next(self._ids)
        write_rpc(STDOUT, id=number, method=method, params=parameters)
        while response := self._responses.get():
            if response.get("id") == number:
                return response
        raise SystemExit

    def _listen(self) -> None:
        cancelled = threading.Event()
        try:
            # Not sys.stdin: Python aborts on exit while another thread is reading that.
            for line in open(0, "rb", closefd=False):
                message = json.loads(line)
                if "method" not in message:
                    self._responses.put(message)
                elif "id" in message:
                    self._requests.put((message, cancelled))
                elif message["method"] == "session/cancel":
                    self._on_cancel()
                    cancelled.set()
                    cancelled = threading.Event()
        finally:
            cancelled.set()
            self._requests.put(None)
            self._responses.put(None)
