#include "app/review/local/remoterepository.h"
#include "tests/support/agenthome.h"
#include "tests/support/gitrepo.h"

#include <QCryptographicHash>

using namespace proofdeck;

/// The review of a checkout or a patch, through the command line and with real git.
class TestCheckouts : public QObject
{
    Q_OBJECT

    std::unique_ptr<AgentHome> m_home;
    std::unique_ptr<WorkingRepo> m_repo;
    const QString m_ten = "a.txt -line 10 +ten";

    [[nodiscard]] CliRun succeeding(const QStringList &arguments, const QByteArray &input = {}) const
    {
        CliRun run = m_home->cli(arguments, input);
        if (run.status != 0)
            throw std::runtime_error(run.error.toStdString());
        return run;
    }

    /// As `changedLines` has them.
    [[nodiscard]] QStringList changes(const QString &folder = {}, const QStringList &options = {}) const
    {
        const QJsonDocument shown =
            succeeding(QStringList{"show", folder.isEmpty() ? m_repo->path() : folder, "--json"} + options).json();
        QStringList files;
        for (const QJsonValue file : shown["files"].toArray()) {
            QString text =
                (file["status"] == "renamed" ? file["old_path"].toString() + '>' : "") + file["path"].toString();
            for (const QJsonValue hunk : file["hunks"].toArray()) {
                for (const QJsonValue line : hunk["lines"].toArray()) {
                    if (line["kind"] != "context")
                        text += (line["kind"] == "added" ? " +" : " -") + line["text"].toString();
                }
            }
            files.append(text);
        }
        return files;
    }

    void comment(int line, const QString &body) const
    {
        std::ignore = succeeding(
            {"draft", "add", m_repo->path(), "--path", "a.txt", "--line", QString::number(line), "--body", body});
    }

    [[nodiscard]] QJsonArray drafts() const
    {
        return succeeding({"draft", "list", m_repo->path(), "--json"}).json()["comments"].toArray();
    }

    void commitOnMain(const QString &name, const QByteArray &content) const
    {
        m_repo->git({"switch", "--quiet", "main"});
        m_repo->write(name, content);
        m_repo->commit("On main");
        m_repo->git({"switch", "--quiet", "work"});
    }

private slots:
    void init()
    {
        m_home = std::make_unique<AgentHome>();
        m_repo = std::make_unique<WorkingRepo>();
    }

    void showsCommittedStagedUnstagedAndUntrackedWork()
    {
        commitOnMain("theirs.txt", "not the branch's\n");
        m_repo->write("staged.txt", "staged\n");
        m_repo->git({"add", "staged.txt"});
        m_repo->write("staged.txt", "staged\nand more\n");
        m_repo->write("sub/new ü.txt", "untracked\n");
        m_repo->write("x.log", "ignored\n");
        m_repo->write("build/y", "ignored\n");
        m_repo->write("excluded", "ignored\n");
        m_repo->write(".git/info/exclude", "excluded");
        QFile::rename(m_repo->path("b.txt"), m_repo->path("c.txt"));

        const QStringList all{m_ten, "b.txt>c.txt", "staged.txt +staged +and more", "sub/new ü.txt +untracked"};
        QCOMPARE(changes(), all);
        QCOMPARE(changes(m_repo->path("sub")), all);
        QCOMPARE(changes({}, {"--base", "HEAD"}), all.mid(1));
        const QJsonDocument shown = succeeding({"show", m_repo->path(), "--json"}).json();
        QCOMPARE(shown["base"], "main");
        QCOMPARE(shown["commits"].toArray().size(), 1);
        QCOMPARE(shown["commits"][0]["message"], "Spell ten");
    }

    void theRemotesDefaultBranchComesBeforeMain()
    {
        m_repo->git({"update-ref", "refs/remotes/origin/develop", "HEAD"});
        m_repo->git({"symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/develop"});
        m_repo->write("b.txt", "B\n");
        QCOMPARE(changes(), QStringList{"b.txt -b +B"});
        QCOMPARE(succeeding({"show", m_repo->path(), "--json"}).json()["base"], "origin/develop");
    }

    void worksInEveryStateOfACheckout_data()
    {
        QTest::addColumn<QString>("commands");
        QTest::addColumn<QStringList>("expected");
        const QString mainMoves =
            "git switch -q main; echo t > theirs.txt; git add .; git commit -qm t; git switch -q work;";
        QTest::newRow("detached") << "git switch -q --detach" << QStringList{m_ten};
        QTest::newRow("master") << "git branch -m main master" << QStringList{m_ten};
        QTest::newRow("no base") << "git branch -m main trunk; echo B > b.txt" << QStringList{"b.txt -b +B"};
        QTest::newRow("no commit") << "rm -rf .git a.txt .gitignore; git init -q" << QStringList{"b.txt +b"};
        QTest::newRow("nothing at all") << "rm -rf .git *.txt .gitignore; git init -q" << QStringList();
        QTest::newRow("unrelated") << "git switch -q --orphan other; echo o > o.txt; git add .; git commit -qm o"
                                   << QStringList{"o.txt +o"};
        QTest::newRow("merging") << mainMoves + "git merge -q --no-commit main" << QStringList{m_ten};
        QTest::newRow("conflict") << "git switch -q main; echo m > b.txt; git commit -qam m; git switch -q work; echo "
                                     "w > b.txt; git commit -qam w; git merge main"
                                  << QStringList{m_ten, "b.txt +<<<<<<< HEAD +w +======= +>>>>>>> main"};
        QTest::newRow("split index") << "git update-index --split-index; echo B > b.txt"
                                     << QStringList{m_ten, "b.txt -b +B"};
        QTest::newRow("sparse index") << "git switch -q main; mkdir d; echo d > d/d; git add .; git commit -qm d; git "
                                         "switch -qc sparse; git sparse-checkout set --sparse-index e; echo B > b.txt"
                                      << QStringList{"b.txt -b +B"};
        QTest::newRow("intent to add") << "echo n > n.txt; git add -N n.txt" << QStringList{m_ten, "n.txt +n"};
        QTest::newRow("file became folder")
            << "rm b.txt; mkdir b.txt; echo in > b.txt/in" << QStringList{m_ten, "b.txt -b", "b.txt/in +in"};
        QTest::newRow("folder became link")
            << "mkdir d; echo d > d/d; git add .; git commit -qm d; rm -r d; ln -s /nowhere d"
            << QStringList{m_ten, "d +/nowhere"};
        QTest::newRow("same size and second")
            << "echo c > b.txt; git add b.txt; echo d > b.txt" << QStringList{m_ten, "b.txt -b +d"};
        QTest::newRow("no file modes") << "git config core.fileMode false; chmod +x b.txt" << QStringList{m_ten};
        QTest::newRow("autocrlf") << R"(git config core.autocrlf true; printf 'b\r\nc\r\n' > b.txt)"
                                  << QStringList{m_ten, "b.txt +c"};
        QTest::newRow("committed with CRLF")
            << R"(git switch -q main; printf 'b\r\n' > b.txt; git commit -qam b; git config core.autocrlf true; printf 'b\r\nc\r\n' > b.txt)"
            << QStringList{"b.txt +c\r"};
        QTest::newRow("SHA-256") << "rm -rf .git; git init -q -b main --object-format=sha256; git add .; git -c "
                                    "user.name=T -c user.email=t@t commit -qm b; echo B > b.txt"
                                 << QStringList{"b.txt -b +B"};
        QTest::newRow("shallow")
            << R"(mv .git ../$$.git; rm *.txt .gitignore; git clone -q --depth 1 "file://$PWD/../$$.git" .; rm -rf ../$$.git; echo B > b.txt)"
            << QStringList{"b.txt -b +B"};
    }

    void worksInEveryStateOfACheckout()
    {
        QFETCH(QString, commands);
        QFETCH(QStringList, expected);
        m_repo->run("sh", {"-c", commands});
        // Git renews the times of some trees whenever it fills in a sparse index.
        const bool withTimes = !commands.contains("--sparse-index");
        const QStringList before = m_repo->fingerprint(withTimes);
        QCOMPARE(changes(), expected);
        QCOMPARE(m_repo->fingerprint(withTimes), before);
    }

    void aLinkedWorktreeHasItsOwnFilesAndDraft()
    {
        comment(10, "On work");
        const QString linked = m_home->path("linked");
        m_repo->git({"worktree", "add", "--quiet", "-b", "other", linked, "main"});
        writeFile(linked + "/b.txt", "B\n");
        QCOMPARE(changes(linked), QStringList{"b.txt -b +B"});
        QCOMPARE(succeeding({"draft", "list", linked, "--json"}).json()["comments"].toArray().size(), 0);
    }

    void lookingChangesNothingAndRunsNothing()
    {
        const QString trap = m_home->path("trap");
        writeFile(trap, QString("#!/bin/sh\necho \"$0 $*\" >> %1.log\nexit 1\n").arg(trap).toUtf8());
        QFile::setPermissions(trap, QFile::ReadOwner | QFile::ExeOwner);
        // A submodule has settings of its own.
        m_repo->run("sh",
                    {"-c",
                     "git init -q sub; cd sub; echo s > s; echo '* filter=trap' > .gitattributes; git add .; git -c "
                     "user.name=T -c user.email=t@t commit -qm s; cd ..; git add sub; git gc -q; echo t > sub/s"});
        m_repo->write(".gitattributes", "* filter=trap diff=trap merge=trap\n");
        m_repo->write("b.txt", "c\n");
        // Git would touch the object that it has already.
        QFile::copy(m_repo->path("a.txt"), m_repo->path("copy.txt"));
        for (const char *hook : {"post-index-change", "reference-transaction", "pre-auto-gc"})
            QFile::link(trap, m_repo->path(".git/hooks/") + hook);
        for (const char *name :
             {"core.fsmonitor", "diff.external", "diff.trap.command", "diff.trap.textconv", "filter.trap.clean",
              "filter.trap.smudge", "core.pager", "core.alternateRefsCommand", "merge.trap.driver"}) {
            m_repo->git({"config", name, trap});
            m_repo->git({"-C", "sub", "config", name, trap});
        }
        m_repo->write(".git/index.lock", "somebody else's");

        const QStringList before = m_repo->fingerprint();
        QVERIFY(changes().contains("b.txt -b +c"));
        comment(10, "Why?");
        QCOMPARE(succeeding({"symbol", m_repo->path(), "ten", "--json"}).json()["references"].toArray().size(), 2);
        std::ignore = succeeding({"review", m_repo->path()});
        QCOMPARE(changes({}, {"--since-review"}), QStringList());
        QCOMPARE(m_repo->fingerprint(), before);
        QVERIFY(!QFile::exists(trap + ".log"));

        m_repo->run("sh", {"-c", "git diff || true"});
        QVERIFY2(QFile::exists(trap + ".log"), "The traps do not work");
    }

    void aTouchedFileInGitLfsIsNoChange()
    {
        const QByteArray content(5000, 'x');
        m_repo->git({"switch", "--quiet", "main"});
        m_repo->write("big.bin",
                      "version https://git-lfs.github.com/spec/v1\noid sha256:"
                          + QCryptographicHash::hash(content, QCryptographicHash::Sha256).toHex() + "\nsize 5000\n");
        m_repo->commit();
        m_repo->git({"config", "filter.lfs.clean", "false"});
        m_repo->write("big.bin", content);
        QCOMPARE(changes(), QStringList());
        m_repo->write("big.bin", content + 'y');
        QCOMPARE(changes().size(), 1);
    }

    void whatIsLeftOutIsNamed()
    {
        QFile huge(m_repo->path("huge.bin"));
        QVERIFY(huge.open(QIODevice::WriteOnly) && huge.resize(qint64(101) << 20));
        m_repo->run("sh", {"-c", "git init -q inner; rm b.txt; mkfifo b.txt"});
        const CliRun run = succeeding({"show", m_repo->path()});
        VERIFY_CONTAINS(run.error,
                        "b.txt (no regular file), huge.bin (larger than 100 MiB), inner/ (another repository)");
        QCOMPARE(changes(), QStringList{m_ten});
    }

    void aPartialCloneIsNotFilledIn()
    {
        m_repo->git({"config", "uploadpack.allowFilter", "true"});
        const QString partial = m_home->path("partial");
        m_repo->git({"clone", "--quiet", "--filter=blob:none", "file://" + m_repo->path(), partial});
        const CliRun refused = m_home->cli({"show", partial, "--base", "origin/main"});
        VERIFY_CONTAINS(refused.error, "This partial clone lacks some files of the base");
        m_repo->git({"-C", partial, "diff", "origin/main"});
        QCOMPARE(changes(partial, {"--base", "origin/main"}), QStringList{m_ten});
    }

    void proofdecksOwnFilesAreNeverPartOfACheckout()
    {
        m_home->environment.insert("PROOFDECK_HOME", m_repo->path("own [1]"));
        m_repo->write("own [1]/data/tokens/t", "secret");
        QCOMPARE(changes(), QStringList{m_ten});
    }

    void badTargetsNameTheirCause_data()
    {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<QString>("cause");
        QTest::newRow("no git") << QStringList{"show", "HOME/agent"} << "agent is not in a git checkout";
        QTest::newRow("git's own folder") << QStringList{"show", "REPO/.git"} << "is not in a git checkout";
        QTest::newRow("no folder") << QStringList{"show", "HOME/none"} << "There is no folder";
        QTest::newRow("no such base") << QStringList{"show", "REPO", "--base=--all"}
                                      << "has no branch or commit “--all”";
        QTest::newRow("base of a patch") << QStringList{"show", "x.diff", "--base", "main"}
                                         << "Only a folder takes a base";
        QTest::newRow("no round") << QStringList{"show", "REPO", "--since-review"} << "You have not reviewed";
        QTest::newRow("empty round") << QStringList{"review", "REPO"} << "Write a summary or a comment";
        QTest::newRow("no line") << QStringList{"draft",  "add", "REPO",   "--path", "a.txt",
                                                "--line", "41",  "--body", "x"}
                                 << "The file has 40 lines";
        QTest::newRow("no server") << QStringList{"comment", "REPO", "--body", "x"}
                                   << "is a folder, and this needs a server";
    }

    void badTargetsNameTheirCause()
    {
        QFETCH(QStringList, arguments);
        QFETCH(QString, cause);
        const CliRun run =
            m_home->cli(arguments.replaceInStrings("HOME", m_home->path()).replaceInStrings("REPO", m_repo->path()));
        QCOMPARE(run.status, 1);
        VERIFY_CONTAINS(run.error, cause);
    }

    void aRoundIsPrintedAndStaysInPlace()
    {
        comment(10, "Use digits.");
        comment(30, "Outside the hunks.");
        m_repo->replace("a.txt", "line 1\n", "new\nline 1\n");
        m_repo->replace("a.txt", "line 30\n", "```\n");
        QCOMPARE(drafts().at(0)["line"], 11);

        const QString name = QFileInfo(m_repo->path()).fileName();
        QCOMPARE(succeeding({"review", m_repo->path(), "--event", "request-changes", "--body", "Two things."}).out,
                 "# Review of `" + name
                     + "` (branch `work`), round 1\n\nVerdict: changes requested.\n\nTwo things.\n\n"
                       "## 1. `a.txt`, line 11\n\n```\nten\n```\n\nUse digits.\n\n"
                       "## 2. `a.txt`, line 30\n\nThis code has changed since the comment was written. It "
                       "was:\n\n```\nline 30\n```\n\nOutside the hunks.\n");
        QCOMPARE(drafts().size(), 0);

        m_repo->replace("a.txt", "new\n", "new\nnewer\n");
        QCOMPARE(changes({}, {"--since-review"}), QStringList{"a.txt +newer"});
        const QJsonValue thread = succeeding({"show", m_repo->path(), "--json"}).json()["threads"][0];
        QCOMPARE(thread["line"], 12);
        QCOMPARE(thread["comments"][0]["body"], "Use digits.");

        comment(32, "A fence.");
        VERIFY_CONTAINS(succeeding({"review", m_repo->path(), "--dry-run"}).out, "````\n```\n````");
        QCOMPARE(succeeding({"review", m_repo->path(), "--json"}).json().object(),
                 json("{'round': 2, 'verdict': 'COMMENT', 'body': '', 'comments': [{'path': 'a.txt', 'side': 'new', "
                      "'line': 32, "
                      "'start_line': null, 'code': '```', 'body': 'A fence.', 'outdated': false}]}")
                     .toObject());
    }

    void aRoundOutlastsARebaseAndGarbageCollection()
    {
        comment(10, "Use digits.");
        std::ignore = succeeding({"review", m_repo->path()});
        commitOnMain("theirs.txt", "theirs\n");
        m_repo->git({"rebase", "--quiet", "main"});
        m_repo->replace("a.txt", "ten", "10");
        m_repo->run("sh",
                    {"-c",
                     "git commit -qa --amend --no-edit; rm -f .git/ORIG_HEAD; git reflog expire --expire=now --all; "
                     "git gc -q --prune=now"});
        QCOMPARE(changes({}, {"--since-review"}), QStringList{"a.txt -ten +10"});
    }

    void aDraftBelongsToItsBranchAlsoDuringARebase()
    {
        comment(10, "On work");
        m_repo->git({"switch", "--quiet", "main"});
        QCOMPARE(drafts().size(), 0);
        m_repo->git({"switch", "--quiet", "work"});
        m_repo->git({"rebase", "--quiet", "--exec", "false", "main"});
        QCOMPARE(m_repo->git({"branch", "--show-current"}), "");
        QCOMPARE(drafts().size(), 1);
    }

    void anApprovalIsOfTheFilesThatWereSeen()
    {
        QCOMPARE(changes(), QStringList{m_ten});
        m_repo->write("b.txt", "unseen\n");
        const CliRun refused = m_home->cli({"review", m_repo->path(), "--event", "approve"});
        QCOMPARE(refused.status, 1);
        VERIFY_CONTAINS(refused.error, "have changed since you saw them");
        QCOMPARE(changes().size(), 2);
        VERIFY_CONTAINS(succeeding({"review", m_repo->path(), "--event", "approve"}).out, "Verdict: approved.");
    }

    void aDiffOnStandardInputTakesComments()
    {
        const QByteArray diff = m_repo->git({"diff", "main"});
        std::ignore = succeeding(
            {"draft", "add", "-", "--path", "a.txt", "--line", "10", "--side", "old", "--body", "Keep it."}, diff);
        VERIFY_CONTAINS(succeeding({"review", "-"}, diff).out,
                        "## 1. `a.txt`, old line 10\n\nThese lines are numbered as they were before the "
                        "change.\n\n```\nline 10\n```\n\nKeep it.\n");
        VERIFY_CONTAINS(m_home->cli({"show", "-"}, "no diff\n").error, "Standard input: ");
    }

    void aCommentFollowsItsLineWhenAPatchIsWrittenAnew()
    {
        const QString patch = m_home->path("x.patch");
        writeFile(patch, m_repo->git({"diff", "main"}));
        std::ignore = succeeding({"draft", "add", patch, "--path", "a.txt", "--line", "10", "--body", "Digits."});
        m_repo->replace("a.txt", "line 1\n", "new\nline 1\n");
        writeFile(patch, m_repo->git({"diff", "main"}));
        QCOMPARE(succeeding({"draft", "list", patch, "--json"}).json()["comments"][0]["line"], 11);
        m_repo->replace("a.txt", "ten", "10");
        writeFile(patch, m_repo->git({"diff", "main"}));
        QCOMPARE(succeeding({"draft", "list", patch, "--json"}).json()["comments"][0]["outdated"], true);
    }

    void aRemoteNamesItsRepository_data()
    {
        QTest::addColumn<QString>("repository");
        const QString known = "https://git.example.test/forge/acme/parser";
        QTest::newRow("https://robin:secret@git.example.test/forge/acme/parser.git") << known;
        QTest::newRow("git@git.example.test:acme/parser.git") << known;
        QTest::newRow("ssh://git@git.example.test:2222/acme/parser") << known;
        QTest::newRow("git@other.example.test:acme/parser.git") << "";
        QTest::newRow("/srv/acme/parser.git") << "";
    }

    void aRemoteNamesItsRepository()
    {
        QFETCH(QString, repository);
        const Services services = servicesUnder(m_home->path(), QUrl("https://git.example.test/forge"), "token");
        const auto repo = repositoryOfRemote(services, QTest::currentDataTag());
        QCOMPARE(repo ? repo->key() : QString(), repository);
    }
};

PROOFDECK_TEST(TestCheckouts)
#include "tst_checkouts.moc"
