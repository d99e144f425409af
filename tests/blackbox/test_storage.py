"""A store that cannot be used is reported, and what it holds stays."""

import os
import unittest

from .world import Home, finish, gitea

# Root may write anywhere, unless it gives that up.
OBEYING_PERMISSIONS = ("setpriv", "--bounding-set=-dac_override") if os.geteuid() == 0 else ()


def with_room_for(kilobytes):
    """No file can grow past that, as on a full disk."""
    return "bash", "-c", f'trap "" XFSZ; ulimit -f {kilobytes}; exec "$@"', "bash"


class Storage(unittest.TestCase):
    def setUp(self):
        self.repo = gitea().new_repo(self._testMethodName)
        self.number = gitea().new_pull(self.repo)
        self.home = self.enterContext(Home(gitea().url, gitea().tokens))
        self.link = self.home.link(self.repo, self.number)
        self.home.add_draft(self.link, "first").check_returncode()

    def assert_refused(self, cause, through=()):
        """Neither is a comment taken, nor is a review sent that could not be recorded."""
        before = self.home.store.read_bytes()
        for done in (self.home.add_draft(self.link, "second", through=through),
                     self.home.run("review", self.link, through=through)):
            self.assertEqual(done.returncode, 1)
            self.assertIn(str(self.home.store.parent), done.stderr)
            self.assertIn(cause, done.stderr)
        self.assertEqual(self.home.store.read_bytes(), before)
        self.assertEqual(gitea().state(self.repo, self.number)["reviews"], [])

    def test_full_disk(self):
        self.assert_refused("free space", with_room_for(0))
        self.assertEqual(self.home.drafted(), ["first"])

    def test_disk_that_fills_during_a_write(self):
        done = self.home.add_draft(self.link, "x" * 100_000, through=with_room_for(64))
        self.assertEqual(done.returncode, 1)
        self.assertIn("free space", done.stderr)
        self.assertEqual(self.home.drafted(), ["first"])
        self.assertEqual(self.home.query("PRAGMA integrity_check"), ["ok"])

    def test_read_only_folder(self):
        self.home.store.parent.chmod(0o500)
        self.assert_refused("that you may write", OBEYING_PERMISSIONS)
        self.home.store.parent.chmod(0o700)
        self.assertEqual(self.home.drafted(), ["first"])

    def test_read_only_cache_costs_nothing(self):
        self.home.environment["PROOFDECK_HOME"] = str(other := self.home.path / "other")
        (other / "cache").mkdir(0o500, parents=True)
        self.assertIn("three", self.home.run("show", self.link, through=OBEYING_PERMISSIONS).stdout)

    def test_damaged_page(self):
        (page,), (size,) = map(self.home.query, (
            "SELECT rootpage FROM sqlite_schema WHERE name = 'draft_text'", "PRAGMA page_size"))
        with self.home.store.open("r+b") as store:
            store.seek((page - 1) * size)
            store.write(b"\xff" * 2 * size)
        self.assert_refused("damaged")
        self.assertEqual(self.home.drafted(), ["first"])

    def test_file_cut_short(self):
        os.truncate(self.home.store, 5000)
        self.assert_refused("damaged")

    def test_newer_format(self):
        self.home.query("PRAGMA user_version = 99")
        self.assert_refused("newer Proofdeck")

    def test_programs_that_start_together_make_one_store(self):
        self.home.store.unlink()
        bodies = [f"comment {number}" for number in range(8)]
        running = [self.home.start("draft", "add", self.link, "--path", "a.txt", "--line", 3,
                                   "--body", body) for body in bodies]
        self.assertEqual([finish(process).stderr for process in running], [""] * len(bodies))
        self.assertEqual(sorted(self.home.drafted()), bodies)
