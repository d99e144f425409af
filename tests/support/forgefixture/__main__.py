"""Answers each line {"op": ..., ...} on standard input with {"result": ...} or {"error": ...}."""

import json
import sys
from typing import Any

from .failure import FixtureError
from .lifetime import exit_with_parent
from .operations import Operations


def answer(operations: Operations, line: bytes) -> dict[str, Any]:
    try:
        arguments = json.loads(line)
        name = arguments.pop("op")
        if name.startswith("_") or not hasattr(operations, name):
            raise FixtureError(f"unknown op {name}")
        return {"result": getattr(operations, name)(**arguments)}
    except FixtureError as error:
        return {"error": str(error)}
    except Exception as error:  # The caller is waiting for a line, whatever went wrong.
        return {"error": f"{type(error).__name__}: {error}"}


def main() -> None:
    exit_with_parent()
    operations = Operations()
    try:
        for line in sys.stdin.buffer:
            print(json.dumps(answer(operations, line)), flush=True)
    finally:
        operations.stop()


if __name__ == "__main__":
    main()
