"""Usage: tidy.py BUILD CACHE FILE...

Runs clang-tidy on the translation units of BUILD, a folder at the top of the checkout, that compile
any FILE. A unit that passed is remembered in CACHE by the content of everything that it reads.
"""

import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

# Earlier versions also search the headers of Qt, which takes four times as long.
CLANG_TIDY = "clang-tidy-22"


@dataclass(frozen=True)
class Unit:
    file: Path
    folder: Path
    command: str

    def sources(self) -> set[Path]:
        """The file itself or, for a unity unit, the files that it strings together."""
        if self.file.parent.name != "Unity":
            return {self.file.resolve()}
        included = re.findall(r'^#include "(.+)"', self.file.read_text(), re.MULTILINE)
        return {(self.file.parent / name).resolve() for name in included}

    def compiler(self) -> list[str]:
        """Its program and options, without the precompiled header, so missing includes show."""
        command = re.sub(r" -Xclang -include(-pch)? -Xclang \S+", "", self.command)
        arguments = shlex.split(command)
        return arguments[:arguments.index("-o")]

    def inputs(self) -> list[Path]:
        rule = subprocess.check_output([*self.compiler(), "-M", self.file], cwd=self.folder,
                                       text=True)
        return [self.folder / name for name in shlex.split(rule.replace("\\\n", " "))[1:]]


class Linter:
    def __init__(self, build: Path, cache: Path) -> None:
        self._root = build.parent
        self._cache = cache
        config = self._root / ".clang-tidy"
        # To clang-tidy, the sources of a unity unit are headers. Without a filter that lets them
        # through it would report nothing at all, so this is not left to the configuration.
        self._command = [CLANG_TIDY, "--quiet", f"--config-file={config}",
                         "--header-filter=.*", "--exclude-header-filter=_autogen/|/qrc_[^/]*$",
                         "--warnings-as-errors=*"]
        self._settings = [subprocess.check_output([CLANG_TIDY, "--version"]).splitlines()[0],
                          config.read_bytes(), shlex.join(self._command).encode()]

    def check(self, unit: Unit) -> bool:
        passed = self._cache / self._key(unit)
        if passed.exists():
            return True
        done = subprocess.run([*self._command, str(unit.file), "--", *unit.compiler()[1:]],
                              cwd=unit.folder, text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        name = os.path.relpath(unit.file, self._root)
        if done.returncode != 0:
            print(f"FAILED {name}\n{done.stdout}", flush=True)
            return False
        print(f"passed {name}", flush=True)
        passed.touch()
        return True

    def _key(self, unit: Unit) -> str:
        parts = [*self._settings, unit.command.encode()]
        for path in unit.inputs():
            parts += [bytes(path), self._file_digest(path)]
        return self._digest(b"\0".join(parts)).hex()

    @functools.cache
    def _file_digest(self, path: Path) -> bytes:
        return self._digest(path.read_bytes())

    def _digest(self, content: bytes) -> bytes:
        """The same wherever the checkout lies."""
        return hashlib.sha256(content.replace(bytes(self._root) + b"/", b"")).digest()


def main() -> int:
    build, cache, *files = map(Path, sys.argv[1:])
    wanted = {file.resolve() for file in files if file.suffix == ".cpp"}
    database = json.loads((build / "compile_commands.json").read_text())
    units = [Unit(Path(entry["file"]), Path(entry["directory"]), entry["command"])
             for entry in database]
    units = [unit for unit in units if unit.sources() & wanted]
    # The largest first, so that none is left to run alone at the end.
    units.sort(key=lambda unit: len(unit.sources()), reverse=True)

    unchecked = wanted.difference(*(unit.sources() for unit in units))
    for file in sorted(unchecked):
        print(f"{file}: no target compiles this file, so it cannot be checked")

    cache.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(Linter(build, cache).check, units))
    print(f"{sum(results)} of {len(results)} translation units are clean")
    return 0 if all(results) and not unchecked else 1


if __name__ == "__main__":
    sys.exit(main())
