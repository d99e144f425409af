"""Answers each line {"op": ..., ...} on standard input with {"result": ...} or {"error": ...}."""

import json
import sys
from typing import Any, Protocol

from .failure import FixtureError
from .lifetime import exit_with_parent


class Fixture(Protocol):
    """Every public method is a request: `op` names it, and the other keys are its arguments."""

    def stop(self) -> object: ...


def serve(fixture: Fixture) -> None:
    """Stops the fixture when standard input closes or the parent process ends."""
    exit_with_parent()
    try:
        for line in sys.stdin.buffer:
            print(json.dumps(_answer(fixture, line)), flush=True)
    finally:
        fixture.stop()


def _answer(fixture: Fixture, line: bytes) -> dict[str, Any]:
    try:
        arguments = json.loads(line)
        name = arguments.pop("op")
        if name.startswith("_") or not hasattr(fixture, name):
            raise FixtureError(f"unknown op {name}")
        return {"result": getattr(fixture, name)(**arguments)}
    except FixtureError as error:
        return {"error": str(error)}
    except Exception as error:  # The caller is waiting for a line, whatever went wrong.
        return {"error": f"{type(error).__name__}: {error}"}
