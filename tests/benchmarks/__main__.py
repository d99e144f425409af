"""Prints the tables of docs/performance.md. `tests/benchmarks/run` builds and starts it."""

import argparse
import sys
import tempfile
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from forgefixture.failure import FixtureError
from forgefixture.forge import Forge
from forgefixture.lifetime import exit_on_signals
from forgefixture.server import Server

from .bench import Bench
from .checkout import create_checkout, measure_checkout
from .joblog import measure_log
from .pulls import Pull, Shape, create_pull
from .web import PATIENCE
from .window import Screen

LARGE = Shape("large", 300, 20_000, 200)
HUGE = Shape("huge", 3000, 200_000, 500)
MILLION = Shape("million", 30, 600, bulk=1_000_000)
STALLS = ("loading", "typing", "searching", "resizing", "splitting")
PARTS = ("large", "huge", "code", "checkout", "log", "growth", "latency", "idle")


def print_row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def print_heading(*cells: str) -> None:
    print()
    print_row(*cells)
    print("|---" * len(cells) + "|")


def print_target(name: str, value: float, limit: float, unit: str, detail: str = "") -> None:
    print_row(name, f"{value:.{1 if limit < 20 else 0}f} {unit}".strip(),
              f"{limit:.0f} {unit}".strip(), "met" if value <= limit else "**missed**", detail)


def report_targets(bench: Bench, pull: Pull) -> None:
    ours, floor = bench.opening(pull), bench.floor(pull)
    use, memory = bench.using(pull, "stalls", "scroll"), bench.memory(pull)
    inbox, delta, web = bench.from_inbox(pull), bench.delta(pull), bench.web(pull)
    times_sooner, times_smaller = (55, 34) if pull.shape == LARGE else (65, 48)

    print_heading(pull.shape.name.capitalize(), "Proofdeck", "Target", "", "Against")
    print_target("First diff line, empty cache", ours["first"], web["first"] / times_sooner, "ms",
                 f"Web UI {web['first']:.0f} ms: {web['first'] / ours['first']:.0f} times; "
                 f"delta {delta['first']:.0f} ms")
    all_files = (f"{web['ready'] / 1000:.0f} s" if "ready" in web
                 else f"{web['files']:.0f} files after {PATIENCE} s")
    print_target("Every file and thread ready", ours["ready"],
                 1.3 * floor["floor"] + ours["empty"], "ms",
                 f"Floor {floor['floor']:.0f} ms for {floor['requests']:.0f} requests; "
                 f"web UI {all_files}; delta {delta['last'] / 1000:.1f} s")
    print_target("First diff line, opened before", ours["again"], 2.5 * ours["empty"], "ms",
                 f"Empty window {ours['empty']:.0f} ms: {ours['again'] / ours['empty']:.1f} times")
    print_target("First diff line, from the inbox", inbox, 50, "ms")
    print_target("Memory after scrolling through it", memory["pss"], web["pss"] / times_smaller,
                 "MiB", f"Browser {web['pss']:.0f} MiB: {web['pss'] / memory['pss']:.0f} times")
    for layout in ("unified", "split"):
        print_target(f"Scroll frame, 99th percentile, {layout}", use[f"{layout} p99"], 8, "ms",
                     f"Median {use[f'{layout} p50']:.1f} ms; "
                     f"{use[f'{layout} coloured']:.1f}% of frames fully coloured")
    print_target("Longest stall", max(use[name] for name in STALLS), 50, "ms",
                 ", ".join(f"{name} {use[name]:.0f}" for name in STALLS))


def report_latency(bench: Bench, pull: Pull) -> None:
    far = bench.opening_from_afar(pull, 0.1)
    print_heading("Large, 100 ms away", "Proofdeck", "Target", "", "Against")
    print_row("First diff line, empty cache", f"{far['first']:.0f} ms", "", "", "")
    for server in ("known", "new"):
        print_target(f"Round trips before it, on a {server} server", round(far[server]), 1, "",
                     f"Measured as {far[server]:.2f}")
    print_target("Every file and thread ready", far["ready"], 1.2 * far["floor"], "ms",
                 f"Floor {far['floor']:.0f} ms: {far['ready'] / far['floor']:.2f} times")
    print_row("First diff line, opened before", f"{far['again']:.0f} ms", "", "", "")


def report_code(bench: Bench, pull: Pull) -> None:
    use = bench.using(pull, "navigate")
    print_heading("A million lines", "Lines found", "Time, ms", "Longest stall, ms")
    for step in ("fetching", "definition of rare_name", "uses of rare_name", "uses of range",
                 "uses of self", "outline", "going to a file"):
        found = use.get(f"{step} found")
        print_row(step.capitalize(), f"{found:.0f}" if found else "", f"{use[step]:.0f}",
                  f"{use[f'{step} stall']:.0f}")


def report_checkout(screen: Screen, runs: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        create_checkout(Path(folder))
        took = measure_checkout(screen, Path(folder), runs)
    limit = took["status"] + took["diff"] + 2 * took["empty"]
    print_heading("A checkout", "Proofdeck", "Target", "")
    print_row("First diff line", f"{took['first']:.0f} ms", f"{limit:.0f} ms",
              f"`git status` {took['status']:.0f} ms, `git diff` {took['diff']:.0f} ms, "
              f"empty window {took['empty']:.0f} ms")
    print_row("Every file ready", f"{took['ready']:.0f} ms", "", "")
    print_row("From saving a file to showing it", f"{took['following']:.0f} ms", "1000 ms",
              f"Longest stall {took['following stall']:.0f} ms")
    print_row("CPU in 40 idle seconds", f"{took['idle']:.1f} ms", "", "")


def report_log(screen: Screen, runs: int) -> None:
    took = measure_log(screen, runs)
    print_heading("A log of 100 MB", "Proofdeck", "")
    print_row("From the key to its first error", f"{took['opening']:.0f} ms",
              f"Longest stall {took['opening stall']:.0f} ms")
    print_row("Scroll frame, 99th percentile", f"{took['p99']:.1f} ms", "")
    print_row("Searching all of it", f"{took['searching']:.0f} ms",
              f"Longest stall {took['searching stall']:.0f} ms")
    print_row("Memory after all that", f"{took['pss']:.0f} MiB",
              f"{took['pss before']:.0f} MiB before")


def report_growth(bench: Bench, make: Callable[[Shape], Pull]) -> None:
    lines, file = Shape("lines", 400, 2_000_000), Shape("file", 1, 100_000)
    line, talk = Shape("line", 1, 2, line_bytes=5_000_000), Shape("talk", 50, 3000, 250, 20)
    thread = Shape("thread", 1, 2, 1, 5000)
    print_heading("A tenth → all", "First line, ms", "Ready, ms", "Floor, ms", "Memory, MiB",
                  "Longest stall, ms")
    for name, tenth, whole in (
            ("2,000,000 changed lines", replace(lines, files=40, lines=200_000), lines),
            ("One file of 100,000 changed lines", replace(file, lines=10_000), file),
            ("A line of 5 MB", replace(line, line_bytes=500_000), line),
            ("5,000 comments, with forecasts", replace(talk, copies=2), talk),
            ("One thread of 5,000 comments", replace(thread, copies=500), thread)):
        small, big = (bench.using(make(shape), "stalls") | bench.floor(make(shape), (8,))
                      | {"first": bench.first_line(make(shape))}
                      for shape in (replace(tenth, name=f"{tenth.name}-tenth"), whole))
        worst = max(STALLS, key=big.__getitem__)
        print_row(name,
                  *(f"{small[key]:.0f} → {big[key]:.0f}"
                    for key in ("first", "ready", "floor", "pss")),
                  f"{small[worst]:.0f} → {big[worst]:.0f}, {worst}")


def report(bench: Bench, make: Callable[[Shape], Pull], parts: Sequence[str]) -> None:
    for shape in (LARGE, HUGE):
        if shape.name in parts:
            report_targets(bench, make(shape))
    if "code" in parts:
        report_code(bench, make(MILLION))
    if "growth" in parts:
        report_growth(bench, make)
    if "latency" in parts:
        report_latency(bench, make(LARGE))
    if "idle" in parts:
        idle = bench.idling(make(LARGE))
        print(f"\nIdle, large: {idle['cpu']:.1f} ms of CPU in 40 s between polls; "
              f"requests for a poll: {idle['requests']:.0f}.")


def main() -> None:
    parser = argparse.ArgumentParser(prog="tests/benchmarks/run")
    parser.add_argument("programs", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("--runs", type=int, default=3, choices=range(1, 100), metavar="N")
    parser.add_argument("parts", nargs="*", metavar="PART")
    options = parser.parse_intermixed_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"{unknown.pop()} is none of {', '.join(PARTS)}")
    exit_on_signals()
    with ExitStack() as stack:
        server = Server()
        stack.callback(server.stop)
        screen = Screen(Path(stack.enter_context(tempfile.TemporaryDirectory())), options.programs)
        stack.callback(screen.stop)
        if "checkout" in (options.parts or PARTS):
            report_checkout(screen, options.runs)
        if "log" in (options.parts or PARTS):
            report_log(screen, options.runs)
        forge = Forge(server)
        report(Bench(forge, screen, options.runs), cache(partial(create_pull, forge)),
               options.parts or PARTS)


if __name__ == "__main__":
    try:
        main()
    except FixtureError as error:
        sys.exit(f"benchmark: {error}")
