"""What the model's server needs to know about an API."""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterable

from ..agent import ToolCall
from ..script import Json, SeenRequest


class Api(ABC):
    @abstractmethod
    def read(self, request: Json) -> SeenRequest:
        """Without tools for a request that is no part of the turn, such as one for a title."""

    @abstractmethod
    def stream(self, answer: str | ToolCall) -> str:
        """The answer as server-sent events."""


def text_of(content: str | Iterable[Json]) -> str:
    if isinstance(content, str):
        return content
    return "\n".join(part["text"] for part in content if "text" in part)


def named_events(*events: Json) -> str:
    return "".join(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in events)
