"""Spoils each request of each flow: the draft survives, the cause is named, a retry posts once.

Writes and git's requests get every fault. Each other read gets one, or all with
PROOFDECK_ALL_FAULTS=1.
"""

import os
import secrets
import signal
import unittest
from concurrent.futures import ThreadPoolExecutor

from .flows import Open, Publish, Relabel, Reply, Submit
from .saboteur import FAULTS, Saboteur, Step
from .world import Home, finish, gitea

# Most of a case is spent waiting for a retry or a time limit.
WORKERS = 4


class Sweep:
    """Goes through cases one after another. A pull request serves until it was written to."""

    def __init__(self, kind):
        self._kind = kind
        self._proxy = Saboteur(gitea().url)
        self._repo = gitea().new_repo(f"code-{secrets.randbelow(10 ** 9)}")
        for label in ("old", "new"):
            gitea().label(self._repo, label)
        self._flow = None

    def steps(self):
        self._attempt(None, None).check_returncode()
        self._drop_flow()
        return self._proxy.steps

    def problems(self, cases):
        found = []
        for case in cases:
            try:
                self._check(*case, is_last=case == cases[-1])
            except AssertionError as problem:
                found.append(f"{case[1]} at {case[0]}: {problem}")
                self._drop_flow()
        self._proxy.stop()
        return found

    def _check(self, step, fault, is_last):
        done = self._attempt(step, fault)
        flow, proxy = self._flow, self._proxy
        # On a busy machine the short time limit can end an earlier request.
        assert proxy.has_struck or FAULTS["stalled"] in done.stderr, f"not reached: {done.stderr}"
        assert flow.is_kept(), "the draft is gone"
        if fault.startswith("killed"):
            assert done.returncode == -signal.SIGKILL, f"it ended with {done.returncode}"
        elif done.returncode != 0:
            assert done.returncode == 1 and FAULTS[fault] in done.stderr, done.stderr
        is_complete = done.returncode == 0 and flow.copies(done.stdout) == {1}
        assert is_complete or done.returncode != 0 or FAULTS[fault] in done.stderr, \
            f"it claimed success: {done.stderr}"
        if is_last or step.writes or proxy.has_written:
            if not is_complete:
                done = self._attempt(None, None)
                assert done.returncode == 0, f"the retry failed: {done.stderr}"
                assert flow.copies(done.stdout) == {1}, f"copies: {flow.state()}"
            self._drop_flow()

    def _attempt(self, step, fault):
        self._proxy.arm()
        flow = self._flow = self._flow or self._kind(self._proxy.origin, self._repo)
        flow.before_attempt()
        flow.home.configure(network={"timeout": "2s" if fault == "stalled" else "60s"})
        self._proxy.arm(step, fault, lambda: process.kill())
        process = flow.home.start(*flow.command())
        done = finish(process)
        self._proxy.settle()
        return done

    def _drop_flow(self):
        if self._flow:
            with self._flow.home:
                self._flow = None


def cases_of(steps):
    faults = list(FAULTS)
    is_whole = os.environ.get("PROOFDECK_ALL_FAULTS") == "1"
    return [(step, fault) for index, step in enumerate(sorted(steps, key=str))
            for fault in (faults if is_whole or step.writes or ".git/" in step.route
                          else [faults[index % len(faults)]])]


class Faults(unittest.TestCase):
    def sweep(self, kind, writes):
        sweeps = [Sweep(kind) for _ in range(WORKERS)]
        steps = sweeps[0].steps()
        self.assertEqual(sum(step.writes for step in steps), writes, steps)
        cases = cases_of(steps)
        with ThreadPoolExecutor(WORKERS) as pool:
            found = pool.map(Sweep.problems, sweeps, [cases[at::WORKERS] for at in range(WORKERS)])
        problems = sum(found, [])
        print(f"{kind.__name__}: {len(steps)} requests, {len(cases)} cases", flush=True)
        self.assertFalse(len(problems), "\n".join(problems))

    def test_open(self):
        self.sweep(Open, writes=0)

    def test_submit(self):
        self.sweep(Submit, writes=1)

    def test_reply(self):
        self.sweep(Reply, writes=1)

    def test_relabel(self):
        self.sweep(Relabel, writes=2)

    def test_publish(self):
        self.sweep(Publish, writes=2)


class MissingRefs(unittest.TestCase):
    """To git, a proxy's page and a repository that lacks the ref look alike."""

    def test_deleted_branch_is_named(self):
        flow = Publish(gitea().url, gitea().new_repo("deleted"))
        pull = gitea().api("GET", f"/repos/{flow.repo}/pulls/{flow.number}", "alice")["json"]
        branch = pull["head"]["ref"]
        gitea().clone_of(flow.repo).git("push", "--quiet", "--delete", "origin", branch)
        with flow.home:
            self.assertIn(f"The branch {branch} was deleted", flow.home.run(*flow.command()).stderr)

    def test_empty_repository_is_worked_in_and_a_page_is_not(self):
        gitea().api("POST", "/user/repos", "alice", {"name": "empty"})
        gitea().api("PUT", "/repos/alice/empty/collaborators/bob", "alice", {"permission": "write"})
        gitea().api("POST", "/repos/alice/empty/issues", "bob", {"title": "Begin"})
        comment = gitea().api("POST", "/repos/alice/empty/issues/1/comments", "bob",
                              {"body": "@alice how?"})["json"]["id"]
        proxy = Saboteur(gitea().url)
        self.addCleanup(proxy.stop)
        home = self.enterContext(Home(proxy.origin, gitea().tokens))
        home.script()
        command = "run", f"{proxy.origin}/alice/empty/issues/1", "--comment", comment, "--yes"
        proxy.arm(Step("GET", "/alice/empty.git/info/refs?service=git-upload-pack"),
                  "a proxy's page")
        self.assertIn("web page", home.run(*command).stderr)
        proxy.arm()
        home.must(*command)
