"""The real server's backend, with its API reached through the translating layer."""

from ..appini import Settings
from ..client import Client
from ..contract import Contract
from ..forge import Forge
from ..oracle import Oracle
from ..server import Server
from ..state import State
from .layer import Layer


class Forgejo(Forge):
    def __init__(self, sub_path: str, settings: Settings | None, version: int,
                 resolve: bool, personal_tokens: bool) -> None:
        self._contract = Contract("forgejo", str(version), *(["resolve"] if resolve else []))
        try:
            super().__init__(Server(sub_path, settings), personal_tokens)
        except BaseException:
            self._contract.stop()
            raise
        self._layer = Layer(self, self._contract, version)
        self.client = Client(self._layer.url)

    def stop(self) -> None:
        self._layer.stop()
        self._contract.stop()
        super().stop()

    def violations(self) -> list[str]:
        return self._contract.take_violations()

    def state(self, repo: str, number: int) -> State:
        reviews = self._layer.reviews
        with self._layer.lock:
            if pull := reviews.tables.pull(repo, number):
                reviews.anchors.catch_up(pull)
                return Oracle(self.server, repo, number).state(reviews.anchors.place)
        return super().state(repo, number)
