"""Decides what the model answers, and records what it was asked.

Each request that offers tools uses up one step:

    {"say": TEXT}
    {"write": RELATIVE_PATH, "content": TEXT}
    {"bash": COMMAND}
    {"tool": NAME, "arguments": {...}}   a tool of the MCP server
    {"status": 400}                      an HTTP error
    {"hang": true}                       no answer until the client goes away
"""

import threading
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from forgefixture.failure import FixtureError

from .agent import Agent, ToolCall

Json = Mapping[str, Any]


@dataclass(frozen=True)
class Failure:
    status: int


class Hang:
    pass


Answer = str | ToolCall | Failure | Hang


@dataclass(frozen=True)
class SeenRequest:
    tools: list[str]
    user: list[str]
    results: list[str]
    model: str = ""


class Script:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._answers: deque[Answer] = deque()
        self._seen: list[SeenRequest] = []
        self._searched_for: ToolCall | None = None

    def replace(self, steps: Sequence[Json], agent: Agent) -> None:
        answers = deque(_translated(step, agent) for step in steps)
        with self._lock:
            self._answers = answers

    def take_seen(self) -> list[SeenRequest]:
        with self._lock:
            seen, self._seen = self._seen, []
        return seen

    def answer(self, request: SeenRequest) -> Answer:
        if not request.tools:
            return "A title"
        with self._lock:
            self._seen.append(request)
            answer = self._answers.popleft() if self._answers else "The script has ended."
            if not isinstance(answer, ToolCall) or answer.name in request.tools:
                return answer
            # Claude Code offers an MCP tool only once the model has looked for it.
            if "ToolSearch" in request.tools and answer is not self._searched_for:
                self._searched_for = answer
                self._answers.appendleft(answer)
                return ToolCall("ToolSearch", {"query": f"select:{answer.name}"})
        return f"The tool {answer.name} is not among {request.tools}."


def _translated(step: Json, agent: Agent) -> Answer:
    match step:
        case {"say": str(text)}:
            return text
        case {"write": str(path), "content": str(content)}:
            return agent.write(path, content)
        case {"bash": str(command)}:
            return agent.bash(command)
        case {"tool": str(name)}:
            return ToolCall(agent.mcp_name(name), step.get("arguments", {}))
        case {"status": int(status)}:
            return Failure(status)
        case {"hang": True}:
            return Hang()
    raise FixtureError(f"unknown step {step}")
