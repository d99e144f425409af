"""Finds each co_await in a conditional expression, or to the right of && or ||.

GCC 14 can run such a wait although its branch was not chosen, and says nothing. Early returns work
with every compiler.
"""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

_TOKEN = re.compile(r"""
    //[^\n]* | /\*.*?\*/ | R"(\w*)\(.*?\)\1" | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*'
    | \d[\w']* | \w+ | && | \|\| | [=!<>]= | \S""", re.VERBOSE | re.DOTALL)
_FOLDERS = ("app", "models", "views", "tests")


@dataclass
class Expression:
    """What has been read of it, at one depth of brackets."""
    awaits: list[int] = field(default_factory=list)  # by their offsets
    is_conditional: bool = False


def conditional_awaits(source: str) -> list[int]:
    """Their line numbers."""
    found: set[int] = set()
    # For each open bracket, the expression in it, and the awaits that were in those before.
    stack: list[tuple[Expression, list[int]]] = [(Expression(), [])]
    for token in _TOKEN.finditer(source):
        current, earlier = stack[-1]
        match token[0]:
            case "(" | "[" | "{":
                stack.append((Expression(), []))
            case ")" | "]" | "}" if len(stack) > 1:
                stack.pop()
                stack[-1][0].awaits += earlier + current.awaits
            case "," | "=":
                stack[-1] = (Expression(), earlier + current.awaits)
            case ";" | "co_return":
                # A statement's waits are its own, also in a lambda within an expression.
                stack[-1] = (Expression(), [])
            case "?":
                current.is_conditional = True
            case "&&" | "||":
                stack[-1] = (Expression(is_conditional=True), earlier + current.awaits)
            case "co_await":
                current.awaits.append(token.start())
        if stack[-1][0].is_conditional:
            found.update(stack[-1][0].awaits)
    return sorted({source.count("\n", 0, offset) + 1 for offset in found})


def violations(root: Path) -> Iterator[str]:
    for path in sorted(path for folder in _FOLDERS for path in (root / folder).rglob("*")):
        if path.suffix in (".cpp", ".h") and "co_await" in (source := path.read_text()):
            for line in conditional_awaits(source):
                yield f"{path.relative_to(root)}:{line}: co_await in a conditional expression"


def main(root: Path) -> int:
    found = list(violations(root))
    print("\n".join(found) or "No co_await is in a conditional expression.")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).resolve().parents[1]))
