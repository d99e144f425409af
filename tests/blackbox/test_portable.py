"""The portable archive in a root without Qt, as `packaging/check-portable` sets it up."""

import os
import re
import ssl
import subprocess
import time
import unittest
from pathlib import Path

from .front import Front
from .world import PROGRAMS, Home, gitea

ROOT = Path(os.environ["PROOFDECK_CLEAN_ROOT"])
TOP = ROOT / PROGRAMS.parent.relative_to("/")


def wait_until(is_so, what):
    deadline = time.monotonic() + 60
    while not is_so():
        assert time.monotonic() < deadline, f"waited in vain until {what}"
        time.sleep(0.1)


class Portable(unittest.TestCase):
    def setUp(self):
        self.repo = gitea().new_repo(self._testMethodName)
        self.number = gitea().new_pull(self.repo)
        self.home = self.enterContext(Home(gitea().url, gitea().tokens))
        self.link = self.home.link(self.repo, self.number)
        self.home.environment |= {"PATH": "/usr/bin:/bin", "XDG_RUNTIME_DIR": str(self.home.path)}
        self.in_root = ["bwrap", "--unshare-user", "--uid", "1000", "--gid", "1000",
                        "--die-with-parent", "--ro-bind", ROOT, "/", "--dev", "/dev",
                        "--proc", "/proc", "--tmpfs", "/tmp",
                        "--bind", self.home.path, self.home.path, "--chdir", "/"]

    def launch(self, *command, **variables):
        process = self.enterContext(subprocess.Popen(
            command, env=self.home.environment | variables, stdout=subprocess.PIPE))
        self.addCleanup(process.terminate)
        return process

    def start_screen(self):
        server = self.launch("Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24",
                             "-nolisten", "tcp", "-noreset")
        return ":" + server.stdout.readline().decode().strip()

    def review_in_window(self, display, **variables):
        def xdotool(*words):
            subprocess.run(["xdotool", *words], env={"DISPLAY": display}, check=True)

        self.launch(*self.in_root, PROGRAMS / "proofdeck", self.link, **variables)
        wait_until(lambda: any(self.home.path.glob("cache/*/*")), "the pull request has loaded")
        xdotool("mousemove", "700", "600", "click", "1", "sleep", "1", "key", "Home", "n", "c")
        wait_until(self.home.drafted, "a comment is begun")
        xdotool("type", "Why three?")
        xdotool("key", "ctrl+Return")
        wait_until(lambda: self.home.drafted() == ["Why three?"], "the comment is stored")
        xdotool("key", "ctrl+shift+Return", "sleep", "3", "mousemove", "700", "400",
                "key", "ctrl+Return")
        wait_until(lambda: not self.home.drafted(), "the review is submitted")
        [posted] = gitea().state(self.repo, self.number)["line_comments"]
        self.assertEqual(posted["body"], "Why three?")

    def test_submits_a_review_on_x11(self):
        display = self.start_screen()
        self.review_in_window(display, DISPLAY=display)

    def test_submits_a_review_on_wayland(self):
        display = self.start_screen()
        self.launch("weston", "--backend=x11-backend.so", "--use-pixman", "--no-config",
                    "--width=1400", "--height=900", "--socket=wayland", "--log=/dev/null",
                    DISPLAY=display)
        wait_until((self.home.path / "wayland").exists, "the compositor listens")
        self.review_in_window(display, WAYLAND_DISPLAY="wayland", XDG_SESSION_TYPE="wayland")

    def test_submits_a_review_from_the_command_line(self):
        self.home.add_draft(self.link, "Why three?", through=self.in_root).check_returncode()
        self.home.run("review", self.link, "--event", "request-changes", "--body", "One thing.",
                      through=self.in_root).check_returncode()
        [review] = gitea().state(self.repo, self.number)["reviews"]
        self.assertEqual(review["verdict"], "REQUEST_CHANGES")

    def test_speaks_tls_through_the_systems_openssl(self):
        self.home.certify("IP:127.0.0.1")
        keys = self.home.path / "config"
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(keys / "server.pem", keys / "server.key")
        front = Front(context)
        self.addCleanup(front.stop)
        self.home.server = self.home.environment["PROOFDECK_SERVER"] = front.url
        link = self.home.link(self.repo, self.number)
        self.assertIn("certificate", self.home.run("show", link, through=self.in_root).stderr)
        self.home.configure(network={"ca_file": "ca.pem"})
        self.assertIn("three", self.home.run("show", link, through=self.in_root).stdout)

    def test_names_the_missing_programs(self):
        said = self.home.run("--version", through=self.in_root).stderr
        self.assertEqual(re.findall(r"^(\S+) is not installed", said, re.MULTILINE),
                         ["git", "bubblewrap", "universal-ctags"])

    def test_has_one_top_folder_with_the_notices_and_the_only_qt(self):
        self.assertEqual(list(TOP.parent.iterdir()), [TOP])
        self.assertEqual(list(ROOT.glob("usr/lib/*/libQt*")), [])
        packages = re.findall(r"^(\S+) +\S+=\S+$", (TOP / "NOTICES.txt").read_text(), re.MULTILINE)
        self.assertIn("libqt6widgets6", packages)
        for package in packages:
            self.assertTrue((TOP / f"share/doc/proofdeck/licences/{package}.copyright").read_text())
