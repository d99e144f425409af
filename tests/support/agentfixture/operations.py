"""The requests of the JSON-lines protocol: `op` names a method, the other keys its arguments."""

import os
import shutil
import tempfile
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from forgefixture.failure import FixtureError
from forgefixture.supervisor import remove

from .agent import Agent
from .claude import Claude
from .codex import Codex
from .gemini import Gemini
from .model import Model
from .omp import Omp
from .opencode import Opencode
from .script import Json, Script

Result = dict[str, Any]

_AGENTS: dict[str, Agent] = {"claude": Claude(), "codex": Codex(), "gemini": Gemini(),
                             "omp": Omp(), "opencode": Opencode()}


class Operations:
    def __init__(self) -> None:
        self._script = Script()
        self._model = Model(self._script)
        self._agent: Agent | None = None
        self._homes: list[Path] = []

    def agent(self, name: str, asks: bool = False) -> Result:
        """Its entry in the settings and the user's environment, with a new home.

        The environment is complete. With `asks`, a shell command needs the client's permission.
        """
        if name not in _AGENTS:
            raise FixtureError(f"unknown agent {name}: there are {', '.join(_AGENTS)}")
        self._agent = _AGENTS[name]
        home = Path(tempfile.mkdtemp(prefix="agentfixture-")).resolve()
        self._homes.append(home)
        environment = _furnish(home)
        launch = self._agent.set_up(home, self._model.url, asks)
        entry: Result = {"sandbox": {"hosts": [self._model.host]}}
        if launch.command:
            entry["acp"] = launch.command
        proxy = {"https_proxy": self._model.url, "no_proxy": "127.0.0.1,localhost"}
        return {"entry": entry, "environment": environment | proxy | launch.environment}

    def script(self, steps: Sequence[Json]) -> Result:
        """Replaces the model's script, for the agent asked for last; see `script.py`."""
        if not self._agent:
            raise FixtureError("a script is for an agent: send `agent` first")
        self._script.replace(steps, self._agent)
        return {}

    def requests(self) -> list[Result]:
        """The requests with tools that reached the model since the last call."""
        return [asdict(request) for request in self._script.take_seen()]

    def stop(self) -> Result:
        """Removes the homes, as closing standard input does."""
        while self._homes:
            remove(str(self._homes.pop()))
        return {}


def _furnish(home: Path) -> dict[str, str]:
    """Returns the part of the environment that is the same for every agent."""
    git = shutil.which("git")
    if not git:
        raise FixtureError("git is not on PATH")
    (home / "tmp").mkdir()
    (home / "bin").mkdir()
    (home / "bin/git").symlink_to(Path(git).absolute())
    return {"HOME": str(home), "TMPDIR": str(home / "tmp"), "LANG": "C.UTF-8",
            "PATH": f"{home / 'bin'}{os.pathsep}{os.defpath}"}
