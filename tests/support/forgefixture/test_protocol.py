"""Drives the fixture over its protocol, as the C++ tests do. Run this file with python3."""

import base64
import http.client
import json
import os
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path
from urllib.parse import urlsplit


class Fixture:
    def __init__(self, **variables):
        environment = {**os.environ, "PYTHONPATH": str(Path(__file__).resolve().parents[1])}
        self.process = subprocess.Popen(
            [sys.executable, "-m", "forgefixture"], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
            env={**environment, **variables})

    def ask(self, op, **arguments):
        self.process.stdin.write(json.dumps({"op": op, **arguments}).encode() + b"\n")
        self.process.stdin.flush()
        return json.loads(self.process.stdout.readline())

    def __call__(self, op, **arguments):
        answer = self.ask(op, **arguments)
        if "error" in answer:
            raise AssertionError(answer["error"])
        return answer["result"]

    def close(self):
        self.process.stdin.close()
        self.process.wait()
        self.process.stdout.close()


def request(url, method, path, body=None, token=None):
    """Sends without waiting; `getresponse()` on the result waits."""
    address = urlsplit(url)
    connection = http.client.HTTPConnection(address.netloc, timeout=30)
    headers = {"Content-Type": "application/json", "Connection": "close"}
    if token:
        headers["Authorization"] = f"token {token}"
    try:
        connection.request(method, f"{address.path}/api/v1{path}", body, headers)
    except OSError:
        connection.close()
        raise
    return connection


class ServerTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.forge = Fixture()
        cls.addClassCleanup(cls.forge.close)
        cls.forge("start", sub_path="/git", settings={"api": {"MAX_RESPONSE_ITEMS": 2}})
        cls.token = cls.forge("user", name="alice")["token"]
        cls.forge("user", name="bob")
        cls.forge("repo", user="alice", name="app", org="team", private=True, writers=["bob"],
                  files={"a.txt": "1\n2\n", "gone.txt": "x\n"})

    def get(self, path, user="alice"):
        return self.forge("api", user=user, method="GET", path="/repos/team/app" + path)

    def through_proxy(self, method, path, body=None):
        connection = request(self.forge("proxy")["url"], method, path, body, self.token)
        self.addCleanup(connection.close)
        return connection

    def test_accounts_and_scopes(self):
        self.assertEqual(self.forge("user", name="alice")["token"], self.token)
        self.assertEqual(self.get("", user=None)["status"], 404)
        self.assertTrue(self.get("", user="bob")["json"]["permissions"]["push"])
        self.token = self.forge("token", user="alice", scopes=["read:issue"])["token"]
        self.assertEqual(self.through_proxy("GET", "/user").getresponse().status, 403)

    def test_diff_is_current_after_every_kind_of_push(self):
        latin1 = {"base64": base64.b64encode(b"caf\xe9\n").decode()}
        pull = self.forge("pull", repo="team/app", files={"gone.txt": None, "é.txt": latin1})
        path = f"/pulls/{pull['number']}"
        self.assertIn("deleted file", self.get(path + ".diff")["text"])
        self.forge("push", repo="team/app", branch="main", files={"later.txt": "main\n"})

        heads = {pull["head"]}
        for text, options in [("one", {"commits": 3}), ("two", {"amend": True}),
                              ("two", {"amend": True}), ("three", {"rebase": True})]:
            head = self.forge("push", repo="team/app", branch=pull["branch"],
                              files={"a.txt": text + "\n"}, **options)["sha"]
            self.assertNotIn(head, heads)
            heads.add(head)
            diff = self.get(path + ".diff")["text"]
            self.assertIn(f"+{text}\n", diff)
            self.assertNotIn("later.txt", diff)
            self.assertEqual(self.get(path)["json"]["head"]["sha"], head)
        self.assertEqual(len(self.get(path + "/commits?page=3")["json"]), 1)

    def test_web_session_comments_replies_and_resolves(self):
        number = self.forge("pull", repo="team/app", files={"a.txt": "1\nweb\n"})["number"]
        line = {"repo": "team/app", "number": number, "path": "a.txt", "side": "old", "line": 2}
        root = self.forge("web_comment", user="bob", body="Why?", pending=False, **line)["id"]
        [review] = self.get(f"/pulls/{number}/reviews")["json"]
        self.forge("web_comment", user="alice", body="Because.", pending=False,
                   reply_to_review=review["id"], **line)
        self.forge("web_resolve", user="bob", repo="team/app", comment=root)
        self.forge("web_comment", user="bob", body="Unsent", pending=True, **line | {"line": 1})

        comments = self.get(f"/pulls/{number}/reviews/{review['id']}/comments")["json"]
        first, reply = sorted(comments, key=lambda comment: comment["id"])
        self.assertEqual((first["id"], first["original_position"]), (root, 2))
        self.assertEqual((first["resolver"]["login"], reply["body"]), ("bob", "Because."))
        states = [review["state"] for review in self.get(f"/pulls/{number}/reviews", "bob")["json"]]
        self.assertEqual(states, ["COMMENT", "PENDING"])
        page = self.forge("web_page", user="bob", path=f"/team/app/pulls/{number}/files")
        self.assertIn("Unsent", page["html"])
        empty = self.forge.ask("web_comment", user="bob", body="", **line)
        self.assertIn("refused", empty["error"])

    def test_lost_reply_is_stored_and_lost_request_is_not(self):
        self.forge("requests")
        for action in ("lose_request", "lose_reply"):
            self.forge("fault", method="POST", path="/labels$", action=action)
            label = json.dumps({"name": action, "color": "#112233"})
            with self.assertRaises(http.client.RemoteDisconnected):
                self.through_proxy("POST", "/repos/team/app/labels", label).getresponse()
        self.assertEqual([label["name"] for label in self.get("/labels")["json"]], ["lose_reply"])
        seen = self.forge("requests")
        self.assertEqual([(each["authorized"], each["forwarded"]) for each in seen],
                         [(True, False), (True, True)])
        self.assertEqual(seen[1]["body"], label)

    def test_answer_cut_and_hold(self):
        self.forge("fault", method="GET", path="/user$", action="answer", status=429,
                   headers={"Retry-After": 3}, body={"message": "slow down"}, count=2)
        self.forge("fault", method="GET", path="/user$", action="cut")
        self.forge("fault", method="GET", path="/user$", action="hold")
        for _ in range(2):
            reply = self.through_proxy("GET", "/user").getresponse()
            self.assertEqual((reply.status, reply.headers["Retry-After"], json.load(reply)),
                             (429, "3", {"message": "slow down"}))
        with self.assertRaises(http.client.IncompleteRead):
            self.through_proxy("GET", "/user").getresponse().read()

        held = self.through_proxy("GET", "/user")
        held.sock.settimeout(0.3)
        with self.assertRaises(TimeoutError):
            held.sock.recv(1)
        held.sock.settimeout(30)
        self.forge("release")
        self.assertEqual(json.load(held.getresponse())["html_url"],
                         self.forge("proxy")["url"] + "/alice")

    def test_a_bad_request_is_answered_with_its_cause(self):
        self.assertIn("unknown op", self.forge.ask("dance")["error"])
        self.assertIn("no user zed", self.forge.ask("token", user="zed", scopes=[])["error"])
        self.assertIn("scopes", self.forge.ask("token", user="alice")["error"])


class DemoTest(unittest.TestCase):
    def test_demo_has_every_kind_of_file_and_verdict(self):
        forge = Fixture()
        self.addCleanup(forge.close)
        demo = forge("demo")
        number = demo["url"].removeprefix(demo["server"] + "/acme/parser/pulls/")

        def get(path):
            return forge("api", user=demo["login"], method="GET",
                         path=f"/repos/acme/parser/pulls/{number}{path}")["json"]

        self.assertEqual(get("")["user"]["login"], "omp-deck")
        self.assertEqual(len(get("/commits")), 3)
        files = get("/files")
        self.assertEqual(files[0]["filename"], "core/config.cpp")
        self.assertLessEqual({"added", "changed", "deleted", "renamed"},
                             {file["status"] for file in files})
        self.assertIn("docs/pipeline.png", [file["filename"] for file in files])
        self.assertLessEqual({"APPROVED", "REQUEST_CHANGES"},
                             {review["state"] for review in get("/reviews")})


class LifetimeTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.folder.chmod(0o755)

    def fixture(self, **variables):
        forge = Fixture(TMPDIR=str(self.folder), **variables)
        self.addCleanup(forge.close)
        return forge

    def test_nothing_outlives_the_fixture(self):
        for end in (None, signal.SIGTERM, signal.SIGKILL):
            with self.subTest(end=end):
                forge = self.fixture()
                url = forge("start")["url"]
                self.assertTrue(any(self.folder.iterdir()))
                if end:
                    forge.process.send_signal(end)
                    forge.process.wait()
                else:
                    forge.close()
                deadline = time.monotonic() + 20
                while any(self.folder.iterdir()) and time.monotonic() < deadline:
                    time.sleep(0.05)
                self.assertEqual(list(self.folder.iterdir()), [])
                with self.assertRaises(ConnectionRefusedError):
                    request(url, "GET", "/version")

    def test_a_missing_or_failing_server_is_explained(self):
        nowhere = str(self.folder)
        missing = self.fixture(GITEA_BIN="", PATH=nowhere, PROOFDECK_DEV_CACHE=nowhere)
        self.assertIn("Run packaging/test", missing.ask("start")["error"])
        failing = self.fixture(GITEA_BIN="false")
        self.assertIn("exited while starting", failing.ask("start")["error"])
        self.assertEqual(list(self.folder.iterdir()), [])


if __name__ == "__main__":
    unittest.main()
