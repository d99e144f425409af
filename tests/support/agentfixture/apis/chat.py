"""OpenAI's chat completions."""

import json
import secrets

from ..agent import ToolCall
from ..script import Json, SeenRequest
from .api import Api, text_of


class Chat(Api):
    def read(self, request: Json) -> SeenRequest:
        def texts(role: str) -> list[str]:
            return [text_of(message["content"]) for message in request["messages"]
                    if message["role"] == role]

        tools = [tool["function"]["name"] for tool in request.get("tools") or ()]
        return SeenRequest(tools, texts("user"), texts("tool"))

    def stream(self, answer: str | ToolCall) -> str:
        if isinstance(answer, str):
            chunks = _chunk({"role": "assistant", "content": answer}, None), _chunk({}, "stop")
        else:
            call = {"index": 0, "id": f"call_{secrets.token_hex(8)}", "type": "function",
                    "function": {"name": answer.name, "arguments": json.dumps(answer.arguments)}}
            chunks = (_chunk({"role": "assistant", "tool_calls": [call]}, None),
                      _chunk({}, "tool_calls"))
        return "".join(f"data: {chunk}\n\n" for chunk in (*chunks, "[DONE]"))


def _chunk(delta: Json, finish_reason: str | None) -> str:
    return json.dumps({"id": "scripted", "object": "chat.completion.chunk", "model": "m",
                       "choices": [{"index": 0, "delta": delta, "finish_reason": finish_reason}]})
