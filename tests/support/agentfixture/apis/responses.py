"""OpenAI's responses."""

import json
import secrets
from collections.abc import Iterable

from ..agent import ToolCall
from ..script import Json, SeenRequest
from .api import Api, named_events, text_of


class Responses(Api):
    """A tool in a namespace is named `NAMESPACE.NAME`."""

    def read(self, request: Json) -> SeenRequest:
        items = request["input"]
        tools = [name for holder in (request, *items) for name in _names(holder.get("tools") or ())]
        wants_json = "format" in (request.get("text") or {})
        return SeenRequest([] if wants_json else tools,
                           [text_of(item["content"]) for item in items
                            if item.get("role") == "user"],
                           [text_of(item["output"]) for item in items if "output" in item],
                           request["model"])

    def stream(self, answer: str | ToolCall) -> str:
        key = secrets.token_hex(8)
        progress: list[Json] = []
        item: Json
        if isinstance(answer, str):
            item = {"type": "message", "role": "assistant", "id": f"msg_{key}",
                    "content": [{"type": "output_text", "text": answer}]}
            progress = [{"type": "response.output_item.added", "item": {**item, "content": []}},
                        {"type": "response.output_text.delta", "delta": answer}]
        else:
            namespace, _, name = answer.name.rpartition(".")
            item = {"type": "function_call", "call_id": f"call_{key}", "name": name,
                    "namespace": namespace or None, "arguments": json.dumps(answer.arguments)}
        usage = {"input_tokens": 1000, "output_tokens": 100, "total_tokens": 1100}
        return named_events({"type": "response.created", "response": {"id": key}}, *progress,
                            {"type": "response.output_item.done", "item": item},
                            {"type": "response.completed", "response": {"id": key, "usage": usage}})


def _names(tools: Iterable[Json]) -> list[str]:
    names = []
    for tool in tools:
        name = tool.get("name", tool["type"])
        names += [f"{name}.{inner}" for inner in _names(tool.get("tools", ()))] or [name]
    return names
