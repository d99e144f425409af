"""The measurements, each on the one server and screen."""

import time
from collections.abc import Callable, Iterable, Mapping
from statistics import median

from forgefixture.forge import Forge
from forgefixture.proxy import Proxy

from .processes import cpu_ms
from .pulls import REVIEWER, Pull
from .web import measure_web
from .window import Screen
from .wire import SlowLink, replay_ms

Figures = dict[str, float]


def medians(runs: Iterable[Mapping[str, float]]) -> Figures:
    """Of each figure, over the runs that have it."""
    taken = list(runs)
    return {name: median(run[name] for run in taken if name in run)
            for name in {name for run in taken for name in run}}


class Bench:
    def __init__(self, forge: Forge, screen: Screen, runs: int) -> None:
        self._server = forge.server.url
        self._reviewer = forge.add_account(REVIEWER)
        self._screen = screen
        self._runs = runs

    def opening(self, pull: Pull, server: str = "") -> Figures:
        """`first` and `ready` with an empty cache, `again` with a full one, and `empty`."""
        server = server or self._server
        url = server + pull.path

        def run() -> Figures:
            home = self._home(server)
            ready = self._settled(lambda: self._screen.probe(home, url)["ready"])
            return {"ready": ready,
                    "empty": self._settled(lambda: self._screen.first_line_ms({}, "bench_empty")),
                    "again": self._settled(
                        lambda: self._screen.first_line_ms(home, "proofdeck", url)),
                    "first": self._settled(
                        lambda: self._screen.first_line_ms(self._home(server), "proofdeck", url))}

        return medians(run() for _ in range(2 * self._runs - 1))

    def using(self, pull: Pull, *steps: str) -> Figures:
        return medians(self._screen.probe(self._home(), self._server + pull.path, *steps)
                       for _ in range(self._runs))

    def memory(self, pull: Pull) -> Figures:
        return self._screen.probe(self._home(), self._server + pull.path, "read")

    def web(self, pull: Pull) -> Figures:
        """Loading every file takes minutes, so only one of the runs goes on to that."""
        return medians(measure_web(self._server, pull.path, self._reviewer, run == self._runs - 1)
                       for run in range(self._runs))

    def floor(self, pull: Pull, concurrencies: Iterable[int] = (2, 4, 8, 16)) -> Figures:
        """`requests` are those of an opening, without avatars, reactions and whole files."""
        proxy = Proxy(self._server)
        home = self._home(proxy.url)
        proxy.plan.take_seen()
        self._screen.probe(home, proxy.url + pull.path, "linger")
        proxy.stop()
        asked = [request.path for request in proxy.plan.take_seen()]
        needed = [path for path in asked
                  if "/api/" in path and "/reactions" not in path and "/raw/" not in path]
        times = {concurrency: median(replay_ms(self._server, self._reviewer.token, needed,
                                               concurrency) for _ in range(self._runs))
                 for concurrency in concurrencies}
        return {"floor": min(times.values()), "requests": len(needed)}

    def opening_from_afar(self, pull: Pull, round_trip: float) -> Figures:
        with SlowLink(self._server, round_trip) as link:
            return self.opening(pull, link.url)

    def idling(self, pull: Pull) -> Figures:
        """`cpu` over 40 s between two polls, and the `requests` of the second."""
        proxy = Proxy(self._server)
        with self._screen.running(self._home(proxy.url), "proofdeck",
                                  proxy.url + pull.path) as (process, _):
            time.sleep(10)
            proxy.plan.take_seen()
            before = cpu_ms(process.pid)
            time.sleep(40)
            used = cpu_ms(process.pid) - before
            time.sleep(20)
        proxy.stop()
        return {"cpu": used, "requests": len(proxy.plan.take_seen())}

    def _home(self, server: str = "") -> Mapping[str, str]:
        return self._screen.new_home(server or self._server, self._reviewer.token)

    @staticmethod
    def _settled(measure: Callable[[], float]) -> float:
        """The server goes on with the requests of a program that was ended."""
        time.sleep(1)
        return measure()
