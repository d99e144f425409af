"""The reviewer's own checkout of acme/parser, with work that is in no pull request yet."""

from pathlib import Path

from ..repository import Repository
from .project import REVIEWER

_PATCHES = Path(__file__).with_name("commits")


def create_checkout(repository: Repository, folder: Path) -> None:
    """One commit on a branch of its own, and more that is not committed."""
    def git(*arguments: str) -> None:
        repository.git("-C", str(folder), *arguments)

    repository.git("clone", "--quiet", "--branch=main", ".", str(folder))
    git("remote", "set-head", "origin", "main")
    git("config", "user.name", REVIEWER)
    git("config", "user.email", f"{REVIEWER}@example.org")
    git("switch", "--quiet", "--create", "yaml-settings")
    git("apply", "--index", str(_PATCHES / "1-loader.patch"))
    git("commit", "--quiet", "--message", "Load settings from parser.yaml")
    git("apply", str(_PATCHES / "2-callers.patch"))
