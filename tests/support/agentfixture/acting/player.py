"""Plays the steps of a turn.

    {"say": TEXT}  {"think": TEXT}
    {"write": PATH, "content": TEXT}  {"bash": COMMAND}   in the session's folder
    {"tool": NAME, "arguments": {...}}   calls the MCP server
    {"ask": TITLE}                       asks permission, and goes on whatever the answer
    {"ask": TITLE, "refused": STEPS}     the same, but a refusal plays STEPS in place of the rest
    {"update": {...}}                    sends that session/update
    {"permission": {...}}                asks permission for that tool call
    {"request": METHOD}                  sends a request that the client does not know
    {"noise": TEXT}  {"stderr": TEXT}    a raw line on standard output or error
    {"flood": KIND}                      endless lines, line, chunks or stderr
    {"spawn": true}                      a child in a session of its own that ignores SIGTERM
    {"hang": true}  {"wait_for": PATH}   until cancelled, or until the file exists
    {"hang": "deaf"}                     ignores cancelling, the end of its input and SIGTERM
    {"exit": STATUS}  {"crash": true}    end the process
    {"stop": REASON}  {"error": MESSAGE} end the turn
"""

import os
import resource
import secrets
import signal
import subprocess
import threading
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from .mcp import McpClient, McpError, McpServer, ToolResult
from .scenario import Scenario
from .voice import Voice
from .wire import STDERR, STDOUT, Json, write

# Longer than any test waits, yet what a failed test leaves behind goes away.
_STUBBORN_SECONDS = 600


class TurnFailed(RuntimeError):
    """The script has an `error` step."""


class Player:
    def __init__(self, scenario: Scenario, voice: Voice, cwd: Path, server: McpServer | None,
                 loaded: bool = False) -> None:
        self._scenario = scenario
        self._voice = voice
        self._cwd = cwd
        self._mcp: McpClient | None = None
        scenario.log("session", cwd=str(cwd), loaded=loaded)
        if server and scenario.uses_tools:
            self._connect(server)

    def play(self, steps: Sequence[Json], cancelled: threading.Event) -> str:
        """Returns ACP's stop reason."""
        for step in steps:
            match step:
                case _ if cancelled.is_set():
                    break
                case {"stop": str(reason)}:
                    return reason
                case {"error": str(message)}:
                    raise TurnFailed(message)
                case {"hang": True}:
                    self._wait(lambda: False, cancelled)
                case {"wait_for": str(path)}:
                    self._wait((self._cwd / path).exists, cancelled)
                case {"ask": str(title), "refused": list(instead)}:
                    if not self._ask(title):
                        return self.play(instead, cancelled)
                case _:
                    self._perform(step)
        return "cancelled" if cancelled.is_set() else "end_turn"

    def _perform(self, step: Json) -> None:
        match step:
            case {"say": str(text)}:
                self._voice.say(text)
            case {"think": str(text)}:
                self._voice.think(text)
            case {"write": str(path), "content": str(content)}:
                (self._cwd / path).parent.mkdir(parents=True, exist_ok=True)
                (self._cwd / path).write_bytes(content.encode())
            case {"bash": str(command)}:
                self._run(command)
            case {"tool": str(tool)}:
                self._call(tool, step.get("arguments", {}))
            case {"ask": str(title)}:
                self._ask(title)
            case {"permission": dict(call)}:
                self._ask_for(call)
            case {"update": dict(update)}:
                self._voice.update(update)
            case {"request": str(method)}:
                response = self._voice.request(method)
                self._scenario.log("answer", code=response.get("error", {}).get("code"))
            case {"noise": str(text)}:
                write(STDOUT, text + "\n")
            case {"stderr": str(text)}:
                write(STDERR, text + "\n")
            case {"flood": str(kind)}:
                self._flood(kind)
            case {"spawn": True}:
                self._spawn()
            case {"hang": "deaf"}:
                signal.signal(signal.SIGTERM, signal.SIG_IGN)
                self._scenario.log("hanging")
                time.sleep(_STUBBORN_SECONDS)
                os._exit(1)
            case {"exit": int(status)}:
                os._exit(status)
            case {"crash": True}:
                resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
                signal.raise_signal(signal.SIGSEGV)
            case _:
                raise SystemExit(f"unknown step {step}")

    def _connect(self, server: McpServer) -> None:
        try:
            self._mcp = McpClient(server, self._cwd)
            self._scenario.log("tools", tools=self._mcp.tools)
        except (OSError, McpError) as error:
            write(STDERR, f"Going on without tools: {error}\n")

    def _wait(self, over: Callable[[], bool], cancelled: threading.Event) -> None:
        self._scenario.log("hanging")
        while not over() and not cancelled.wait(0.02):
            pass

    def _run(self, command: str) -> None:
        done = subprocess.run(["/bin/bash", "-c", command], cwd=self._cwd, stdin=subprocess.DEVNULL,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self._scenario.log("shell", output=done.stdout.decode(errors="replace"),
                           status=done.returncode)

    def _call(self, tool: str, arguments: Json) -> None:
        call = secrets.token_hex(8)
        self._voice.tool_started(call, tool, arguments)
        result = (self._mcp.call(tool, arguments) if self._mcp
                  else ToolResult("No MCP server is connected.", True))
        self._scenario.log("result", tool=tool, text=result.text, isError=result.is_error)
        self._voice.tool_ended(call, tool, arguments, result)

    def _ask(self, title: str) -> bool:
        return self._ask_for({"title": title, "kind": "execute"})

    def _ask_for(self, call: Json) -> bool:
        names = {"allow_once": "Allow", "allow_always": "Always allow", "reject_once": "Reject"}
        response = self._voice.request(
            "session/request_permission",
            toolCall={"toolCallId": secrets.token_hex(8), **call},
            options=[{"optionId": kind, "kind": kind, "name": names[kind]} for kind in names])
        outcome = response.get("result", {}).get("outcome", {})
        self._scenario.log("permission", outcome=outcome.get("optionId", outcome.get("outcome")))
        return str(outcome.get("optionId")).startswith("allow")

    def _flood(self, kind: str) -> None:
        pour: dict[str, Callable[[], None]] = {
            "lines": lambda: write(STDOUT, "junk\n" * 10_000),
            "line": lambda: write(STDOUT, "junk " * 10_000),
            "chunks": lambda: self._voice.say("junk " * 10_000),
            "stderr": lambda: write(STDERR, "junk\n" * 10_000)}
        while True:
            pour[kind]()

    def _spawn(self) -> None:
        child = subprocess.Popen(
            ["/bin/sh", "-c", f"trap '' TERM; echo; exec /bin/sleep {_STUBBORN_SECONDS}"],
            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
            start_new_session=True)
        assert child.stdout
        child.stdout.readline()  # The trap is set.
        self._scenario.log("child", pid=child.pid)
