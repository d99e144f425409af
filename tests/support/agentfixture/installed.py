"""Finds what packaging/lib/agents.sh has installed."""

from pathlib import Path

from forgefixture.binary import dev_cache
from forgefixture.failure import FixtureError


def installed_file(agent: str, path: str) -> Path:
    """`path` is below the agent's node_modules."""
    file = dev_cache().absolute() / "agents" / agent / "node_modules" / path
    if not file.is_file():
        raise FixtureError(f"{agent} is not installed: {file} does not exist. "
                           "Run packaging/test, which installs it.")
    return file
