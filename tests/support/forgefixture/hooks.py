"""Git hooks that start the server's own only where those do something.

Gitea starts its whole program for each hook, which is most of what a pull request costs. That
program returns at once for the server's own pushes, and its `update` only guards `refs/pull`.
"""

from pathlib import Path

_SKIPS = {
    "pre-receive": '[ "$GITEA_INTERNAL_PUSH" = true ] && exit 0',
    "post-receive": '[ "$GITEA_INTERNAL_PUSH" = true ] && exit 0',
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
