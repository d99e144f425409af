"""The measurements, each on the one server and screen."""

import re
import time
from collections.abc import Callable, Iterable, Mapping
from statistics import median

from forgefixture.forge import Forge
from forgefixture.proxy import Proxy

from .processes import cpu_ms
from .pulls import AUTHOR, REVIEWER, Pull
from .terminal import measure_delta
from .web import measure_web
from .window import Screen
from .wire import SlowLink, replay_ms

Figures = dict[str, float]
# Not avatars, reactions, whole files, or what decides a merge. Those come after “ready”.
_NEEDED = re.compile(r"/api/v1/(user$|settings/|.*/(pulls/\d+|pull/\d+/head|timeline|status))")


def medians(runs: Iterable[Mapping[str, float]]) -> Figures:
    """Of each figure, over the runs that have it."""
    taken = list(runs)
    return {name: median(run[name] for run in taken if name in run)
            for name in {name for run in taken for name in run}}


class Bench:
    def __init__(self, forge: Forge, screen: Screen, runs: int) -> None:
        self._forge = forge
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

    def first_line(self, pull: Pull, server: str = "", knows_server: bool = True) -> float:
        server = server or self._server

        def run() -> float:
            home = self._screen.new_home(server, self._reviewer.token, knows_server)
            return self._settled(
                lambda: self._screen.first_line_ms(home, "proofdeck", server + pull.path))

        return median(run() for _ in range(self._runs))

    def from_inbox(self, pull: Pull) -> float:
        """With 100 ms of latency, so that no reply can count."""
        route = f"{pull.api_path}/requested_reviewers"
        author, asked = self._forge.add_account(AUTHOR), {"reviewers": [REVIEWER]}
        self._forge.client.call(author, "POST", route, asked)
        with SlowLink(self._server, 0.1) as link:
            took = median(self._screen.from_inbox_ms(self._home(link.url))
                          for _ in range(self._runs))
        self._forge.client.call(author, "DELETE", route, asked)
        return took

    def delta(self, pull: Pull) -> Figures:
        link = f"{self._server}/api/v1{pull.api_path}.diff"
        return medians(measure_delta(self._screen, link, self._reviewer.token)
                       for _ in range(self._runs))

    def using(self, pull: Pull, *steps: str) -> Figures:
        return medians(self._screen.probe(self._home(), self._server + pull.path, *steps)
                       for _ in range(self._runs))

    def memory(self, pull: Pull) -> Figures:
        return self._screen.probe(self._home(), self._server + pull.path, "read")

    def web(self, pull: Pull) -> Figures:
        """Loading every file takes minutes, so only one of the runs goes on to that."""
        return medians(measure_web(self._server, pull.path, self._reviewer, run == self._runs - 1)
                       for run in range(self._runs))

    def floor(self, pull: Pull, concurrencies: Iterable[int] = (2, 4, 8, 16),
              server: str = "") -> Figures:
        """`requests` are those that an opening cannot do without."""
        proxy = Proxy(self._server)
        home = self._home(proxy.url)
        proxy.plan.take_seen()
        self._screen.probe(home, proxy.url + pull.path, "linger")
        proxy.stop()
        asked = [request.path for request in proxy.plan.take_seen()]
        needed = [path for path in asked if _NEEDED.search(path)]
        # The first screenful is asked for once more, ahead of the rest.
        needed.remove(next(path for path in needed if path.endswith(".diff")))
        times = {concurrency: median(replay_ms(server or self._server, self._reviewer.token,
                                               needed, concurrency) for _ in range(self._runs))
                 for concurrency in concurrencies}
        return {"floor": min(times.values()), "requests": len(needed)}

    def opening_from_afar(self, pull: Pull, round_trip: float) -> Figures:
        """Also the `floor` there, and how many round trips come before the first line on a `known`
        and a `new` server. Those are counted by how much later it shows at thrice the latency."""
        with (SlowLink(self._server, round_trip) as link,
              SlowLink(self._server, 3 * round_trip) as slower):
            figures = self.opening(pull, link.url) | self.floor(pull, (8, 16), link.url)
            for name, is_known in (("known", True), ("new", False)):
                near, far = (self.first_line(pull, way.url, is_known) for way in (link, slower))
                figures[name] = (far - near) / (2000 * round_trip) - 1  # one is for connecting
        return figures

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
