"""What is stored belongs to an account, follows its repository, and leaves with a sign-out."""

import json
import unittest

from .world import Home, gitea

SECRETS = ("SECRET-TITLE", "SECRET-BODY", "SECRET-CODE", "SECRET-COMMENT")


class Accounts(unittest.TestCase):
    def setUp(self):
        self.repo = gitea().new_repo(self._testMethodName)
        self.number = gitea().new_pull(self.repo, {"a.txt": "one\ntwo\nSECRET-CODE\n"},
                                       title="SECRET-TITLE", body="SECRET-BODY")
        self.home = self.enterContext(Home(gitea().url, gitea().tokens))
        del self.home.environment["PROOFDECK_TOKEN"]
        del self.home.environment["PROOFDECK_AGENT_TOKEN"]
        self.link = self.home.link(self.repo, self.number)

    def sign_in(self, user):
        self.home.run("auth", "login", gitea().url, "--store-in-file",
                      answers=gitea().user(user)["token"]).check_returncode()

    def draft(self, body, link=None):
        self.home.add_draft(link or self.link, body).check_returncode()

    def listed(self, link=None):
        draft = json.loads(self.home.must("draft", "list", link or self.link, "--json"))
        return [comment["body"] for comment in draft["comments"]]

    def posted(self):
        comments = gitea().state(self.repo, self.number)["line_comments"]
        return [comment["body"] for comment in comments]

    def read_privately(self, *steps):
        """As bob, who also drafts and runs the agent."""
        gitea().api("PATCH", f"/repos/{self.repo}", "alice", {"private": True})
        comment = gitea().line_comment(self.repo, self.number, "alice", "SECRET-COMMENT", "a.txt",
                                       line=1)["id"]
        self.sign_in("bob")
        self.home.must("show", self.link)
        self.draft("my own words")
        self.home.script(*steps)
        waiting = self.home.run("run", self.link, "--comment", comment, answers="y\nn\n")
        self.assertIn("Nothing was published", waiting.stderr)
        self.assertEqual(self.secrets_on_disk(), set(SECRETS))

    def secrets_on_disk(self):
        """The cache holds UTF-16."""
        files = [path.read_bytes() for folder in ("data", "cache")
                 for path in (self.home.path / folder).rglob("*") if path.is_file()]
        return {secret for secret in SECRETS for encoding in ("utf-8", "utf-16-be")
                if any(secret.encode(encoding) in content for content in files)}

    def clones(self):
        return list((self.home.path / "data/clones").iterdir())

    def test_a_draft_waits_for_its_author(self):
        self.sign_in("bob")
        self.draft("bob's")
        self.home.must("auth", "logout")
        self.assertEqual(self.listed(), [])

        self.sign_in("carol")
        self.home.must("review", self.link, "--event", "approve")
        self.assertEqual(self.posted(), [])

        self.sign_in("bob")
        self.assertEqual(self.listed(), ["bob's"])

    def test_tokens_from_the_environment_are_told_apart_by_their_owner(self):
        self.home.environment["PROOFDECK_TOKEN"] = gitea().tokens["bob"]
        self.draft("bob's")
        self.home.environment["PROOFDECK_TOKEN"] = gitea().user("carol")["token"]
        self.assertEqual(self.listed(), [])

        self.home.environment["PROOFDECK_TOKEN"] = gitea().token("bob", ["all"])["token"]
        self.home.must("draft", "discard", self.link)
        self.assertEqual(self.home.drafted(), [])

    def test_a_draft_written_signed_out_is_adopted_once(self):
        self.draft("nobody's")
        self.sign_in("bob")
        self.assertEqual(self.listed(), ["nobody's"])
        self.sign_in("carol")
        self.assertEqual(self.listed(), [])

    def test_signing_out_removes_other_peoples_text(self):
        self.read_privately()
        self.home.must("auth", "logout")
        self.assertEqual(self.secrets_on_disk(), set())
        self.assertEqual(self.clones(), [])

        self.sign_in("bob")
        self.home.must("run", "--resume", 1, "--yes")
        self.home.must("review", self.link)
        self.assertIn("my own words", self.posted())
        self.assertTrue(any("Fixed." in body for body in self.posted()))

    def test_signing_in_over_an_account_does_too(self):
        self.read_privately()
        self.sign_in("carol")
        self.assertEqual(self.secrets_on_disk(), set())
        self.assertEqual(json.loads(self.home.must("runs", "--json")), [])
        self.assertIn("another account", self.home.run("run", "--resume", 1, "--yes").stderr)

    def test_unpublished_changes_outlast_a_sign_out(self):
        self.read_privately({"write": "fix.txt", "content": "fixed"})
        self.assertIn("Run 1 has unpublished changes", self.home.run("auth", "logout").stderr)
        self.assertEqual(self.secrets_on_disk(), set())

        self.sign_in("bob")
        self.home.must("run", "--resume", 1, "--yes")
        self.assertEqual(len(gitea().state(self.repo, self.number)["commits"]), 2)

    def test_a_draft_follows_a_renamed_and_transferred_repository(self):
        self.sign_in("bob")
        self.draft("first")
        gitea().api("PATCH", f"/repos/{self.repo}", "alice", {"name": "renamed"})
        renamed = self.home.link("alice/renamed", self.number)
        self.draft("second", renamed)

        gitea().api("POST", "/orgs", "alice", {"username": "team"})
        gitea().api("POST", "/repos/alice/renamed/transfer", "alice", {"new_owner": "team"})
        for link in (self.home.link("team/renamed", self.number), renamed, self.link):
            self.assertEqual(self.listed(link), ["first", "second"])

    def test_so_does_a_draft_from_before_topics_were_recognised(self):
        self.sign_in("bob")
        self.draft("migrated")
        self.home.query("DELETE FROM known_topic")
        gitea().api("PATCH", f"/repos/{self.repo}", "alice", {"name": "moved"})
        self.assertEqual(self.listed(self.home.link("alice/moved", self.number)), ["migrated"])

    def test_an_approval_is_of_a_head_that_was_seen(self):
        self.sign_in("bob")
        self.home.must("show", self.link)
        pull = gitea().api("GET", f"/repos/{self.repo}/pulls/{self.number}", "bob")["json"]
        branch = pull["head"]["ref"]
        head = gitea().push(self.repo, branch, {"a.txt": "unseen\n"}, amend=True)["sha"]

        approve = "review", self.link, "--event", "approve"
        self.assertIn("which you saw", self.home.run(*approve).stderr)
        self.home.must("show", self.link)
        self.assertIn(f"not {pull['head']['sha'][:7]}",
                      self.home.run(*approve, "--head", pull["head"]["sha"]).stderr)
        self.assertEqual(self.home.run(*approve, "--head", "main").returncode, 2)
        self.assertEqual(gitea().state(self.repo, self.number)["reviews"], [])

        self.home.must(*approve, "--head", head[:10])
        self.assertEqual(len(gitea().state(self.repo, self.number)["reviews"]), 1)

        gitea().push(self.repo, branch, {"a.txt": "1\n2\nthird\n"})
        added = self.home.add_draft(self.link, "by an old number")
        self.assertIn("count on the new version", added.stderr)
        self.assertIn("| third", added.stdout)
