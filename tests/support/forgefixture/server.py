"""One server process and the scratch folder that holds all of its data."""

import os
import pwd
import secrets
import select
import shutil
import socket
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from .appini import Settings, app_ini, database_path, repositories_path
from .binary import find_server
from .client import Account, Client
from .failure import FixtureError, run, wait_until
from .hooks import Announcer, write_hooks
from .loopback import Answer, LoopbackServer, Request, forward


class Server:
    """Answers once constructed. `sub_path`, such as "/git", serves it below that prefix."""

    def __init__(self, sub_path: str = "", settings: Settings | None = None) -> None:
        binary = find_server()
        sub_path = f"/{sub_path.strip('/')}".rstrip("/")
        # Gitea refuses to run as root.
        self._owner = pwd.getpwnam("nobody") if os.geteuid() == 0 else pwd.getpwuid(os.geteuid())
        self.scratch = Path(tempfile.mkdtemp(prefix="forgefixture-")).resolve()
        self._home = self.scratch / "server"
        self._log = self.scratch / "server.log"
        self._supervisor: subprocess.Popen[bytes] | None = None
        self._front: LoopbackServer | None = None
        self.database = database_path(self._home)
        self.repositories = repositories_path(self._home)
        try:
            with _reserve_port() as reservation:
                port = reservation.getsockname()[1]
                self.url = f"http://127.0.0.1:{port}"
                if sub_path:
                    self._front = _below(sub_path, self.url)
                    self.url = self._front.origin + sub_path
                self.client = Client(self.url)
                hooks, internal_token = self._hooks(binary), secrets.token_hex(32)
                self._command = self._prepare(binary, app_ini(
                    self._home, port, self.url, hooks, internal_token, settings or {}))
                self._launch()
            self.admin = self._create_admin()
            version = self.client.call(self.admin, "GET", "/version")["version"]
            self.announcer = (Announcer(self.client, internal_token)
                              if hooks and Announcer.suits(version) else None)
        except BaseException:
            self.stop()
            raise

    def stop(self) -> None:
        """Returns once the process is gone and the scratch folder removed."""
        if self._front:
            self._front.stop()
        if self._supervisor:
            self._supervisor.communicate()
            self._supervisor = None
        shutil.rmtree(self.scratch, ignore_errors=True)

    def collect_garbage(self, repo: str) -> None:
        for command in (["reflog", "expire", "--expire=now", "--all"], ["gc", "--prune=now"]):
            run(["git", *command], cwd=self.repositories / f"{repo}.git", env=self._environment(),
                user=self._owner.pw_uid, group=self._owner.pw_gid)

    def _hooks(self, binary: Path) -> Path | None:
        """Forgejo keeps its hooks elsewhere."""
        if "gitea" not in binary.name:
            return None
        write_hooks(self.scratch / "hooks")
        return self.scratch / "hooks"

    def _prepare(self, binary: Path, configuration: str) -> list[str]:
        self._home.mkdir(mode=0o700)
        config = self._home / "app.ini"
        config.write_text(configuration)
        if self._owner.pw_uid != os.geteuid():
            self.scratch.chmod(0o711)
            for path in (self._home, config):
                os.chown(path, self._owner.pw_uid, self._owner.pw_gid)
            binary = _within_reach(binary, self.scratch)
        return [str(binary), "--work-path", str(self._home), "--config", str(config)]

    def _environment(self) -> dict[str, str]:
        tuning = {name: os.environ[name] for name in ("GOGC", "GOMAXPROCS") if name in os.environ}
        return {"PATH": os.environ["PATH"], "HOME": str(self._home), "USER": self._owner.pw_name,
                **tuning}

    def _launch(self) -> None:
        supervise = supervisor_command(self.scratch, self._owner.pw_uid, self._owner.pw_gid)
        with self._log.open("wb") as log:
            self._supervisor = subprocess.Popen(
                [*supervise, *self._command, "web"], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                stderr=log, cwd=self._home, env=self._environment(), start_new_session=True)
            exit_notice = self._supervisor.stdout

            def answers() -> bool:
                if select.select([exit_notice], [], [], 0)[0]:
                    raise FixtureError(f"the server exited while starting:\n{self._log_tail()}")
                try:
                    # 403 where the settings require signing in.
                    return self.client.api(None, "GET", "/version").status in (200, 403)
                except OSError:
                    return False

            wait_until(answers, "the server to start")

    def _log_tail(self) -> str:
        if not self._log.exists():
            return f"{self._command[0]} could not be run as {self._owner.pw_name}"
        return self._log.read_text(errors="replace")[-2000:]

    def _create_admin(self) -> Account:
        admin = Account("fixture-admin", secrets.token_hex(12))
        run([*self._command, "admin", "user", "create", "--admin", "--username", admin.login,
             "--password", admin.password, "--email", admin.email, "--must-change-password=false"],
            cwd=self._home, env=self._environment(),
            user=self._owner.pw_uid, group=self._owner.pw_gid)
        return admin


def supervisor_command(scratch: Path, user: int, group: int) -> list[str]:
    return [sys.executable, "-I", "-S", str(Path(__file__).with_name("supervisor.py")),
            str(scratch), str(user), str(group)]


def _below(sub_path: str, upstream: str) -> LoopbackServer:
    """A reverse proxy that strips the prefix. Gitea could do without one, but Forgejo cannot."""
    def respond(request: Request) -> Answer:
        if not request.target.startswith(f"{sub_path}/"):
            return Answer(404)
        stripped = replace(request, target=request.target.removeprefix(sub_path))
        return forward(stripped, upstream, upstream)

    return LoopbackServer(respond)


def _reserve_port() -> socket.socket:
    """A bound socket that does not listen: the server may share its port, nobody else gets it."""
    reservation = socket.socket()
    reservation.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    reservation.bind(("127.0.0.1", 0))
    return reservation


def _within_reach(binary: Path, scratch: Path) -> Path:
    """The program at a place where another user can run it; root's home is usually closed."""
    if all(path.stat().st_mode & 0o001 for path in (binary, *binary.parents)):
        return binary
    copy = scratch / binary.name
    shutil.copyfile(binary, copy)
    copy.chmod(0o755)
    return copy
