"""The workflow templates, run by act against a real Gitea, with a real agent on a scripted model.

act runs the steps as a forge's runner does. It decides nothing that the forge would: which file an
event takes, and who gets the secrets. It also ignores concurrency groups, as older Forgejos do.
"""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from agentfixture.operations import Operations as Agents

from .world import PROGRAMS, gitea

TEMPLATES = Path(__file__).parents[2] / "packaging/workflows"
CACHE = Path(os.environ.get("PROOFDECK_DEV_CACHE", Path.home() / ".cache/proofdeck-dev"))
ACT = shutil.which("act") or CACHE / "act/bin/act"


def replying(text):
    return {"say": f"REPLY_START\n{text}\nREPLY_END"}


class Workflows(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.repo = gitea().new_repo("workflows")
        gitea().label(cls.repo, "agent/ready")
        cls.agents = Agents()
        cls.addClassCleanup(cls.agents.stop)

    def start(self, template, name, event):
        """With the template filled in as its comments say, and a home folder that is new."""
        agent = self.agents.agent("opencode")
        folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="proofdeck-")))
        hosts = json.dumps(agent["entry"]["sandbox"]["hosts"])
        (folder / "agent.yml").write_text(
            (TEMPLATES / template).read_text().replace("AGENT: omp", "AGENT: opencode")
            .replace('HOSTS: "[]"', f"HOSTS: '{hosts}'"))
        (folder / "event.json").write_text(json.dumps(
            {"repository": {"full_name": self.repo}, "sender": {"login": "bob"}, **event}))
        environment = {**agent["environment"], "ACT_DISABLE_VERSION_CHECK": "1", **{
            key: os.environ[key] for key in ("ASAN_OPTIONS", "LSAN_OPTIONS") if key in os.environ}}
        environment["PATH"] += f"{os.pathsep}{PROGRAMS}"
        return self.enterContext(subprocess.Popen(
            [ACT, name, "--workflows", "agent.yml", "--eventpath", "event.json",
             "--platform", "self-hosted=-self-hosted", "--no-cache-server",
             "--container-daemon-socket", "-", "--env", f"GITHUB_SERVER_URL={gitea().url}",
             "--env", f"GITHUB_REPOSITORY={self.repo}", "--secret", "MODEL_KEY=unused-model-key",
             "--secret", f"AGENT_TOKEN={gitea().tokens['alice']}"],
            cwd=folder, env=environment, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT, text=True))

    def play(self, processes, *steps):
        self.agents.script(steps)
        outputs = [process.communicate()[0] for process in processes]
        for process, output in zip(processes, outputs):
            self.assertEqual(process.returncode, 0, output)
        return "".join(outputs)

    def posts(self, number):
        comments = gitea().state(self.repo, number)["comments"]
        return [each["body"].partition("\n")[0] for each in comments if each["author"] == "alice"]

    def test_a_label_gives_a_pull_request_and_a_failed_check_its_fix(self):
        issue = gitea().issue(self.repo, "bob", "Count on")["number"]
        gitea().set_label(self.repo, issue, "bob", "agent/ready", True)
        labelled = {"action": "labeled", "issue": {"number": issue}}
        output = self.play([self.start("github.yml", "issues", labelled)],
                           {"bash": "echo three >> a.txt"}, replying("Counted."))
        self.assertEqual(self.posts(issue), ["I have implemented this."], output)

        head = gitea().state(self.repo, issue + 1)["head"]
        gitea().status(self.repo, head, "build", "failure")
        ended = {"action": "completed", "workflow_run": {"head_sha": head, "pull_requests": []}}
        output = self.play([self.start("github.yml", "workflow_run", ended)],
                           {"bash": "echo four >> a.txt"}, replying("It lacked four."))
        self.assertEqual(self.posts(issue + 1), ["It lacked four."], output)
        self.assertEqual(len(gitea().state(self.repo, issue + 1)["commits"]), 2)

    def test_two_runs_at_once_answer_a_pull_request_with_conflicts_once(self):
        number = gitea().new_pull(self.repo, {"a.txt": "mine\n"})
        gitea().push(self.repo, "main", {"a.txt": "theirs\n"})
        comment = gitea().comment(self.repo, number, "bob", "@alice why?")["id"]
        commented = {"action": "created", "issue": {"number": number}, "comment": {"id": comment}}
        labelled = {"action": "labeled", "pull_request": {
            "number": number, "head": {"repo": {"full_name": self.repo}}}}
        output = self.play([self.start("forgejo.yml", "issue_comment", commented),
                            self.start("forgejo.yml", "pull_request_target", labelled)],
                           replying("Because."), replying("Twice."))
        self.assertEqual(self.posts(number), ["Because."], output)

    def test_a_forks_event_runs_no_step(self):
        forked = {"action": "labeled", "pull_request": {
            "number": 1, "head": {"repo": {"full_name": "dave/workflows"}}}}
        for template in ("github.yml", "forgejo.yml"):
            output = self.play([self.start(template, "pull_request_target", forked)])
            self.assertNotIn("Handle the event", output)
