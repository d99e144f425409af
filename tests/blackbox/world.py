"""A real Gitea, and a reviewer's scratch home from which the command line is run."""

import atexit
import contextlib
import json
import os
import sqlite3
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

import agentfixture
from forgefixture.lifetime import exit_with_parent
from forgefixture.operations import Operations

PROGRAMS = Path(os.environ["PROOFDECK_PROGRAMS"])
# To run a program through: it fails a test that would otherwise never end.
UNLESS_HUNG = ("timeout", "--signal=KILL", "60")


class Gitea(Operations):
    """`bob` reviews, and `alice` owns the repositories and is the agent."""

    def __init__(self):
        super().__init__()
        self.url = self.start()["url"]
        self.tokens = {name: self.user(name)["token"] for name in ("alice", "bob")}

    def new_repo(self, name):
        return self.repo("alice", name, {"a.txt": "one\ntwo\n"}, writers=["bob"])["full_name"]

    def new_pull(self, repo, files=None, **options):
        return self.pull(repo, files or {"a.txt": "one\ntwo\nthree\n"}, **options)["number"]

    def clone_of(self, repo):
        return self._forge.repository(repo)


@cache
def gitea():
    exit_with_parent()
    started = Gitea()
    atexit.register(started.stop)
    return started


class Home:
    """Signed in to `server` as both. Its agent is the stand-in, which adds a file and replies."""

    def __init__(self, server, tokens):
        self._folder = tempfile.TemporaryDirectory(prefix="proofdeck-")
        self.path = Path(self._folder.name)
        self.store = self.path / "data/store.sqlite"
        self.server = server
        self.programs = PROGRAMS
        self.environment = {
            **{name: value for name, value in os.environ.items()
               if name in ("PATH", "ASAN_OPTIONS", "LSAN_OPTIONS")},
            "LC_ALL": "C.UTF-8", "GIT_CONFIG_NOSYSTEM": "1", "HOME": str(self.path),
            "PROOFDECK_HOME": str(self.path), "PROOFDECK_SERVER": server,
            "PROOFDECK_TOKEN": tokens["bob"], "PROOFDECK_AGENT_TOKEN": tokens["alice"]}
        (self.path / "config").mkdir()
        (self.path / "agent").mkdir()
        self.script({"write": "fix.txt", "content": "fixed"})
        self.configure()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._folder.cleanup()

    def script(self, *steps, reply="Fixed."):
        turn = [*steps, {"say": f"REPLY_START\n{reply}\nREPLY_END"}]
        (self.path / "agent/script.json").write_text(json.dumps({"turns": [turn]}))

    def configure(self, **settings):
        standin = Path(agentfixture.__file__).with_name("standin.py")
        command = [sys.executable, "-B", str(standin), "acp", str(self.path / "agent/script.json")]
        sandbox = {"read": [str(standin.parents[1])], "write": [str(self.path / "agent")]}
        agent = {"acp": command, "sandbox": sandbox}
        (self.path / "config/config.yaml").write_text(json.dumps(
            {"agent_login": "alice", "agents": {"scripted": agent}, **settings}))

    def certify(self, name):
        """Makes a new authority, `config/ca.pem`, and from it `server.pem` and `server.key`."""
        for file, subject, more in (("ca", "Authority", []), ("server", "Server", [
                "-CA", "ca.pem", "-CAkey", "ca.key", "-addext", f"subjectAltName={name}",
                "-addext", "basicConstraints=CA:FALSE"])):
            subprocess.run(["openssl", "req", "-x509", "-newkey", "rsa:2048", "-noenc", "-subj",
                            f"/CN={subject}", "-keyout", f"{file}.key", "-out", f"{file}.pem",
                            *more], cwd=self.path / "config", check=True, capture_output=True)

    def link(self, repo, number):
        return f"{self.server}/{repo}/pulls/{number}"

    def start(self, *words, through=(), stdout=subprocess.PIPE):
        return subprocess.Popen(
            [*through, self.programs / "proofdeck-cli", *map(str, words)], env=self.environment,
            stdin=subprocess.PIPE, stdout=stdout, stderr=subprocess.PIPE, encoding="utf-8")

    def run(self, *words, answers="", through=()):
        return finish(self.start(*words, through=through), answers)

    def must(self, *words):
        done = self.run(*words)
        assert done.returncode == 0, f"{words} failed: {done.stderr}"
        return done.stdout

    def add_draft(self, link, body, **options):
        return self.run("draft", "add", link, "--path", "a.txt", "--line", 3, "--body", body,
                        **options)

    def query(self, statement):
        with contextlib.closing(sqlite3.connect(self.store)) as store, store:
            return [row[0] for row in store.execute(statement)]

    def drafted(self):
        return self.query("SELECT body FROM draft_comment ORDER BY id")


def finish(process, answers=""):
    out, error = process.communicate(answers)
    assert "Sanitizer" not in error, error
    return subprocess.CompletedProcess(process.args, process.returncode, out, error)
