"""Finds the server program. packaging/lib/server.sh looks in the same places."""

import os
import shutil
from pathlib import Path

from .failure import FixtureError


def find_server() -> Path:
    if chosen := os.environ.get("GITEA_BIN"):
        if found := shutil.which(chosen):
            return Path(found).resolve()
        raise FixtureError(f"GITEA_BIN is {chosen}, which is not an executable file")

    cached = dev_cache() / "gitea/bin/gitea"
    for candidate in ("forgejo", "gitea", str(cached)):
        if found := shutil.which(candidate):
            return Path(found).resolve()
    raise FixtureError(
        f"no Gitea or Forgejo server: neither is on PATH, and {cached} does not exist. "
        "Run packaging/test, which installs one, or set GITEA_BIN.")


def dev_cache() -> Path:
    caches = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return Path(os.environ.get("PROOFDECK_DEV_CACHE") or caches / "proofdeck-dev")
