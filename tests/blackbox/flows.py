"""What a reviewer does, each on a pull request of its own where a draft comment waits."""

import json
import shutil

from .world import Home, gitea


class Flow:
    def __init__(self, server, repo):
        self.repo = repo
        self.number = gitea().new_pull(repo)
        self.thread = gitea().line_comment(
            repo, self.number, "bob", "@alice fix it", "a.txt", line=1)["id"]
        self.home = Home(server, gitea().tokens)
        self.link = self.home.link(repo, self.number)
        self.home.add_draft(self.link, "drafted").check_returncode()

    def before_attempt(self):
        """So that each attempt makes the same requests."""
        shutil.rmtree(self.home.path / "cache", ignore_errors=True)

    def is_kept(self):
        return self.home.drafted() == ["drafted"]

    def state(self):
        return gitea().state(self.repo, self.number)

    def count_in_threads(self, text):
        return sum(text in comment["body"] for comment in self.state()["line_comments"])


class Open(Flow):
    def command(self):
        return "show", self.link, "--json"

    def before_attempt(self):
        super().before_attempt()
        self.home.query("DELETE FROM state")

    def copies(self, printed):
        shown = json.loads(printed)
        return {len(shown[part]) for part in ("files", "threads", "commits")}


class Submit(Flow):
    def command(self):
        return "review", self.link, "--event", "approve", "--body", "Good."

    def is_kept(self):
        return super().is_kept() or self.count_in_threads("drafted") == 1

    def copies(self, _):
        reviews = [review for review in self.state()["reviews"] if review["verdict"] != "COMMENT"]
        assert all(review["verdict"] == "APPROVE" for review in reviews), reviews
        assert self.home.drafted() == []
        return {len(reviews), self.count_in_threads("drafted")}


class Reply(Flow):
    def command(self):
        return "comment", self.link, "--reply-to", self.thread, "--body", "Answered."

    def copies(self, _):
        return {self.count_in_threads("Answered.")}


class Relabel(Flow):
    def __init__(self, server, repo):
        super().__init__(server, repo)
        gitea().set_label(repo, self.number, "alice", "old", True)

    def command(self):
        return "labels", self.link, "--add", "new", "--remove", "old"

    def copies(self, _):
        labels = self.state()["labels"]
        return {len(labels), labels.count("new")}


class Publish(Flow):
    def __init__(self, server, repo):
        super().__init__(server, repo)
        waiting = self.home.run("run", self.link, "--comment", self.thread, answers="y\nn\n")
        assert "Nothing was published" in waiting.stderr, waiting.stderr

    def command(self):
        return "run", "--resume", 1, "--yes"

    def is_kept(self):
        return super().is_kept() and "Fixed." in self.home.query("SELECT record FROM run")[0]

    def copies(self, _):
        return {len(self.state()["commits"]) - 1, self.count_in_threads("Fixed.")}
