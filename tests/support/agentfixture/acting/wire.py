"""Unbuffered output in UTF-8, whatever the locale."""

import json
import os
from collections.abc import Mapping
from typing import Any

Json = Mapping[str, Any]

STDOUT = 1
STDERR = 2


def write(descriptor: int, text: str) -> None:
    data = memoryview(text.encode(errors="backslashreplace"))
    while data:
        data = data[os.write(descriptor, data):]


def write_json(descriptor: int, value: Json) -> None:
    write(descriptor, json.dumps(value, ensure_ascii=False) + "\n")


def write_rpc(descriptor: int, **message: object) -> None:
    write_json(descriptor, {"jsonrpc": "2.0", **message})
