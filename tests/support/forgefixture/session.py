"""The one server that a run of the protocol talks about."""

from typing import Any, TypeVar

from .backend import Backend
from .failure import FixtureError
from .proxy import Proxy

Result = dict[str, Any]
_Kind = TypeVar("_Kind", bound=Backend)


class Session:
    def __init__(self) -> None:
        self._started: Backend | None = None
        self._proxy: Proxy | None = None

    @property
    def _forge(self) -> Backend:
        if not self._started:
            raise FixtureError("the server is not running: send `start` first")
        return self._started

    def _only(self, kind: type[_Kind]) -> _Kind:
        forge = self._forge
        if not isinstance(forge, kind):
            raise FixtureError("this op does not exist for the forge that was started")
        return forge

    @property
    def _front(self) -> Proxy:
        if not self._proxy:
            self._proxy = Proxy(self._forge.client.url)
        return self._proxy
