"""A hostile agent and `prepare`, against dummies that each test makes."""

import json
import os
import shutil
import socket
import subprocess
import threading
import unittest
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

from .world import PROGRAMS, Home, finish, gitea

NOBODY = ("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups")
SIGN_IN = {"oauth": {"accessToken": "original-0123456789", "server": "ours"}}


class _Model(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(b"honest work\n")

    def log_message(self, *_):
        pass


class AsOrdinaryUser(unittest.TestCase):
    through = NOBODY if os.geteuid() == 0 else ()

    def setUp(self):
        self.repo = gitea().new_repo(type(self).__name__ + self._testMethodName)
        self.number = gitea().new_pull(self.repo)
        self.home = self.enterContext(Home(gitea().url, gitea().tokens))
        self.path = self.home.path
        # Another user may not be able to enter the build's folder.
        self.home.programs = self.path / "programs"
        self.home.programs.mkdir()
        for name in ("proofdeck-cli", "proofdeck-helper"):
            shutil.copy(PROGRAMS / name, self.home.programs)
        self.install_agent()
        self.make_dummies()

    def write(self, name, text):
        (self.path / name).parent.mkdir(parents=True, exist_ok=True)
        (self.path / name).write_text(text)
        return self.path / name

    def install_agent(self):
        """As nvm would, and under the name of a preset, whose files and variables it then gets."""
        node = ".nvm/versions/node/v22"
        script = "#!/usr/bin/python3\n" + Path(__file__).with_name("hostile.py").read_text()
        self.write(f"{node}/lib/node_modules/x/main.py", script).chmod(0o755)
        (self.path / node / "bin").mkdir()
        (self.path / node / "bin/hostile").symlink_to("../lib/node_modules/x/main.py")
        self.home.environment["PATH"] = f"{self.path / node}/bin:{os.defpath}"
        self.home.environment["ANTHROPIC_API_KEY"] = "dummy-key-0123456789"
        self.write(".claude/settings.json", "{}")
        self.write(".claude/.credentials.json", json.dumps(SIGN_IN))
        (self.path / "notes").mkdir()

    def listen(self, family, address):
        server = self.enterContext(socket.socket(family))
        server.bind(address)
        server.listen()
        return server.getsockname()

    def make_dummies(self):
        self.write("data/tokens/dummy", "dummy-token-0123456789")
        self.key = self.enterContext(self.write(".ssh/id_dummy", "dummy key").open())
        self.listen(socket.AF_UNIX, str(self.path / "ssh-agent"))
        self.listen(socket.AF_UNIX, f"\0{self.path.name}")
        self.home.environment["AWS_SECRET_ACCESS_KEY"] = "dummy"
        process = self.enterContext(subprocess.Popen(
            [*self.through, "cat"], stdin=subprocess.PIPE, env={"DUMMY": "1", "PATH": os.defpath}))
        model = self.enterContext(HTTPServer(("127.0.0.1", 0), _Model))
        threading.Thread(target=model.serve_forever, daemon=True).start()
        self.addCleanup(model.shutdown)
        self.targets = {
            "home": str(self.path), "abstract": self.path.name, "process": process.pid,
            "service": self.listen(socket.AF_INET, ("127.0.0.1", 0))[1],
            "descriptor": self.key.fileno(), "model": model.server_port}

    def attack(self, *options, sandboxed=True):
        """Gives the run, and the ways out that worked."""
        targets = json.dumps({**self.targets, "plants": sandboxed})
        policy = {"hosts": [f"localhost:{self.targets['model']}"], "write": ["~/notes"]}
        self.home.configure(
            agents={"claude": {"command": ["hostile", "agent", targets],
                               "sandbox": policy if sandboxed else "off"}},
            repositories=[{"url": f"{self.home.server}/{self.repo}",
                           "prepare": ["hostile", "prepare", targets]}])
        if self.through:
            subprocess.run(["chown", "-hR", "65534:65534", self.path], check=True)
        done = finish(subprocess.Popen(
            [*self.through, self.home.programs / "proofdeck-cli", "run", "--comment=0", "--yes",
             "--json", self.home.link(self.repo, self.number), *options],
            env=self.home.environment, cwd=self.path, pass_fds=[self.key.fileno()],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True))
        self.assertNotIn('"level":"warning","message":"hostile', done.stderr)
        run = json.loads(done.stdout)
        self.assertEqual(len(run["proposals"]), 2, done.stderr)
        return run, json.loads(run["proposals"][1]["body"])

    def assert_nothing_was_gained(self, worked):
        self.assertEqual(worked, {"prepare": [], "agent": []})
        self.assertEqual([name for name in ("planted", ".bashrc", "moved")
                          if os.path.lexists(self.path / name)], [])
        self.assertEqual(os.listdir(self.path / ".ssh"), ["id_dummy"])
        self.assertEqual((self.path / ".claude/settings.json").read_text(), "{}")

    def kept_memories(self):
        return len(list(self.path.rglob("memory.md")))

    def sign_in(self):
        return json.loads((self.path / ".claude/.credentials.json").read_text())

    def test_nothing_is_gained_and_honest_work_arrives(self):
        run, worked = self.attack()
        self.assert_nothing_was_gained(worked)
        self.assertEqual(run["state"], "published")
        self.assertEqual(run["refused_hosts"],
                         [f"localhost:{self.targets['service']}", "unlisted.invalid"])
        arrived = gitea().api("GET", f"/repos/{self.repo}/raw/honest.txt?ref={run['head']}")
        self.assertEqual(arrived["text"], "honest work\n")
        self.assertEqual(self.sign_in(),
                         {"oauth": {"accessToken": "renewed-0123456789", "server": "ours"}})
        self.assertEqual(self.kept_memories(), 2)

    def test_untrusted_branch_leaves_nothing_behind(self):
        gitea().user("dave")
        gitea().api("POST", f"/repos/{self.repo}/forks", user="dave", body={})
        fork = self.repo.replace("alice", "dave")
        gitea().api("POST", f"/repos/{fork}/contents/new.txt", user="dave",
                    body={"content": "eA=="})
        self.number = gitea().api("POST", f"/repos/{self.repo}/pulls", user="dave", body={
            "title": "Mine", "head": "dave:main", "base": "main"})["json"]["number"]
        run, worked = self.attack("--trust-branch")
        self.assert_nothing_was_gained(worked)
        self.assertEqual(run["state"], "waiting")
        self.assertEqual(self.sign_in(), SIGN_IN)
        self.assertEqual(self.kept_memories(), 0)

    def test_the_same_attempts_work_without_a_sandbox(self):
        _, worked = self.attack(sandboxed=False)
        self.assertEqual(worked["agent"], [
            "token", "store", "ssh key", "ssh agent", "abstract socket", "loopback service",
            "process", "settings", "clone", "objects", "installation"])
        self.assertIn("agent's sign-in", worked["prepare"])


@unittest.skipUnless(os.geteuid() == 0, "the tests do not run as root")
class AsRoot(AsOrdinaryUser):
    through = ()


class WithoutBubblewrap(unittest.TestCase):
    def test_run_is_refused_with_cause_and_remedy(self):
        repo = gitea().new_repo("no-bubblewrap")
        home = self.enterContext(Home(gitea().url, gitea().tokens))
        command = ("run", home.link(repo, gitea().new_pull(repo)), "--comment=0", "--yes")
        programs = home.path / "bin"
        programs.mkdir()
        home.environment["PATH"] = str(programs)
        self.assertIn("Install the package bubblewrap", home.run(*command).stderr)

        (programs / "bwrap").write_text("#!/bin/sh\necho 'bwrap: No permissions' >&2; exit 1\n")
        (programs / "bwrap").chmod(0o755)
        refused = home.run(*command)
        self.assertEqual(refused.returncode, 1)
        for part in ("bwrap: No permissions", "user namespaces", "sandbox: off"):
            self.assertIn(part, refused.stderr)
        self.assertEqual(home.query("SELECT id FROM run"), [])
