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


def link_node_program(home: Path, agent: str, program: str) -> None:
    """Puts it on the PATH of `home`, with the Node.js that it needs."""
    (home / "bin" / program).symlink_to(installed_file(agent, f".bin/{program}"))
    (home / "bin/node").symlink_to(dev_cache().absolute() / "agents/node/bin/node")
