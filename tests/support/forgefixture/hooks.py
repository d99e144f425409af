"""Git hooks that start the server's own only where those are needed.

Gitea starts its whole program for each hook, which is most of what a push costs. That program
returns at once for the server's own pushes, and its `update` only guards `refs/pull`. Otherwise it
passes the push on to the running server, which the fixture can do itself for those that only set a
test up. A push by the program under test goes through Gitea's hooks.
"""

import json
from dataclasses import dataclass
from pathlib import Path

from .client import Account, Client
from .failure import FixtureError

# The push option with which the pusher promises to call `Announcer.announce`.
ANNOUNCED = "forgefixture-announces"

_UNLESS_KNOWN = (f'[ "$GITEA_INTERNAL_PUSH" = true ] || [ "$GIT_PUSH_OPTION_0" = {ANNOUNCED} ]'
                 " && exit 0")
_SKIPS = {
    "pre-receive": _UNLESS_KNOWN,
    "post-receive": _UNLESS_KNOWN,
    "update": 'case "$GITEA_INTERNAL_PUSH $1" in true*) exit 0;; *refs/pull/*) ;; *) exit 0;; esac',
    "proc-receive": "",
}


def write_hooks(folder: Path) -> None:
    """For `core.hooksPath`."""
    folder.mkdir()
    folder.chmod(0o755)
    for name, skip in _SKIPS.items():
        hook = folder / name
        hook.write_text(f'#!/bin/sh\n{skip}\nexec "$GIT_DIR/hooks/{name}" "$@"\n')
        hook.chmod(0o755)


@dataclass(frozen=True)
class Announcer:
    """Tells the server of a push as its `post-receive` would."""

    client: Client
    internal_token: str

    @staticmethod
    def suits(version: str) -> bool:
        """The route is Gitea's private one, and may differ in another release."""
        return version.startswith("1.25.")

    def announce(self, repo: str, pusher: Account, ref: str, old: str, new: str) -> None:
        user = self.client.call(pusher, "GET", "/user")
        push = {"UserID": user["id"], "UserName": pusher.login, "RefFullNames": [ref],
                "OldCommitIDs": [old], "NewCommitIDs": [new]}
        reply = self.client.send(
            "POST", f"/api/internal/hook/post-receive/{repo}", json.dumps(push).encode(),
            {"Content-Type": "application/json",
             "X-Gitea-Internal-Auth": f"Bearer {self.internal_token}"})
        if problem := reply.checked().json.get("Err"):
            raise FixtureError(f"the server did not take the push to {repo}: {problem}")
