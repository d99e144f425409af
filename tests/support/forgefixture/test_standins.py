"""Shows that the stand-ins refuse what the forges refuse. Run this file with python3."""

import base64
import http.client
import json
import subprocess
import sys
import time
import unittest
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

sys.path[0] = str(Path(__file__).resolve().parents[1])

from forgefixture.backend import MERGE_METHODS  # noqa: E402
from forgefixture.client import Client  # noqa: E402
from forgefixture.contract import Contract  # noqa: E402
from forgefixture.failure import wait_until  # noqa: E402
from forgefixture.test_protocol import Fixture  # noqa: E402

REPO = "alice/code"
LINES = "".join(f"line {number}\n" for number in range(1, 61))
# Two hunks: new lines 7 to 14, and 38 to 43.
CHANGED = LINES.replace("line 10\n", "ten\nten and a half\n").replace("line 40\n", "")
SIGN = ("const [key, text] = JSON.parse(require('fs').readFileSync(0));"
        "const signature = require('crypto').sign('sha256', Buffer.from(text), key);"
        "console.log(signature.toString('base64url'));")


class Case(unittest.TestCase):
    options: dict[str, object] = {}
    api_root = "/api/v1"

    @classmethod
    def setUpClass(cls):
        cls.forge = Fixture()
        cls.addClassCleanup(cls.forge.close)
        cls.forge("start", **cls.options)
        cls.tokens = {name: cls.forge("user", name=name)["token"] for name in ("alice", "bob")}
        cls.forge("repo", user="alice", name="code", private=True, writers=["bob"],
                  files={"a.txt": LINES})

    def setUp(self):
        self.pull = self.forge("pull", repo=REPO, files={"a.txt": CHANGED})
        self.path = f"/pulls/{self.pull['number']}"

    def tearDown(self):
        self.assertEqual(self.forge("violations"), [])

    def do(self, op, **arguments):
        return self.forge(op, repo=REPO, number=self.pull["number"], **arguments)

    def send(self, method, path, body=None, token=None, **headers):
        """`path` is below the repository, or with two slashes below the server."""
        path = path[1:] if path.startswith("//") else f"{self.api_root}/repos/{REPO}{path}"
        address = urlsplit(self.forge("proxy")["url"]).netloc
        with closing(http.client.HTTPConnection(address)) as connection:
            connection.request(method, path, body and json.dumps(body), {
                "Authorization": f"Bearer {token or self.tokens['bob']}", "User-Agent": "test",
                "Content-Type": "application/json", **headers})
            reply = connection.getresponse()
            reply.text = reply.read().decode()
        reply.json = json.loads(reply.text) if reply.text.startswith(("{", "[")) else None
        return reply

    def review(self, *comments, token=None, **fields):
        return self.send("POST", f"{self.path}/reviews", {
            "event": "COMMENT", "body": "Summary", **fields,
            "comments": [{"path": "a.txt", "body": "Why?", **each} for each in comments]}, token)

    def assert_violation(self, text):
        self.assertIn(text, "\n".join(self.forge("violations")))

    def check_shared_operations(self):
        self.forge("label", repo=REPO, name="Status/Done")
        self.forge("status", repo=REPO, sha=self.pull["head"], name="build", state="success")
        self.do("request_review", user="alice", reviewer="bob")
        for applied in (True, False, True):
            self.do("set_label", user="bob", name="Status/Done", applied=applied)
        comment = self.do("comment", user="bob", body="Hello")["id"]
        root = self.do("line_comment", user="bob", path="a.txt", side="old", line=40,
                       body="?")["id"]
        reply = self.do("line_comment", user="alice", reply_to=root, body="!")["id"]
        self.do("resolve", user="alice", comment=reply)
        self.do("line_comment", user="bob", path="a.txt", line=11, body="Unsent", pending=True)
        self.forge("edit", repo=REPO, user="bob", comment=comment, body="Hi", inline=False)
        self.send("POST", f"/issues/comments/{comment}/reactions", {"content": "eyes"})

        state = self.do("state")
        self.assertEqual((state["labels"], state["comments"][0]["body"]), (["Status/Done"], "Hi"))
        self.assertEqual([(each["side"], each["last"], each["thread"] == root, each["resolved"])
                          for each in state["line_comments"]],
                         [("old", 40, True, True)] * 2 + [("new", 11, False, False)])
        self.assertEqual(state["reviews"][-1]["verdict"], "PENDING")
        self.assertEqual(state["reactions"][0]["comment"], comment)
        self.assertEqual(state["commits"][0]["sha"], state["head"])
        for path in ("", self.path, f"{self.path}/files", f"{self.path}/commits", "/issues",
                     f"{self.path}/reviews", f"/issues/{self.pull['number']}/timeline", "/labels",
                     f"/commits/{state['head']}/status", f"/compare/main...{state['head']}"):
            self.assertEqual(self.send("GET", path).status, 200, path)

    def check_jobs_and_stacks(self):
        self.forge("workflow", repo=REPO, jobs=["build", "lint"])
        lower = self.forge("pull", repo=REPO, files={"lower.txt": "1\n"})
        self.pull = self.forge("pull", repo=REPO, files={"b.txt": "2\n"}, base=lower["branch"],
                               draft=True)
        head = self.forge("push", repo=REPO, branch=self.pull["branch"], files={"b.txt": "3"})
        name = self.do("job", state="running", log=["one"])["name"]
        self.do("job", name="lint", state="success")
        self.do("job", log=["two"])
        self.assertEqual(self.do("job", state="success", log=["again"])["name"], name)
        self.forge("job", repo=REPO, number=lower["number"])

        self.forge("protect", repo=REPO, branch=lower["branch"], approvals=1, checks=[name])
        self.assertTrue(self.send("GET", f"/branches/{lower['branch']}").json["protected"])
        self.do("request_review", user="alice", reviewer="bob")
        state = self.do("pull_state")
        self.assertEqual([state[key] for key in ("state", "base", "head", "draft", "reviewers")],
                         ["open", lower["branch"], head["sha"], True, ["bob"]])
        self.send("POST", f"/pulls/{self.pull['number']}/reviews", {"event": "COMMENT",
                                                                    "body": "Seen"})
        self.assertEqual(self.do("pull_state")["reviewers"], [])
        shown = self.forge("git_show", repo=REPO, branch=self.pull["branch"], path="b.txt")
        self.assertEqual([shown[key] for key in ("parents", "base64", "mode")],
                         [[self.pull["head"]], "Mw==", "100644"])


class GitHubTest(Case):
    options = {"forge": "github"}
    api_root = "/api/v3"

    def test_shared_operations(self):
        self.check_shared_operations()

    def test_jobs_and_stacks(self):
        self.check_jobs_and_stacks()

    def own_base(self, name):
        """Opens a pull request of two commits into a new branch, which has moved on since."""
        self.forge("push", repo=REPO, branch=name, files={"base.txt": "1\n"})
        self.pull = self.forge("pull", repo=REPO, files={"b.txt": "1\n"}, base=name)
        self.path = f"/pulls/{self.pull['number']}"
        self.forge("push", repo=REPO, branch=self.pull["branch"], files={"b.txt": "2\n"})
        return self.forge("push", repo=REPO, branch=name, files={"base.txt": "2\n"})["sha"]

    def merge(self, **body):
        return self.send("PUT", f"{self.path}/merge", body or None).status

    def test_merge_methods(self):
        for method, parents, subject in (("merge", 2, "Title"), ("squash", 1, "Title"),
                                         ("rebase", 1, "Change files")):
            base = f"into/{method}"
            before = self.own_base(base)
            self.assertEqual(self.merge(merge_method=method, commit_title="Title",
                                        commit_message=""), 200)
            tip = self.forge("git_show", repo=REPO, branch=base, path="b.txt")
            self.assertEqual((len(tip["parents"]), tip["message"], tip["base64"]),
                             (parents, subject, "Mgo="))
            self.assertEqual(tip["parents"][0] == before, method != "rebase")
            self.assertEqual(self.send("GET", self.path).json["merge_commit_sha"], tip["sha"])
            self.assertEqual(self.merge(), 405)
            self.forge("push", repo=REPO, branch=base, files={"after.txt": "1\n"})

    def test_what_stops_a_merge(self):
        def outcome():
            return self.send("GET", self.path).json["mergeable_state"], self.merge(sha="0" * 40)

        def mutate(name):
            node = self.send("GET", self.path).json["node_id"]
            self.send("POST", "//api/graphql", {"query": (
                'mutation { %s(input: {pullRequestId: "%s"}) { pullRequest { isDraft } } }'
                % (name, node))})

        self.own_base("guarded")
        mutate("convertPullRequestToDraft")
        self.assertEqual(outcome(), ("draft", 405))
        mutate("markPullRequestReadyForReview")
        self.assertEqual(outcome(), ("clean", 409))
        self.forge("protect", repo=REPO, branch="guarded", approvals=1, checks=["build"])
        self.review(event="APPROVE")
        self.assertEqual((outcome()[0], self.merge()), ("blocked", 405))
        self.do("job", state="success")
        self.forge("merge_methods", repo=REPO, methods=["squash"])
        self.addCleanup(self.forge, "merge_methods", repo=REPO, methods=MERGE_METHODS)
        self.assertFalse(self.send("GET", "").json["allow_merge_commit"])
        self.assertEqual((outcome()[0], self.merge()), ("clean", 405))
        self.forge("push", repo=REPO, branch="guarded", files={"b.txt": "other\n"})
        self.assertEqual(outcome(), ("dirty", 405))
        self.assertEqual(self.send("PUT", f"{self.path}/update-branch").status, 422)

    def test_updating_editing_and_deleting_the_base(self):
        base = self.own_base("lower/one")
        update = f"{self.path}/update-branch"
        self.assertEqual([self.send("PUT", update, body).status for body in (
            {"expected_head_sha": base}, None, None)], [422, 202, 422])
        self.forge("push", repo=REPO, branch=self.pull["branch"], files={"b.txt": "3\n"})
        for name, files in (("main", 2), ("lower/one", 1)):
            edited = self.send("PATCH", self.path, {"base": name, "title": "Edited"})
            self.assertEqual(edited.json["changed_files"], files)
        self.assertEqual(self.send("PATCH", self.path, {"base": "missing"}).status, 422)
        issue = f"/issues/{self.pull['number']}"
        self.send("POST", f"{issue}/assignees", {"assignees": ["alice", "bob", "nobody"]})
        self.send("DELETE", f"{issue}/assignees", {"assignees": ["alice"]})
        self.do("request_review", user="alice", reviewer="bob")
        self.send("DELETE", f"{self.path}/requested_reviewers", {"reviewers": ["bob"]})
        self.assertEqual([self.send("DELETE", "/git/refs/heads/lower/one").status,
                          self.send("GET", "/branches/lower/one").status,
                          self.send("PATCH", self.path, {"state": "open"}).status,
                          self.send("GET", f"{issue}/timeline").status], [204, 404, 422, 200])
        state = self.do("pull_state")
        self.assertEqual([state[key] for key in ("state", "title", "assignees", "reviewers")],
                         ["closed", "Edited", ["bob"], []])

    def test_deleting_on_merge_hands_a_stack_on(self):
        def delete_on_merge(wanted):
            self.send("PATCH", "", {"delete_branch_on_merge": wanted}, self.tokens["alice"])

        self.own_base("trunk")
        upper = self.forge("pull", repo=REPO, files={"c.txt": "1\n"}, base=self.pull["branch"])
        delete_on_merge(True)
        self.addCleanup(delete_on_merge, False)
        self.merge()
        self.assertFalse(self.do("pull_state")["branch_exists"])
        listed = self.send("GET", "/pulls?state=open&base=trunk").json
        self.assertEqual([each["number"] for each in listed], [upper["number"]])

    def test_a_reader_changes_nothing(self):
        token = self.forge("user", name="rita")["token"]
        self.forge("repo", user="alice", name="open", files={"a.txt": LINES})
        self.forge("pull", repo="alice/open", files={"a.txt": CHANGED}, branch="topic")
        before = self.forge("pull_state", repo="alice/open", number=1)
        for method, path, body, status in (
                ("PUT", "pulls/1/merge", None, 404), ("PUT", "pulls/1/update-branch", None, 403),
                ("PATCH", "pulls/1", {"state": "closed"}, 403),
                ("DELETE", "git/refs/heads/topic", None, 404),
                ("POST", "issues/1/assignees", {"assignees": ["alice"]}, 201)):
            self.assertEqual(
                self.send(method, f"//api/v3/repos/alice/open/{path}", body, token).status, status)
        self.assertEqual(self.forge("pull_state", repo="alice/open", number=1), before)

    def test_logs_annotations_and_reruns(self):
        def runs():
            return self.send("GET", f"/commits/{self.pull['head']}/check-runs").json["check_runs"]

        self.do("job", state="running", log=["one"], annotations=[
            {"path": "a.txt", "line": 10, "level": "failure", "message": "No"}])
        [run] = runs()
        job = f"/actions/jobs/{run['id']}"
        self.assertEqual((run["app"]["slug"], run["output"]["annotations_count"]),
                         ("github-actions", 1))
        [annotation] = self.send("GET", f"/check-runs/{run['id']}/annotations").json
        self.assertEqual(annotation["start_line"], 10)
        self.assertEqual([self.send("GET", f"{job}/logs").status,
                          self.send("POST", f"{job}/rerun").status], [404, 403])
        self.do("job", log=["two"])
        self.assertEqual(self.send("GET", job).json["conclusion"], "failure")
        address = self.send("GET", f"{job}/logs").headers["Location"]
        store = Client(address)
        self.assertRegex(store.send("GET", "").text, r"^\ufeff\S+Z one\n\S+Z two\n$")
        self.assertEqual(self.forge("violations"), [])
        store.send("GET", "", headers={"Authorization": "Bearer any"})
        self.assert_violation("Authorization")
        self.assertEqual(self.send("POST", f"{job}/rerun").status, 201)
        self.assertEqual([(each["status"], each["id"] == run["id"]) for each in runs()],
                         [("queued", False)])

    def test_requests_and_replies_are_validated(self):
        self.review({"new_position": 10})
        self.assert_violation("additional properties new_position")
        self.review(event="APPROVED")
        self.assert_violation("body/event")
        self.send("GET", f"{self.path}/files?limit=5")
        self.assert_violation("unknown parameter limit")
        self.send("GET", f"{self.path}.diff")
        self.assert_violation("no such route")
        self.send("POST", "//api/graphql", {"query": "{ viewer { nickname } }"})
        self.assert_violation("nickname")
        self.assertEqual(self.send("GET", "//api/v1/version").status, 404)
        contract = Contract("github")
        self.addCleanup(contract.stop)
        checked = contract.ask("reply", operation="meta/get", status=200, body={})
        self.assertTrue(checked["problems"])

    def test_refusals(self):
        span = {"line": 40, "side": "RIGHT", "start_side": "RIGHT"}
        refused = [self.review({"line": 25}), self.review({**span, "start_line": 10}),
                   self.review(event="APPROVE", token=self.tokens["alice"]), self.review(body="")]
        self.assertEqual(self.do("state")["reviews"], [])
        self.review({**span, "start_line": 38})
        root = self.do("state")["line_comments"][0]["id"]
        reply = self.send("POST", f"{self.path}/comments/{root}/replies", {"body": "a"}).json["id"]
        refused.append(self.send("POST", f"{self.path}/comments/{reply}/replies", {"body": "b"}))
        self.do("line_comment", user="bob", path="a.txt", line=10, body="Unsent", pending=True)
        refused += [self.review(),
                    self.send("POST", f"{self.path}/comments/{root}/replies", {"body": "c"})]
        self.assertEqual([each.status for each in refused], [422] * 7)
        self.assertEqual(self.do("comment", user="bob", body="Same id")["id"], root)
        self.assertEqual(self.send("GET", "", token=self.forge("user", name="eve")["token"]).status,
                         404)

    def test_threads_follow_a_push_and_are_resolved(self):
        self.review({"line": 10}, {"line": 11}, {"line": 40, "side": "LEFT"})
        self.forge("push", repo=REPO, branch=self.pull["branch"], amend=True,
                   files={"a.txt": "top\n" + CHANGED.replace("a half", "a bit")})
        comments = self.send("GET", f"{self.path}/comments").json
        self.assertEqual([each["line"] for each in comments], [11, None, 40])
        query = ('{ repository(owner: "alice", name: "code") { pullRequest(number: %d) {'
                 " reviewThreads(first: 1) { nodes { id } pageInfo { hasNextPage } } } } }")
        reply = self.send("POST", "//api/graphql", {"query": query % self.pull["number"]}).json
        [thread] = reply["data"]["repository"]["pullRequest"]["reviewThreads"]["nodes"]
        self.send("POST", "//api/graphql", {"variables": thread, "query": (
            "mutation($id: ID!) {"
            " resolveReviewThread(input: {threadId: $id}) { thread { id } } }")})
        self.assertEqual([each["resolved"] for each in self.do("state")["line_comments"]],
                         [True, False, False])

    def test_caps_paging_and_rate_limits(self):
        large = self.forge("pull", repo=REPO, files={f"{name}.txt": "x\n" for name in range(400)})
        path = f"/pulls/{large['number']}"
        self.assertEqual(self.send("GET", path, Accept="application/vnd.github.diff").status, 406)
        page = self.send("GET", f"{path}/files?per_page=500")
        self.assertEqual(len(page.json), 100)
        self.assertIn('page=4>; rel="last"', page.headers["Link"])
        self.forge("rate_limit", remaining=1, secondary=1, retry_after=7)
        self.addCleanup(self.forge, "rate_limit", reset_in=0)
        self.assertEqual(self.send("GET", "").headers["Retry-After"], "7")
        cached = self.send("GET", f"{path}/files?per_page=100",
                           **{"If-None-Match": page.headers["ETag"]})
        self.assertEqual([cached.status, self.send("GET", "").status, self.send("GET", "").status],
                         [304, 200, 403])

    def test_app_tokens(self):
        app = self.forge("app", name="deck")

        def jwt(key, lifetime):
            claims = {"iss": app["id"], "iat": int(time.time()) - 60,
                      "exp": int(time.time()) + lifetime}
            text = ".".join(base64.urlsafe_b64encode(json.dumps(part).encode()).decode().rstrip("=")
                            for part in ({"alg": "RS256"}, claims))
            return text + "." + subprocess.check_output(
                ["node", "-e", SIGN], input=json.dumps([key, text]), text=True).strip()

        for bad in (jwt(app["key"], 700), jwt(self.forge("app", name="other")["key"], 60)):
            self.assertEqual(self.send("GET", "/installation", token=bad).status, 401)
        good = jwt(app["key"], 540)
        installation = self.send("GET", "/installation", token=good).json["id"]
        token = self.send("POST", f"//api/v3/app/installations/{installation}/access_tokens",
                          token=good).json["token"]
        basic = "Basic " + base64.b64encode(f"x-access-token:{token}".encode()).decode()

        def statuses():
            refs = f"//{REPO}.git/info/refs?service=git-receive-pack"
            return [self.send("GET", "//api/v3/user", token=token).status,
                    self.send("GET", refs, Authorization=basic).status]

        self.assertEqual(statuses(), [403, 200])
        self.forge("expire_tokens")
        self.assertEqual(statuses(), [401, 401])


class ForgejoTest(Case):
    options = {"forge": "forgejo", "resolve": True, "webhooks": True, "actions": True}

    def test_jobs_and_stacks(self):
        self.check_jobs_and_stacks()
        self.assertTrue(self.send("GET", "/actions/tasks").json["workflow_runs"])

    def test_updating_editing_and_merging(self):
        self.pull = self.forge("pull", repo=REPO, files={"c.txt": "1\n"}, branch="with/slash")
        path = f"/pulls/{self.pull['number']}"
        self.forge("push", repo=REPO, branch="main", files={"d.txt": "1\n"})
        self.assertEqual(self.send("POST", f"{path}/update").status, 200)
        head = self.forge("push", repo=REPO, branch="with/slash", files={"c.txt": "2\n"})["sha"]
        self.send("PATCH", path, {"title": "Edited", "assignees": ["bob"]})
        for method, status in (("POST", 201), ("DELETE", 204)):
            self.assertEqual(self.send(method, f"{path}/requested_reviewers", {
                "reviewers": ["bob"]}, self.tokens["alice"]).status, status)
        self.forge("merge_methods", repo=REPO, methods=["squash"])
        merge = {"Do": "squash", "head_commit_id": head, "MergeTitleField": "Title",
                 "MergeMessageField": "Text", "delete_branch_after_merge": False}
        wait_until(lambda: self.send("POST", f"{path}/merge", merge).status == 200, "the merge")
        self.assertEqual(self.send("DELETE", "/branches/with/slash").status, 204)
        state, main = self.do("pull_state"), self.forge("git_show", repo=REPO, branch="main")
        self.assertEqual(state, {
            "state": "merged", "title": "Edited", "body": "", "base": "main", "head": head,
            "branch": "with/slash", "draft": False, "assignees": ["bob"], "reviewers": [],
            "merge_commit": main["sha"], "branch_exists": False})
        self.assertTrue(main["message"].startswith("Title\n\nText"))
        self.forge("push", repo=REPO, branch="main", files={"d.txt": "2\n"})

    def test_shared_operations_and_webhooks(self):
        self.check_shared_operations()
        self.forge("listen", repo=REPO)
        self.do("comment", user="bob", body="Hook")
        [delivery] = self.forge("deliveries", count=1)
        self.assertEqual(delivery["payload"]["comment"]["body"], "Hook")

    def test_positions_ranges_replies_and_deleting(self):
        review = self.review({"new_position": 12, "extra_lines_count": 2}, {"old_position": 42})
        path = f"{self.path}/reviews/{review.json['id']}/comments"
        root, context = sorted(self.send("GET", path).json, key=lambda each: each["id"])
        self.assertEqual((root["position"], context["position"]), (11, 42))
        self.assertNotEqual(root["commit_id"], self.pull["head"])
        reply = {"path": "a.txt", "body": "Because.", "new_position": 11}
        stray = self.send("POST", path, reply).json["id"]
        self.send("POST", path, {**reply, "extra_lines_count": 2})
        self.assertEqual(self.send("DELETE", f"/issues/comments/{context['id']}").status, 204)
        self.send("POST", f"/pulls/comments/{root['id']}/resolve")
        self.assertEqual([(each["thread"], each["resolved"])
                          for each in self.do("state")["line_comments"]],
                         [(root["id"], True), (context["id"], False), (stray, False),
                          (root["id"], True)])
        self.send("DELETE", f"{path}/{stray}")
        self.assertEqual(self.send("GET", f"{path}/{stray}").status, 404)

        long = self.review({"new_position": 10}, {"new_position": 7, "extra_lines_count": 50})
        self.assertEqual(long.status, 422)
        self.assertEqual(self.do("state")["reviews"][-1]["verdict"], "PENDING")
        self.review({"line": 10})
        self.assert_violation("additional properties line")

    def test_version_15_has_neither_ranges_nor_resolving(self):
        contract = Contract("forgejo", "15")
        self.addCleanup(contract.stop)
        for path, body in (("1/reviews/1/comments", {"extra_lines_count": 1}),
                           ("comments/1/resolve", None)):
            self.assertTrue(contract.ask("request", method="POST", path=f"/repos/a/b/pulls/{path}",
                                         query=[], body=body)["problems"])


if __name__ == "__main__":
    unittest.main()
