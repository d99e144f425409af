"""Usage: python3 -m shellhelp PROOFDECK-CLI FOLDER

FOLDER is laid out like /usr/share.
"""

import gzip
import sys
from pathlib import Path

from . import completions, manpages
from .commands import read_commands


def main(program: str, folder: str) -> None:
    version, commands = read_commands(program)
    for name, text in {
        "man/man1/proofdeck.1.gz": manpages.window_page(version),
        "man/man1/proofdeck-cli.1.gz": manpages.command_line_page(version, commands),
        "bash-completion/completions/proofdeck-cli": completions.for_bash(commands),
        "fish/vendor_completions.d/proofdeck-cli.fish": completions.for_fish(commands),
        # Debian's zsh looks for the first in /usr, and for the second in /usr/local.
        "zsh/vendor-completions/_proofdeck-cli": completions.for_zsh(commands),
        "zsh/site-functions/_proofdeck-cli": completions.for_zsh(commands),
    }.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        content = text.encode()
        path.write_bytes(gzip.compress(content, mtime=0) if path.suffix == ".gz" else content)


if __name__ == "__main__":
    main(*sys.argv[1:])
