"""Where a token goes, whom we believe, and what other people's names and words can do."""

import base64
import contextlib
import os
import pty
import socket
import ssl
import subprocess
import unittest

from forgefixture.loopback import Answer

from .front import Front
from .world import Home, finish, gitea

ESCAPES = "\x1b]0;title\x07\x1b[2J\x9b31m\u202e"


class Trust(unittest.TestCase):
    def setUp(self):
        self.repo = gitea().new_repo(self._testMethodName)
        self.number = gitea().new_pull(self.repo)
        self.home = self.enterContext(Home(gitea().url, gitea().tokens))

    def front(self, **options):
        front = Front(**options)
        self.addCleanup(front.stop)
        self.home.server = self.home.environment["PROOFDECK_SERVER"] = front.url
        return front

    @property
    def link(self):
        return self.home.link(self.repo, self.number)

    def run_agent(self):
        comment = gitea().comment(self.repo, self.number, "bob", "@alice fix it")["id"]
        return self.home.run("run", self.link, "--comment", comment, "--yes")

    def assert_agent_pushes(self):
        done = self.run_agent()
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertEqual(len(gitea().state(self.repo, self.number)["commits"]), 2)
        return done

    def assert_fails(self, done, cause):
        self.assertEqual(done.returncode, 1)
        self.assertIn(cause, done.stderr)

    def tls_for(self, name):
        """A server's side of TLS, certified by a new authority, which is `config/ca.pem`."""
        folder = self.home.path / "config"
        self.home.certify(name)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(folder / "server.pem", folder / "server.key")
        return context

    def test_unknown_authority_stops_the_request_until_it_is_added(self):
        front = self.front(context=self.tls_for("IP:127.0.0.1"))
        self.assert_fails(self.home.run("show", self.link), "network.ca_file")
        for file, cause in (("none.pem", "No such file"), ("ca.key", "holds no certificate")):
            self.home.configure(network={"ca_file": file})
            self.assert_fails(self.home.run("show", self.link), cause)
        self.assertEqual(front.heard, [])
        self.home.configure(network={"ca_file": "ca.pem"})
        self.assertNotIn("not encrypted", self.assert_agent_pushes().stderr)

    def test_certificate_for_another_name_stops_the_request(self):
        front = self.front(context=self.tls_for("DNS:other.test"))
        self.home.configure(network={"ca_file": "~/config/ca.pem"})
        self.assert_fails(self.home.run("show", self.link), "host name did not match")
        self.assertEqual(front.heard, [])

    def test_proxy_is_used_and_plain_http_warns(self):
        self.assertEqual(self.home.run("show", self.link).stderr, "")
        # No such host can exist, so only the proxy on loopback leads to it.
        front = self.front(url="http://forge.test")
        self.home.environment["http_proxy"] = front.origin
        done = self.assert_agent_pushes()
        self.assertEqual(done.stderr.count("connection to forge.test is not encrypted"), 1)
        self.assertTrue(any("git-receive-pack" in request.path for request in front.heard))

    def test_proxy_that_is_down_is_named(self):
        with socket.socket() as closed:
            closed.bind(("127.0.0.1", 0))
            self.home.environment["http_proxy"] = f"http://127.0.0.1:{closed.getsockname()[1]}"
            self.assert_fails(self.home.run("show", "http://forge.test/a/b/pulls/1"), "proxy")

    def test_no_redirect_takes_the_token_elsewhere(self):
        other, front = self.front(), self.front()
        for status, part in ((301, "/pulls/"), (307, "/comments"), (302, "/info/refs")):
            with self.subTest(part):
                front.meddle = lambda request: part in request.path and Answer(
                    status, [("Location", other.url + request.target)])
                self.assert_fails(self.run_agent(), "redirect")
                self.assertEqual(other.heard, [])

    def test_token_is_in_no_log_and_no_file(self):
        front = self.front()
        tokens = [gitea().token(user, ["all"])["token"] for user in ("bob", "alice")]
        self.home.environment.update(QT_LOGGING_RULES="*=true", GIT_TRACE="1", GIT_TRACE_CURL="1",
                                     PROOFDECK_TOKEN=tokens[0], PROOFDECK_AGENT_TOKEN=tokens[1])
        self.home.script({"bash": "env; git config --list"}, {"write": "fix.txt", "content": "x"})
        runs = [self.assert_agent_pushes(), self.home.run("runs", "--id", 1, "--json"),
                self.home.run("auth", "status", "--json")]
        front.meddle = lambda request: request.path.endswith("/comments") and Answer.of(
            422, {"message": f"bad request with {request.headers['Authorization']}"})
        self.home.script()
        runs += [self.run_agent(), self.home.run("comment", self.link, "--body", "x")]
        self.assert_fails(runs[-1], "bad request with token [token]")
        written = [(done.stdout + done.stderr).encode() for done in runs] + [
            file.read_bytes() for file in self.home.path.rglob("*") if file.is_file()]
        for token in tokens:
            for secret in (token.encode(), base64.b64encode(f"x-access-token:{token}".encode())):
                self.assertEqual([text for text in written if secret in text], [])

    def test_names_are_no_options_and_links_are_not_followed(self):
        outside = self.home.path / "outside"
        outside.mkdir()
        clone = gitea().clone_of(self.repo)
        clone.switch("names")
        clone.write({"--output=x": "a\n", ":(glob)*": "b\n", "$(touch x) `y`": "c\n"})
        (clone.clone / "link").symlink_to(outside)
        clone.commit("Names")
        branch = "--upload-pack=false"
        clone.git("update-ref", f"refs/heads/{branch}", "HEAD")
        clone.publish(branch)
        self.number = clone.open_pull(branch, "Names", "")["number"]
        self.home.script({"bash": "rm link; mkdir link; echo new | tee link/x ./-* ./:* ./\\$*"})
        self.assert_agent_pushes()
        clone.git("fetch", "--quiet", "origin", f"refs/heads/{branch}")
        self.assertEqual(clone.git("diff", "--name-only", "HEAD", "FETCH_HEAD").splitlines(),
                         ["$(touch x) `y`", "--output=x", ":(glob)*", "link", "link/x"])
        self.assertEqual(list(outside.iterdir()), [])

    def test_path_cannot_leave_the_worktree(self):
        clone = gitea().clone_of(self.repo)
        self.number = gitea().new_pull(self.repo, {"escaped.txt": "x"}, branch="escape")
        tree = clone.git("rev-parse", "HEAD^{tree}")
        for _ in range(2):
            tree = subprocess.run(["git", "mktree"], input=f"040000 tree {tree}\t..\n", text=True,
                                  cwd=clone.clone, check=True, capture_output=True).stdout.strip()
        clone.git("update-ref", "HEAD", clone.git("commit-tree", tree, "-p", "HEAD", "-m", "Up"))
        clone.publish("escape")
        self.assert_fails(self.run_agent(), "invalid path")
        self.assertEqual(list(self.home.path.rglob("escaped.txt")), [])

    def test_escape_sequences_do_not_reach_the_terminal(self):
        self.number = gitea().new_pull(self.repo, {f"{ESCAPES}.txt": ESCAPES}, title=f"a{ESCAPES}")
        gitea().label(self.repo, f"a{ESCAPES}", ESCAPES)
        comment = gitea().comment(self.repo, self.number, "bob", f"@alice {ESCAPES}")["id"]
        self.home.script({"say": ESCAPES}, reply=ESCAPES)
        for words in (["show", self.link], ["labels", self.link], ["inbox", self.repo],
                      ["seed", self.link, "--comment", comment], ["runs", "--id", 1],
                      ["show", self.link, "--json"], ["show", ESCAPES]):
            with self.subTest(words[0]):
                if words[0] == "runs":
                    self.home.must("run", self.link, "--comment", comment, "--yes")
                shown = self.on_terminal(words)
                self.assertIn("]0;title", shown)
                self.assertEqual(set(shown) & set("\x1b\x07\x9b\u202e"), set())

    def on_terminal(self, words):
        ours, theirs = pty.openpty()
        process = self.home.start(*words, stdout=theirs)
        os.close(theirs)
        shown = b""
        # Reading fails once the other side is closed.
        with open(ours, "rb", buffering=0) as terminal, contextlib.suppress(OSError):
            while part := terminal.read(4096):
                shown += part
        return shown.decode() + finish(process).stderr
