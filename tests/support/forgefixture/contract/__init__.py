"""Holds a stand-in and its clients to the forge's API description. Node.js does the checking."""

import json
import os
import shutil
import subprocess
import threading
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..binary import dev_cache
from ..failure import FixtureError
from ..loopback import Request


@dataclass(frozen=True)
class Routed:
    operation: str | None  # the description's operationId
    parameters: dict[str, Any]  # from the path and the query
    body: Any
    problems: list[str]


class Contract:
    """`arguments` are those of main.cjs. May be used from any thread."""

    def __init__(self, *arguments: str) -> None:
        node = shutil.which("node")
        packages = dev_cache() / "forge-apis/node_modules"
        if not node or not packages.is_dir():
            raise FixtureError(
                f"the stand-ins need Node.js and {packages}. packaging/test installs both.")
        self._lock = threading.Lock()
        self._violations: list[str] = []
        self._checker = subprocess.Popen(
            [node, str(Path(__file__).with_name("main.cjs")), *arguments], stdin=subprocess.PIPE,
            stdout=subprocess.PIPE, env={**os.environ, "NODE_PATH": str(packages)})

    def stop(self) -> None:
        with self._lock:
            self._checker.communicate()

    def ask(self, op: str, **arguments: Any) -> Any:
        assert self._checker.stdin and self._checker.stdout
        with self._lock:
            self._checker.stdin.write(json.dumps({"op": op, **arguments}).encode() + b"\n")
            self._checker.stdin.flush()
            line = self._checker.stdout.readline()
        answer = json.loads(line) if line else {"error": "it has exited"}
        if "error" in answer:
            raise FixtureError(f"the API checker failed: {answer['error']}")
        return answer["result"]

    def check_request(self, request: Request, api_root: str) -> Routed:
        problems = []
        body = None
        try:
            body = json.loads(request.body or "null")
        except ValueError:
            problems.append("the body is not JSON")
        if request.body and request.headers.get_content_type() != "application/json":
            problems.append("the body is not declared as application/json")
        found = self.ask("request", method=request.method, query=request.query, body=body,
                         path=request.path.removeprefix(api_root))
        problems += found["problems"]
        self.report(request, *problems)
        return Routed(found["operation"], found["parameters"], body, problems)

    def check_reply(self, request: Request, operation: str, status: int, body: Any) -> Any:
        """Returns the body to send. It is None for a reply that is not JSON."""
        found = self.ask("reply", operation=operation, status=status, body=body)
        self.report(request, *found["problems"])
        return found["body"]

    def report(self, request: Request, *problems: str) -> None:
        with self._lock:
            self._violations += [f"{request.method} {request.target}: {each}" for each in problems]

    def take_violations(self) -> list[str]:
        with self._lock:
            violations, self._violations = self._violations, []
        return violations
