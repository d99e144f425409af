"""Usage: emojitable.py SOURCE TABLE

Turns goldmark-emoji's list of GitHub's emoji, which is Go source, into lines of "NAME EMOJI".
"""

import re
import sys
from pathlib import Path

ENTRY = re.compile(r'NewEmoji\(".*", \[\]\w+\{(?P<code_points>[^}]+)\}, (?P<names>".*")\)')
# Forges call two reactions by names of their own, and version 1.0.1 lists one name for each emoji.
ALIASES = {"hooray": "tada", "laugh": "smile", "thumbsdown": "-1", "thumbsup": "+1"}


def read_emoji(source: str) -> dict[str, str]:
    emoji = {}
    for entry in ENTRY.finditer(source):
        symbol = "".join(chr(int(number, 0)) for number in entry["code_points"].split(","))
        for name in re.findall(r'"([^"]+)"', entry["names"]):
            emoji[name] = symbol
    return emoji


def main(source: Path, table: Path) -> None:
    emoji = read_emoji(source.read_text(encoding="utf-8"))
    if not emoji.keys() >= set(ALIASES.values()):
        sys.exit(f"emojitable: {source} is not goldmark-emoji's list of GitHub's emoji")
    emoji |= {alias: emoji[name] for alias, name in ALIASES.items()}
    lines = [f"{name} {symbol}\n" for name, symbol in sorted(emoji.items())]
    table.write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), Path(sys.argv[2]))
