"""GitHub's error replies."""

from collections.abc import Iterable
from typing import Any, TypeVar

from ..loopback import Answer, Stop

_Item = TypeVar("_Item")


def refusal(status: int, message: str, *headers: tuple[str, str], **more: Any) -> Stop:
    body = {"message": message, "documentation_url": "https://docs.github.com/rest",
            "status": str(status), **more}
    return Stop(Answer.of(status, body, *headers))


def not_found() -> Stop:
    return refusal(404, "Not Found")


def first(items: Iterable[_Item]) -> _Item:
    for item in items:
        return item
    raise not_found()


class Invalid(Exception):
    """A 422. Whether its `errors` are strings or objects depends on the route."""
