"""Anthropic's messages."""

import json
import secrets

from ..agent import ToolCall
from ..script import Json, SeenRequest
from .api import Api, named_events, text_of


class Messages(Api):
    def read(self, request: Json) -> SeenRequest:
        contents = [message["content"] for message in request["messages"]
                    if message["role"] == "user"]
        results = [text_of(block["content"]) for content in contents if isinstance(content, list)
                   for block in content if block["type"] == "tool_result"]
        return SeenRequest([tool["name"] for tool in request.get("tools", ())],
                           [text_of(content) for content in contents], results, request["model"])

    def stream(self, answer: str | ToolCall) -> str:
        block: Json
        if isinstance(answer, str):
            block, reason = {"type": "text", "text": ""}, "end_turn"
            delta = {"type": "text_delta", "text": answer}
        else:
            block, reason = {"type": "tool_use", "id": f"toolu_{secrets.token_hex(8)}",
                             "name": answer.name, "input": {}}, "tool_use"
            delta = {"type": "input_json_delta", "partial_json": json.dumps(answer.arguments)}
        message = {"id": f"msg_{secrets.token_hex(8)}", "type": "message", "role": "assistant",
                   "model": "claude-sonnet-4-5", "content": [],
                   "usage": {"input_tokens": 1000, "output_tokens": 0}}
        return named_events(
            {"type": "message_start", "message": message},
            {"type": "content_block_start", "index": 0, "content_block": block},
            {"type": "content_block_delta", "index": 0, "delta": delta},
            {"type": "content_block_stop", "index": 0},
            {"type": "message_delta", "delta": {"stop_reason": reason},
             "usage": {"output_tokens": 100}},
            {"type": "message_stop"})
