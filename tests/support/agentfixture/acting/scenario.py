"""The stand-in's script, and the log of what became of it.

SCRIPT.json holds

    turns    lists of steps. The n-th prompt in the log plays the n-th; the last one repeats.
    answers  steps by words that a prompt holds. They go before `turns`. Among them,
             {"fix_threads": TEXT} answers each of the prompt's threads as fixed.
    load     offer session/load, and replay an old reply there (true by default)
    tools    connect to the MCP server (true by default)
    sign_in  refuse sessions as an agent does that needs signing in (false by default)

SCRIPT.json.log gets a JSON line for each `event`, from every process that plays the script:

    start {pid, argv, cwd, environment}   session {cwd, loaded}   tools {tools}   prompt {text}
    result {tool, text, isError}          shell {output, status}  child {pid}     answer {code}
    permission {outcome}                  hanging                 cancel
"""

import fcntl
import json
import os
import re
import sys
from pathlib import Path

from .wire import Json, write_json


class Scenario:
    def __init__(self, path: Path) -> None:
        script = json.loads(path.read_bytes())
        self.loads: bool = script.get("load", True)
        self.uses_tools: bool = script.get("tools", True)
        self.needs_sign_in: bool = script.get("sign_in", False)
        self._turns: list[list[Json]] = script.get("turns") or [[]]
        self._answers: dict[str, list[Json]] = script.get("answers", {})
        self._log = Path(f"{path}.log")
        self.log("start", pid=os.getpid(), argv=sys.argv, cwd=os.getcwd(),
                 environment=dict(os.environ))

    def log(self, event: str, **details: object) -> None:
        with self._log.open("ab") as log:
            write_json(log.fileno(), {"event": event, **details})

    def take_turn(self, prompt: str) -> list[Json]:
        with self._log.open("rb") as log:
            fcntl.flock(log, fcntl.LOCK_EX)
            # Not parsed: another process may be half way through a line.
            earlier = sum(line.startswith(b'{"event": "prompt"') for line in log)
            self.log("prompt", text=prompt)
        for words, steps in self._answers.items():
            if words in prompt:
                return [_for_threads(step, prompt) for step in steps]
        return self._turns[min(earlier, len(self._turns) - 1)]


def _for_threads(step: Json, prompt: str) -> Json:
    if "fix_threads" not in step:
        return step
    threads = re.findall(r"^Thread (\d+), on ", prompt, re.MULTILINE)
    return {"say": "".join(f"\nREPLY_START {thread} fixed\n{step['fix_threads']}\nREPLY_END\n"
                           for thread in threads)}
