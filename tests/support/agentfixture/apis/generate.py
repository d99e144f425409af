"""Google's generateContent."""

import json

from ..agent import ToolCall
from ..script import Json, SeenRequest
from .api import Api, text_of


class Generate(Api):
    def read(self, request: Json) -> SeenRequest:
        tools = [function["name"] for tool in request.get("tools", ())
                 for function in tool.get("functionDeclarations", ())]
        turns = [turn["parts"] for turn in request["contents"] if turn["role"] == "user"]
        results = [json.dumps(part["functionResponse"]["response"])
                   for parts in turns for part in parts if "functionResponse" in part]
        return SeenRequest(tools, [text_of(parts) for parts in turns], results)

    def stream(self, answer: str | ToolCall) -> str:
        part: Json = ({"text": answer} if isinstance(answer, str)
                      else {"functionCall": {"name": answer.name, "args": answer.arguments}})
        candidate = {"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}
        return f"data: {json.dumps({'candidates': [candidate]})}\n\n"
