"""With nobody watching, a fault neither loses work nor repeats it, and is reported."""

import json
import shutil
import unittest

from forgefixture.loopback import Answer

from .front import WEB_PAGE, Front
from .world import UNLESS_HUNG, Home, gitea

CONFIG = "issue_handler: {label: triage}\nreview: {label: review, exclude_labels: [wip]}\n"


class Unattended(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.repo = gitea().new_repo("unattended")
        gitea().push(cls.repo, "main", {".omp/forgejo.yaml": CONFIG})
        for name in ("triage", "review", "wip"):
            gitea().label(cls.repo, name)

    def setUp(self):
        self.front = Front()
        self.addCleanup(self.front.stop)
        self.home = self.enterContext(Home(self.front.url, gitea().tokens))
        self.home.script(reply="Answer.")
        self.home.configure(watch={"retry_delay": "1h"}, repositories=[
            {"url": f"{self.front.url}/{self.repo}", "watch": True, "unattended": True}])
        self.number = self.closed_later(gitea().issue(self.repo, "bob", "Broken")["number"])

    def closed_later(self, number):
        self.addCleanup(gitea().api, "PATCH", f"/repos/{self.repo}/issues/{number}", "alice",
                        {"state": "closed"})
        return number

    def mention(self):
        comment = gitea().comment(self.repo, self.number, "bob", "@alice why?")["id"]
        return {"action": "created", "comment": {"id": comment}}

    def handle(self, event):
        return self.home.run("handle-event", "-", through=UNLESS_HUNG, answers=json.dumps({
            "repository": {"full_name": self.repo}, "issue": {"number": self.number},
            "sender": {"login": "bob"}, **event}))

    def watch(self):
        return self.home.run("watch", "--once")

    def turns(self):
        log = self.home.path / "agent/script.json.log"
        lines = log.read_text().splitlines() if log.exists() else []
        return sum(json.loads(line)["event"] == "prompt" for line in lines)

    def answers(self):
        comments = gitea().state(self.repo, self.number)["comments"]
        return sum(comment["body"].startswith("Answer.") for comment in comments)

    def test_store_that_fails_before_publishing_keeps_the_work(self):
        self.home.must("queue")
        self.home.query(
            "CREATE TRIGGER fault BEFORE UPDATE ON job WHEN old.record LIKE '%\"run\":1,%'"
            " BEGIN SELECT RAISE(FAIL, 'no room'); END")
        self.mention()
        failed = self.watch()
        self.home.query("DROP TRIGGER fault")
        self.watch().check_returncode()
        self.assertEqual((self.turns(), self.answers()), (1, 1))
        self.assertIn("no room", failed.stderr)

    def test_lock_that_cannot_be_made_is_reported(self):
        (self.home.path / "data").mkdir()
        (self.home.path / "data/work").touch()
        self.assertIn("data/work", self.handle(self.mention()).stderr)

    def test_reactions_that_cannot_be_read_start_nothing(self):
        self.home.script(reply="")
        event = self.mention()
        self.handle(event).check_returncode()
        shutil.rmtree(self.home.path / "data")
        self.front.meddle = lambda request: (
            Answer(500) if request.method == "GET" and "/reactions" in request.path else None)
        again = self.handle(event)
        self.assertEqual(self.turns(), 1)
        self.assertIn("HTTP 500", again.stderr)

    def test_config_that_cannot_be_read_loses_no_label(self):
        gitea().set_label(self.repo, self.number, "bob", "triage", True)
        self.front.meddle = lambda request: Answer(500) if "/raw/" in request.path else None
        self.assertIn("HTTP 500", self.handle({"action": "label_updated"}).stderr)
        self.front.meddle = lambda request: WEB_PAGE if "/raw/" in request.path else None
        self.watch()
        self.front.meddle = lambda request: None
        self.watch().check_returncode()
        self.assertEqual(self.answers(), 1)

    def test_label_that_lands_during_a_poll_is_not_lost(self):
        def add_label(request):
            if "/timeline" in request.path:
                gitea().set_label(self.repo, self.number, "bob", "triage", True)

        self.front.meddle = add_label
        self.watch().check_returncode()
        self.assertEqual(self.answers(), 1)

    def test_exclusion_that_lands_after_the_poll_stops_the_run(self):
        def exclude(request):
            if request.path.endswith("/permission"):
                gitea().set_label(self.repo, number, "bob", "wip", True)

        number = self.closed_later(gitea().new_pull(self.repo))
        gitea().set_label(self.repo, number, "bob", "review", True)
        self.front.meddle = exclude
        self.assertIn("no longer start the agent", self.watch().stdout)
        self.assertEqual(self.turns(), 0)
