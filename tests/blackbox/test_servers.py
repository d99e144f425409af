"""Servers and proxies as they really are: they page, pack, hang up and lack branches."""

import gzip
import json
import random
import unittest

from forgefixture.loopback import Answer
from forgefixture.proxy import with_first_page

from .front import WEB_PAGE, Front
from .nginx import nginx
from .world import UNLESS_HUNG, Home, gitea

LINES = "".join(f"line {number}\n" for number in range(1, 121))


class Case(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.repo = gitea().new_repo(cls.__name__)
        cls.number = gitea().new_pull(cls.repo, {"a.txt": LINES})

    def setUp(self):
        self.front = Front()
        self.addCleanup(self.front.stop)
        self.home = self.enterContext(Home(self.front.url, gitea().tokens))
        self.link = self.home.link(self.repo, self.number)

    def show(self):
        return json.loads(self.home.must("show", self.link, "--json"))


class LongDiscussion(Case):
    """57 comments and 57 reviews of one thread each, then one of 60 threads, then a comment.

    The server drops comments on lines from the timeline after paging, so whole pages of that are
    empty: those of the last review, and those of a review that alice has pending.
    """

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        for line in range(1, 58):
            gitea().comment(cls.repo, cls.number, "alice", f"Comment {line}")
            cls.review("bob", "COMMENT", [line])
        cls.review("alice", "PENDING", range(1, 111))
        cls.review("bob", "COMMENT", range(58, 118))
        gitea().comment(cls.repo, cls.number, "alice", "The last")

    @classmethod
    def review(cls, user, event, lines):
        comments = [{"path": "a.txt", "new_position": line, "body": f"On {line}"} for line in lines]
        gitea().api("POST", f"/repos/{cls.repo}/pulls/{cls.number}/reviews", user,
                    {"event": event, "body": "Summary", "comments": comments})

    def test_a_server_that_pages_unasked_gives_the_same(self):
        whole = self.show()
        self.assertEqual(sum("/timeline" in request.path for request in self.front.heard), 1)
        self.assertEqual((len(whole["threads"]), len(whole["reviews"])), (117, 58))
        self.front.meddle = lambda request: self.front.pass_on(with_first_page(request))
        paged = self.show()
        for part in ("threads", "reviews", "conversation"):
            self.assertEqual(len(paged[part]), len(whole[part]), part)
            self.assertEqual(paged[part], whole[part])

    def test_a_resend_finds_its_first_copy_beyond_the_first_page(self):
        def lose_reply(request):
            answer = self.front.pass_on(with_first_page(request))
            return Answer(504) if request.method == "POST" else answer

        self.front.meddle = lose_reply
        done = self.home.run("comment", self.link, "--body", "Once")
        self.assertEqual(done.returncode, 0, done.stderr)
        comments = gitea().state(self.repo, self.number)["comments"]
        self.assertEqual([comment["body"] for comment in comments].count("Once"), 1)

    def test_connections_that_are_retired_stall_nothing(self):
        self.home.certify("IP:127.0.0.1")
        self.home.configure(network={"ca_file": "ca.pem", "timeout": "10m"})
        server = self.enterContext(nginx(self.home.path / "config", gitea().url, requests=25))
        self.home.server = self.home.environment["PROOFDECK_SERVER"] = server
        done = self.home.run("show", self.home.link(self.repo, self.number), "--json",
                             through=UNLESS_HUNG)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        self.assertEqual(len(json.loads(done.stdout)["threads"]), 117)


class Packing(Case):
    def pack(self, end_of_path, body):
        answer = Answer(200, [("Content-Encoding", "gzip")], gzip.compress(body))
        self.front.meddle = lambda request: answer if request.path.endswith(end_of_path) else None

    def test_repetitive_diff_opens(self):
        self.pack(".diff", b"diff --git a/a.txt b/a.txt\n--- a/a.txt\n+++ b/a.txt\n"
                  b"@@ -0,0 +1,12000 @@\n" + (b"+" + b"0," * 500 + b"\n") * 12000)
        self.assertEqual(self.show()["files"][0]["additions"], 12000)

    def test_diff_that_stays_long_when_packed_opens(self):
        noise = random.Random(1)
        self.pack(".diff", b"diff --git a/a.txt b/a.txt\n--- a/a.txt\n+++ b/a.txt\n"
                  b"@@ -0,0 +1,50000 @@\n"
                  + b"".join(b"+%x\n" % noise.getrandbits(800) for _ in range(50000)))
        self.assertEqual(self.show()["files"][0]["additions"], 50000)

    def test_bomb_is_refused(self):
        # Members of a gzip file can be strung together: this is 16 GiB.
        bomb = Answer(200, [("Content-Encoding", "gzip")], gzip.compress(bytes(2**24)) * 2**10)
        for end_of_path in (".diff", "/reviews"):
            self.front.meddle = lambda request: bomb if request.path.endswith(end_of_path) else None
            done = self.home.run("show", self.link)
            self.assertEqual(done.returncode, 1)
            self.assertIn("is larger than 256 MiB", done.stderr)


class Branches(Case):
    def ask(self, number):
        comment = gitea().comment(self.repo, number, "bob", "@alice fix it")["id"]
        return "run", self.home.link(self.repo, number), "--comment", comment

    def test_agit_pull_request_is_worked_on_and_its_lack_of_a_branch_named(self):
        number = gitea().agit_pull(self.repo, {"b.txt": "b\n"})["number"]
        self.assertIn(f"refs/pull/{number}/head",
                      self.home.must("show", self.home.link(self.repo, number)))
        self.assertIn("was made with AGit, so it has no branch",
                      self.home.run(*self.ask(number), "--yes").stderr)
        self.home.script(reply="Fine as it is.")
        self.home.must(*self.ask(number), "--yes")

    def test_page_that_answers_git_once_is_no_empty_repository(self):
        issue = gitea().issue(self.repo, "bob", "Broken")["number"]
        self.front.answer_once("/info/refs", WEB_PAGE)
        self.assertIn("web page", self.home.run(*self.ask(issue), "--yes").stderr)


class Labels(Case):
    def test_no_step_of_a_change_lets_the_agent_start(self):
        gitea().push(self.repo, "main", {
            ".omp/forgejo.yaml": "review: {label: review, exclude_labels: [wip, hold]}\n"})
        for name in ("review", "wip", "hold"):
            gitea().label(self.repo, name)
        steps = []

        def record(request):
            answer = self.front.pass_on(request)
            if request.method != "GET":
                steps.append(set(gitea().state(self.repo, self.number)["labels"]))
            return answer

        self.front.meddle = record
        for change in ("--add review --add wip", "--remove wip --add hold",
                       "--remove hold --remove review"):
            self.home.must("labels", self.link, "--yes", *change.split())
        self.assertEqual(steps, [{"wip"}, {"wip", "review"}, {"wip", "hold", "review"},
                                 {"hold", "review"}, {"hold"}, set()])
