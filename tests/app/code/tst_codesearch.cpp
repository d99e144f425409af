#include "app/code/attributes.h"
#include "app/code/ctags.h"
#include "app/code/history.h"
#include "app/code/orderfiles.h"
#include "app/code/search.h"
#include "tests/support/gitrepo.h"
#include "tests/support/testing.h"

#include <QRandomGenerator>

using namespace proofdeck;

/// With real git and real ctags.
class TestCodeSearch : public QObject
{
    Q_OBJECT

    const LifetimePtr m_lifetime = std::make_shared<Lifetime>();
    std::unique_ptr<GitRepo> m_repo;

    QString commit(const QMap<QString, QByteArray> &files, const QString &message = "Change")
    {
        for (const auto &[path, content] : files.asKeyValueRange())
            m_repo->write(path, content);
        m_repo->commit(message);
        return m_repo->git({"rev-parse", "HEAD"}).trimmed();
    }

    [[nodiscard]] Clone clone() const { return {m_lifetime, m_repo->path(".git")}; }

    static QStringList places(const auto &found)
    {
        QStringList all;
        for (const auto &one : found)
            all.append(QString("%1:%2").arg(one.path).arg(one.line));
        return all;
    }

    [[nodiscard]] QStringList orderOf(const FileContents &before, const FileContents &after,
                                      const GeneratedMarks &marks = {}) const
    {
        return must(await(orderFiles(m_lifetime, diffBetween(before, after), marks))).order;
    }

private slots:
    void init() { m_repo = std::make_unique<GitRepo>(); }

    void findsADefinitionInEachLanguage_data()
    {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QByteArray>("code");
        QTest::addColumn<QString>("signature");
        const auto add = [](const char *path, const QByteArray &code, const QString &signature) {
            QTest::newRow(path) << path << QByteArray("\n" + code + "\n") << signature;
        };
        add("a.py", "def load(path,\n         strict):\n    pass", "def load(path, strict)");
        add("a.cpp", "int Config::load(int a)\n{\n}", "int Config::load(int a)");
        add("a.go", "func (c *Config) load(a int) error {\n}", "func (c *Config) load(a int) error");
        add("a.tsx", "export function load(a: number) {\n}", "export function load(a: number)");
        add("a.rs", "pub fn load(a: i32) {\n}", "pub fn load(a: i32)");
        add("-a b:ü.js", "function load() {\n}", "function load()");
        QTest::newRow("no semicolons") << "n.js"
                                       << QByteArray(
                                              "async function a () { await b()\n  async function load () {}\n}\n")
                                       << "async function load () {}";
        QTest::newRow("no semicolons, a class") << "n.js" << QByteArray("run()\nclass load {\n}\n") << "class load";
        QTest::newRow("no semicolons, a constant")
            << "n.js" << QByteArray("run()\nconst load = 1\n") << "const load = 1";
        add("crlf.py", "def load():\r\n    pass\r", "def load()");
        add("latin.c", "int load(void) /* d\xe9j\xe0 vu, tr\xe8s \xe9t\xe9 */\n{\n}",
            "int load(void) /* déjà vu, très été */");
        QTest::newRow("byte-order mark") << "m.py" << QByteArray("\xef\xbb\xbf\ndef load():\n    pass\n")
                                         << "def load()";
    }

    void findsADefinitionInEachLanguage()
    {
        QFETCH(QString, path);
        QFETCH(QByteArray, code);
        const QString head = commit({{path, code}, {"use.txt", "loader\nload()\nre_load\nloadé\n"}});
        const NameMatches matches = must(await(lookUpName(clone(), head, "load")));
        QCOMPARE(places(matches.definitions), QStringList{path + ":2"});
        QTEST(matches.definitions.first().signature, "signature");
        QCOMPARE(places(matches.references), QStringList{"use.txt:2"});
    }

    void onlyCodeDefinesAndADeclarationCountsWhereNothingElseDoes()
    {
        const QString head = commit({{"a.h", "int run(int);\nint stop(int);\n"},
                                     {"a.c", "int run(int a)\n{\n}\n"},
                                     {"a.md", "# run\n"},
                                     {"a.json", "{\"run\": 1}\n"},
                                     {"a.py", "from a import go as run\n"},
                                     {"a.bin", QByteArray("run\0", 4)}});
        const NameMatches run = must(await(lookUpName(clone(), head, "run")));
        QCOMPARE(places(run.definitions), QStringList{"a.c:1"});
        QCOMPARE(places(run.references), (QStringList{"a.h:1", "a.json:1", "a.md:1", "a.py:1"}));
        QCOMPARE(places(must(await(lookUpName(clone(), head, "stop"))).definitions), QStringList{"a.h:2"});
    }

    void candidatesAreRankedFromWhereTheReaderIs()
    {
        const QByteArray python = "def load():\n    pass\n";
        const QString head = commit({{"a/load.go", "func load() {\n}\n"},
                                     {"b/far.py", python},
                                     {"c/near.py", python},
                                     {"c/test_x.py", python},
                                     {"c/user.py", python + "load()\n"}});
        QList<Symbol> found = must(await(lookUpName(clone(), head, "load"))).definitions;
        rankDefinitions(found, {}, "c/user.py", 3);
        QCOMPARE(places(found),
                 (QStringList{"c/user.py:1", "c/near.py:1", "b/far.py:1", "c/test_x.py:1", "a/load.go:1"}));

        QList<CodeLine> uses{{"a.txt", 1}, {"b.py", 1}, {"b.py", 2}, {"c.go", 1}};
        rankUses(uses, "c/user.py");
        QCOMPARE(places(uses), (QStringList{"b.py:1", "b.py:2", "a.txt:1", "c.go:1"}));
    }

    void neitherANameNorARepositorysSettingsAreObeyed()
    {
        const QByteArray options = "--languages=-Python\n";
        const QString head = commit({{".ctags.d/x.ctags", options},
                                     {".ctags", options},
                                     {"--languages=-Python.py", "def load():\n    '--open-files-in-pager a.*'\n"}});
        QCOMPARE(must(await(lookUpName(clone(), head, "load"))).definitions.size(), 1);
        QCOMPARE(must(await(lookUpName(clone(), head, "--open-files-in-pager"))).references.size(), 1);
        QCOMPARE(must(await(lookUpName(clone(), head, "l.*d"))).references.size(), 0);
        QCOMPARE(await(lookUpName(clone(), head, "a\nb")).error().kind, Error::Kind::BadInput);
    }

    void aMissingCtagsIsNamed()
    {
        const QByteArray path = qgetenv("PATH");
        qputenv("PATH", "/nonexistent");
        const auto found = await(findSymbols(m_lifetime, {{"a.py", "def a(): pass\n"}}));
        qputenv("PATH", path);
        VERIFY_CONTAINS(errorText(found), "universal-ctags");
    }

    void searchesByWordsCaseAndPattern()
    {
        const QString head = commit({{"a.txt", "Größe 12\ngröße x\n"}, {"b\nc.txt", "GRÖßE 7\r\n"}});
        const auto search = [&](const SearchQuery &query) {
            return must(await(searchFiles(clone(), head, query))).lines;
        };
        QCOMPARE(places(search({"größe"})), (QStringList{"a.txt:1", "a.txt:2", "b\nc.txt:1"}));
        QCOMPARE(places(search({"größe", true})), QStringList{"a.txt:2"});
        const QList<CodeLine> numbers = search({"e \\d+", false, true});
        QCOMPARE(places(numbers), (QStringList{"a.txt:1", "b\nc.txt:1"}));
        QCOMPARE(numbers.first().match, (TextRange{4, 4}));
        QCOMPARE(numbers.last().text, "GRÖßE 7");
        VERIFY_CONTAINS(errorText(await(searchFiles(clone(), head, {"(", false, true}))), "Not a regular expression");
        QCOMPARE(must(await(listFiles(clone(), head))), (QStringList{"a.txt", "b\nc.txt"}));
    }

    void aSearchWithoutEndIsCutAtAWholeLine()
    {
        const QString head = commit({{"a.txt", numberedLines(1, 200'000).toUtf8()}});
        const FoundLines found = must(await(searchFiles(clone(), head, {"line"})));
        QVERIFY(found.isCut && found.lines.size() < 200'000);
        QCOMPARE(found.lines.last().text, QString("line %1").arg(found.lines.size()));
    }

    void outlinesWhatIsAddedAlteredAndRemoved()
    {
        const FileContents before{
            {"a.py",
             "class A:\n    def kept(self):\n        return 1\n\n    def edited(self):\n        return 2\n\ndef "
             "gone():\n    pass\n"},
            {"b.ts", "function same() {\n  return 1;\n}\nfunction body() {\n  const local = 1;\n}\n"},
            {"c.cpp", "int f(int a)\n{\n}\n"}};
        FileContents after = before;
        after["a.py"].replace("return 2", "return 3").replace("gone()", "fresh(a)");
        after["b.ts"].replace("local = 1", "other = 2");
        after["c.cpp"] += "int f(char a)\n{\n}\nstruct S\n{\n    int field;\n};\n";
        const auto store = [&](const FileContents &files) {
            for (const auto &[path, content] : files.asKeyValueRange())
                m_repo->write(path, content.toUtf8());
            return commit({});
        };
        const Revision revision{store(before), store(after)};
        QStringList outline;
        for (const auto &ofFile : must(await(outlineFiles(clone(), revision, diffBetween(before, after).files())))) {
            for (const auto &[kind, symbol] : ofFile)
                outline.append("+~-"[static_cast<int>(kind)] + symbol.signature);
        }
        QCOMPARE(outline,
                 (QStringList{"~def edited(self)", "+def fresh(a)", "-def gone()", "~function body()", "+int f(char a)",
                              "+struct S"}));
    }

    void historyIsFetchedOnlyAsDeepAsAnAnswerNeeds()
    {
        const QString first = commit({{"old name.txt", "one\ntwo\nthree\nfour\n"}}, "Begin\n\nWith a body.");
        m_repo->git({"mv", "old name.txt", "a.txt"});
        for (int at = 0; at < 70; ++at)
            m_repo->git({"commit", "--allow-empty", "-m", "Nothing"});
        const QString recent = commit({{"a.txt", "zero\none\ntwo\nthree\nfour\n"}});
        const QString head = commit({{"b.txt", "b\n"}});

        const QTemporaryDir data;
        const Clone ours = must(await(openClone(m_lifetime, data.path(), {{}, "a", "b"})));
        const GitRemote remote{QUrl::fromLocalFile(m_repo->path())};
        QList<int> depths;
        const CodeStore code([&](const LifetimePtr &, const QStringList &commits, int depth, const FetchListener &) {
            if (depth != 1 || !must(await(missingCommits(ours, commits))).isEmpty()) {
                depths.append(depth);
                must(await(fetchCommits(ours, remote, commits, depth)));
            }
            return readyTask<Clone>(ours);
        });
        QCOMPARE(must(await(blameLine(code, m_lifetime, head, "a.txt", 1))).commit.id, recent);
        QCOMPARE(depths, (QList{1, 64}));
        const CommitChange oldest = must(await(blameLine(code, m_lifetime, head, "a.txt", 3)));
        QCOMPARE(depths.last(), 2048);
        QCOMPARE(oldest.commit.id, first);
        QCOMPARE(oldest.commit.message, "Begin\n\nWith a body.");
        QCOMPARE(oldest.diff.files().first()->path, "old name.txt");
        QCOMPARE(oldest.line, 2);

        depths.clear();
        QCOMPARE(
            changedLines(*must(await(readCommitChange(code, m_lifetime, recent.left(8), head))).diff.files().first()),
            "a.txt +zero");
        QCOMPARE(depths, QList<int>());
        QCOMPARE(await(readCommitChange(code, m_lifetime, "1234567a", head)).error().kind, Error::Kind::NotFound);
        QVERIFY(!depths.contains(64));
        QCOMPARE(must(await(missingCommits(ours, {first, QString(40, '1')}))), QStringList{QString(40, '1')});
    }

    void attributesAreReadAsGitReadsThem()
    {
        const QString head =
            commit({{".gitattributes", "\xef\xbb\xbf*.gen linguist-generated\r\nkeep.lock -linguist-generated\r\n"},
                    {"a/.gitattributes", "*.gen linguist-generated=false\nb/** linguist-generated=true\n"}});
        const QStringList paths{"x.gen", "a/x.gen", "a/b/c.js", "keep.lock", "plain.c", "../out.gen", "a/.git/x.gen"};
        const GeneratedMarks expected{{"x.gen", true}, {"a/x.gen", false}, {"a/b/c.js", true}, {"keep.lock", false}};
        QCOMPARE(must(await(readGeneratedMarks(clone(), head, paths))), expected);
    }

    void definitionsComeBeforeUsesAndTestsAfterTheirCode()
    {
        const FileContents before{
            {"app.py", "def main():\n    pass\n"}, {"util.go", "package u\n"}, {"zeta.py", "def old():\n    pass\n"}};
        const FileContents after{{"AGENTS.md", "parse_row\n"},
                                 {"Cargo.lock", "x\n"},
                                 {"api.gen", "x\n"},
                                 {"app.py", "def main():\n    parse_row(old())\n"},
                                 {"b.py", "old()\n"},
                                 {"tests/conftest.py", "x = 1\n"},
                                 {"tests/test_rows.py", "parse_row(1)\n"},
                                 {"util.go", "package u\n// x\n"},
                                 {"util_test.go", "package u\n"},
                                 {"zeta.py", "def old(flag):\n    pass\n\ndef parse_row(row):\n    pass\n"}};
        QCOMPARE(orderOf(before, after, {{"api.gen", true}}),
                 (QStringList{"b.py", "util.go", "util_test.go", "zeta.py", "tests/test_rows.py", "app.py",
                              "tests/conftest.py", "AGENTS.md", "Cargo.lock", "api.gen"}));
    }

    void aLocalVariableOrdersNothing()
    {
        QCOMPARE(orderOf({{"z.c", "void f()\n{\n}\n"}},
                         {{"a.c", "int g() { return count; }\n"}, {"z.c", "void f()\n{\n    int count = 0;\n}\n"}}),
                 (QStringList{"a.c", "z.c"}));
    }

    /// Among files that use each other at random, every use that is in no cycle is honoured.
    void everyFileIsListedOnceAndAfterWhatItNeeds()
    {
        constexpr int count = 12;
        QRandomGenerator random(17);
        for (int round = 0; round < 8; ++round) {
            std::array<std::array<bool, count>, count> reaches{};
            FileContents files;
            const auto pathOf = [](int at) { return QString("f%1.py").arg(at); };
            for (int user = 0; user < count; ++user) {
                const int used = random.bounded(count);
                const int other = random.bounded(2) == 0 ? used : random.bounded(count);
                reaches[user][used] = reaches[user][other] = true;
                files.insert(pathOf(user),
                             QString("def name_%1():\n    name_%2(name_%3)\n").arg(user).arg(used).arg(other));
            }
            const auto uses = reaches;
            for (int via = 0; via < count; ++via) {
                for (auto &from : reaches) {
                    for (int to = 0; to < count; ++to)
                        from[to] = from[to] || (from[via] && reaches[via][to]);
                }
            }
            files.insert("kept", "x\n");
            const QStringList order = orderOf({{"kept", "x\n"}}, files);
            QCOMPARE(order.size(), count);
            for (int user = 0; user < count; ++user) {
                for (int used = 0; used < count; ++used)
                    QVERIFY(!uses[user][used] || reaches[used][user]
                            || order.indexOf(pathOf(used)) < order.indexOf(pathOf(user)));
            }
        }
    }
};

PROOFDECK_TEST(TestCodeSearch)
#include "tst_codesearch.moc"
