"""The command line's own description of itself."""

import json
import os
import subprocess
from dataclasses import dataclass


@dataclass(frozen=True)
class Option:
    name: str
    value: str  # empty for a flag
    description: str

    @property
    def takes_file(self) -> bool:
        return self.value == "FILE"

    @property
    def choices(self) -> list[str]:
        return _CHOICES.get(self.name, [])


_CHOICES = {"event": ["approve", "request-changes", "comment"], "side": ["old", "new"],
            "from": ["gh", "tea"]}


@dataclass(frozen=True)
class Command:
    name: str
    summary: str
    usage: list[str]
    examples: list[str]
    options: list[Option]

    @property
    def actions(self) -> list[str]:
        """Such as `login` in `auth login`."""
        firsts = (usage.split(" ")[0].strip("[]") for usage in self.usage)
        words = (word for first in firsts for word in first.split("|"))
        return list(dict.fromkeys(word for word in words if word.isalpha() and word.islower()))

    @property
    def short_summary(self) -> str:
        return self.summary.split(". ")[0].rstrip(".")


def read_commands(program: str) -> tuple[str, list[Command]]:
    """With the program's version."""
    untranslated = {**os.environ, "LC_ALL": "C.UTF-8", "LANGUAGE": ""}
    printed = json.loads(subprocess.check_output([program, "--help", "--json"], env=untranslated))
    return printed["version"], [
        Command(entry["name"], entry["summary"], entry["usage"], entry["examples"],
                [Option(**option) for option in entry["options"]])
        for entry in printed["commands"]]
