"""What is installed works away from the checkout, and passes its formats' own checks.

With PROOFDECK_BUILD, that folder is installed into a scratch prefix. Without it, what is tested is
the installation that PROOFDECK_PROGRAMS lies in.
"""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from .world import PROGRAMS, Home, gitea


def output(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0 and not done.stderr, (command, done.stdout, done.stderr)
    return done.stdout


class Install(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.scratch = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.prefix = PROGRAMS.parent
        if build := os.environ.get("PROOFDECK_BUILD"):
            output("cmake", "--install", build, "--prefix", cls.scratch / "first")
            cls.prefix = (cls.scratch / "first").rename(cls.scratch / "moved")
        cls.share = cls.prefix / "share"
        cls.environment = {"PATH": "/usr/bin:/bin", "HOME": cls.scratch, "LC_ALL": "C.UTF-8"}

    def test_submits_a_review_and_runs_an_agent(self):
        repo = gitea().new_repo("installed")
        number = gitea().new_pull(repo)
        home = self.enterContext(Home(gitea().url, gitea().tokens))
        home.programs = self.prefix / "bin"
        link = home.link(repo, number)
        home.add_draft(link, "@alice fix it").check_returncode()
        home.must("review", link, "--event", "request-changes", "--body", "One thing.")
        [asked] = gitea().state(repo, number)["line_comments"]
        home.must("run", link, "--comment", asked["id"], "--yes")

        state = gitea().state(repo, number)
        self.assertEqual(state["reviews"][0]["verdict"], "REQUEST_CHANGES")
        self.assertEqual(len(state["commits"]), 2)
        self.assertIn("Fixed.", state["line_comments"][1]["body"])

    def test_window_finds_its_libraries_and_bundled_ones_have_licences(self):
        program = self.prefix / "bin/proofdeck"
        self.assertRegex(output(program, "--version", env=self.environment), r"^proofdeck \d")
        for library in re.findall(r"=> (/\S+)", output("ldd", program)):
            path = Path(library).resolve()
            self.assertTrue(path.is_relative_to("/usr") or path.is_relative_to(self.prefix), path)
            if path.parent.name == "proofdeck":
                licences = self.share.glob("doc/proofdeck/licences/*")
                self.assertIn("syntax-highlighting", "".join(map(Path.read_text, licences)))

    def test_both_programs_report_the_version_that_the_changelog_names_first(self):
        changelog = (self.share / "doc/proofdeck/docs/changelog.md").read_text()
        version = re.findall(r"^## (\d.*)", changelog, re.MULTILINE)[0]
        for name in ("proofdeck", "proofdeck-cli"):
            self.assertEqual(output(self.prefix / "bin" / name, "--version", env=self.environment),
                             f"{name} {version}\n")

    def test_names_a_missing_program_with_what_depends_on_it(self):
        (self.scratch / "only-git").mkdir()
        (self.scratch / "only-git/git").symlink_to("/usr/bin/git")
        said = subprocess.run([self.prefix / "bin/proofdeck-cli", "--version"], check=True,
                              env=self.environment | {"PATH": self.scratch / "only-git"},
                              capture_output=True, encoding="utf-8").stderr
        self.assertRegex(said, r"\Abubblewrap is not installed.*sandbox.*\n"
                               r"universal-ctags is not installed.*definitions.*\n\Z")

    def test_desktop_entry_and_appstream_data_are_valid(self):
        entry = self.share / "applications/proofdeck.desktop"
        self.assertEqual(output("desktop-file-validate", entry), "")
        self.assertTrue((self.share / "icons/hicolor/scalable/apps/proofdeck.svg").exists())
        report = subprocess.run(
            ["appstreamcli", "validate", "--no-net", "--no-color",
             self.share / "metainfo/app.proofdeck.Proofdeck.metainfo.xml"],
            capture_output=True, encoding="utf-8", env=self.environment).stdout
        self.assertIn("Validation", report)
        # The project has no home page to name.
        self.assertLessEqual(set(re.findall(r"^[EW]: \S+ (\S+)", report, re.MULTILINE)),
                             {"url-homepage-missing"}, report)

    def test_man_pages_render_without_warnings(self):
        for name, expected in (("proofdeck", "PROOFDECK_HOME"),
                               ("proofdeck-cli", "--start-line N")):
            page = self.share / f"man/man1/{name}.1.gz"
            self.assertIn(expected, output("man", "--warnings", "-l", page, env=self.environment))

    def test_each_shell_completes(self):
        for shell in (self.bash, self.fish, self.zsh):
            for line, expected in (("dra", "draft"), ("auth sta", "status"),
                                   ("draft add x --start", "--start-line"),
                                   ("review x --event req", "request-changes")):
                with self.subTest(shell=shell.__name__, line=line):
                    self.assertEqual(shell(f"proofdeck-cli {line}"), expected)

    def bash(self, line):
        return output(
            "bash", "-c", '. "$0"; COMP_WORDS=($1) COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); '
            '_proofdeck_cli; echo "${COMPREPLY[@]}"',
            self.share / "bash-completion/completions/proofdeck-cli", line).strip()

    def fish(self, line):
        return output("fish", "--no-config", "-c", "source $argv[1]; complete -C $argv[2]",
                      self.share / "fish/vendor_completions.d/proofdeck-cli.fish", line,
                      env=self.environment).split()[0]

    def zsh(self, line):
        """It completes only at a terminal. There the command is a function that prints its word."""
        script = r"""
            zmodload zsh/zpty
            zpty shell zsh -f -i
            zpty -w shell "fpath=($1 \$fpath); autoload compinit; compinit -uD"
            zpty -w shell 'proofdeck-cli() { print -r -- "<<$@[-1]>>"; exit }; print $((6*7))ready'
            zpty -r shell printed '*42ready*'
            zpty -w shell "$2"$'\t'
            zpty -r shell printed '*<<*>>*'
            print -r -- $printed"""
        printed = output("zsh", "-fc", script, "zsh", self.share / "zsh/vendor-completions", line,
                         env=self.environment, timeout=120)
        return re.findall(r"<<(.*?)>>", printed)[-1]
