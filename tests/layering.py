"""Checks every #include, and the Qt modules that each folder links, against the layers below.

Static libraries enforce nothing: any header can be included, and the final link hides it.
It also keeps the calls of Linux and POSIX in one folder, so that a port replaces only that.
"""

import posixpath
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

CORE = frozenset({"Core", "Concurrent"})
GRAPHICAL = CORE | {"DBus", "Gui", "Svg", "SvgWidgets", "Widgets"}
HEADLESS = CORE | {"DBus", "Network", "Sql"}


@dataclass(frozen=True)
class Layer:
    qt_modules: frozenset[str]
    uses: tuple[str, ...] = ()  # and whatever those use


LAYERS = {
    "models/domain": Layer(CORE),
    "models/diff": Layer(CORE, ("models/domain",)),
    "models/code": Layer(CORE, ("models/diff",)),
    "models/checks": Layer(CORE, ("models/domain",)),
    "models/rules": Layer(CORE, ("models/code",)),
    "models/items": Layer(CORE, ("models/rules",)),
    "views/widgets": Layer(GRAPHICAL, ("models/domain",)),
    "views/markdown": Layer(GRAPHICAL, ("views/widgets",)),
    "views/discussion": Layer(GRAPHICAL, ("views/markdown",)),
    "views/shell": Layer(GRAPHICAL, ("models/items", "views/widgets")),
    "views/diff": Layer(GRAPHICAL, ("models/items", "views/discussion")),
    "views/code": Layer(GRAPHICAL, ("views/diff",)),
    "views/checks": Layer(GRAPHICAL, ("models/checks", "views/widgets")),
    "views/review": Layer(GRAPHICAL, ("models/items", "views/discussion")),
    "views/agent": Layer(GRAPHICAL, ("views/diff", "views/review")),
    "app/system": Layer(CORE, ("models/domain",)),
    "app/forge": Layer(HEADLESS, ("app/git",)),
    "app/store": Layer(HEADLESS, ("app/system",)),
    "app/git": Layer(HEADLESS, ("app/system",)),
    "app/code": Layer(HEADLESS, ("app/git", "models/code")),
    "app/sandbox": Layer(HEADLESS, ("app/system",)),
    "app/agent": Layer(HEADLESS, ("app/sandbox", "models/diff")),
    "app/review": Layer(HEADLESS,
                        ("app/forge", "app/store", "app/code", "models/items", "models/checks")),
    "app/source": Layer(HEADLESS, ("app/review",)),
    "app/automation": Layer(HEADLESS, ("app/review", "app/agent")),
    "app/cli": Layer(HEADLESS, ("app/automation", "app/source")),
    "app/desktop": Layer(GRAPHICAL | HEADLESS,
                         ("app/automation", "app/source", "views/shell", "views/review",
                          "views/agent", "views/code", "views/checks")),
}

# Other libraries' headers that bring a Qt module with them.
_BRINGS_MODULE = {
    r"KSyntaxHighlighting/": "Gui",
    r"(?i)(qcoro/)?qcoro(network|abstractsocket|localsocket|tcpserver)": "Network",
}
_FOLDERS = ("app", "models", "views", "tests")
_INCLUDE = re.compile(r'\s*#\s*include\s*([<"])([^>"]+)[>"]')
_MOC_OUTPUT = re.compile(r".*\.moc|moc_\w+\.cpp")
_STRING_LITERAL = re.compile(r"""["']_(s|L1|ba)\b""")
_LITERALS_HEADER = "models/domain/text.h"

LINUX_FOLDER = "app/system/linux/"
_LINUX_HEADER = re.compile(
    r"(arpa|asm|linux|net|netinet|sys)/.*|csignal|(dirent|dlfcn|fcntl|grp|malloc|netdb|poll"
    r"|pthread|pty|pwd|sched|semaphore|signal|spawn|syslog|termios|unistd|utime)\.h")
# Qt's and the C library's headers bring some of these along, so no include shows their use.
_LINUX_USE = re.compile(
    r"(?<![\w.>])(?<!\w::)(fdatasync|fileno|fork|fsync|gete?[gu]id|getp?pid|ioctl|isatty|mkdtemp"
    r"|popen|prctl|realpath|setenv|sigaction|strsignal|syscall|unsetenv|usleep)(?=\()"
    r'|(?<=")/(proc|sys)(?=[/"])')


def reachable(layer: str) -> set[str]:
    return {layer}.union(*map(reachable, LAYERS[layer].uses))


def installed_qt_headers() -> dict[str, str]:
    """The module of each Qt header, as in {"QWidget": "Widgets"}."""
    qmake = shutil.which("qmake6") or shutil.which("qmake")
    if not qmake:
        sys.exit("layering: qmake6 is not on PATH, and is needed to find Qt's headers")
    folder = subprocess.check_output([qmake, "-query", "QT_INSTALL_HEADERS"], text=True).strip()
    # A class that moved leaves a forwarding header behind. Those moves go from Widgets to Gui to
    # Core, so the name that sorts first wins.
    return {header.name: header.parent.name.removeprefix("Qt")
            for header in sorted(Path(folder).glob("Qt*/*"), reverse=True) if header.is_file()}


def violations(root: Path, qt_headers: Mapping[str, str]) -> Iterator[str]:
    """Each as "file:line: reason"."""
    for path in sorted(path for folder in _FOLDERS for path in (root / folder).rglob("*")):
        is_source = path.suffix in (".cpp", ".h")
        if not is_source and path.name != "CMakeLists.txt":
            continue
        name = path.relative_to(root).as_posix()
        layer = _layer_of(name)
        if is_source and not layer and not name.startswith("tests/"):
            yield f"{name}:1: this folder is not a layer"
        for number, line in enumerate(path.read_text(errors="replace").splitlines(), 1):
            reasons = (_check_include(line, layer, root, qt_headers) if is_source
                       else _check_links(line, layer))
            yield from (f"{name}:{number}: {reason}" for reason in reasons)
            if is_source and layer and not name.startswith(LINUX_FOLDER):
                yield from (f"{name}:{number}: {reason}" for reason in _check_portable(line))
        if is_source:
            yield from _check_literals(name, root)


def _check_literals(name: str, root: Path) -> Iterator[str]:
    """Qt 6.4's headers leak the literals' namespace and 6.8's do not, so the compiler may pass."""
    text = (root / name).read_text(errors="replace")
    literal = _STRING_LITERAL.search(text)
    if literal and _LITERALS_HEADER not in _included_by(name, root):
        number = text.count("\n", 0, literal.start()) + 1
        yield f"{name}:{number}: Qt's string literals need {_LITERALS_HEADER}"


def _included_by(name: str, root: Path) -> set[str]:
    """The file, and each of the project's that it includes, directly or not."""
    found, pending = set(), [name]
    while pending:
        if (file := pending.pop()) not in found and (root / file).is_file():
            found.add(file)
            pending += [header for _, header in
                        _INCLUDE.findall((root / file).read_text(errors="replace"))]
    return found


def _layer_of(path: str) -> str | None:
    folder = "/".join(path.split("/")[:2])
    return folder if folder in LAYERS else None


def _check_include(line: str, layer: str | None, root: Path,
                   qt_headers: Mapping[str, str]) -> Iterator[str]:
    """Tests have no layer and may include anything, as long as it is written from the root."""
    include = _INCLUDE.match(line)
    if not include or _MOC_OUTPUT.fullmatch(header := include[2]):
        return
    if include[1] == '"' or header.split("/")[0] in (*_FOLDERS, ".", ".."):
        if header != posixpath.normpath(header) or not (root / header).is_file():
            yield f"{header} is not a path from the repository's root"
        elif layer and _layer_of(header) not in reachable(layer):
            yield f"{layer} may not include {header}"
    elif layer:
        module = _qt_module(header, qt_headers)
        if module and module not in LAYERS[layer].qt_modules:
            yield f"{layer} may not use Qt {module} ({header})"


def _check_portable(line: str) -> Iterator[str]:
    if include := _INCLUDE.match(line):
        if _LINUX_HEADER.fullmatch(header := include[2]) or header.startswith(LINUX_FOLDER):
            yield f"only {LINUX_FOLDER} may include {header}"
    elif not line.lstrip().startswith("//") and (use := _LINUX_USE.search(line)):
        yield f"only {LINUX_FOLDER} may use {use[0]}"


def _check_links(line: str, layer: str | None) -> Iterator[str]:
    for module in re.findall(r"\bQt6?::(\w+)", line.partition("#")[0]):
        if layer and module not in LAYERS[layer].qt_modules:
            yield f"{layer} may not link Qt {module}"


def _qt_module(header: str, qt_headers: Mapping[str, str]) -> str | None:
    for pattern, module in _BRINGS_MODULE.items():
        if re.match(pattern, header):
            return module
    if qualified := re.match(r"Qt(\w+)/", header):
        return qualified[1]
    return qt_headers.get(header)


def main(root: Path) -> int:
    if not any((root / layer).is_dir() for layer in LAYERS):
        sys.exit(f"layering: {root} holds none of the layers")
    found = list(violations(root, installed_qt_headers()))
    print("\n".join(found) or "Every include keeps to the layers.")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).resolve().parents[1]))
