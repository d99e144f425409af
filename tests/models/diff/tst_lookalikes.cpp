#include "models/diff/placement.h"
#include "tests/support/testing.h"

#include <QRandomGenerator>

using namespace proofdeck;

namespace {

/// Lines have `|` between them. `NAME` is the function's, and `CALL` a word that may be its own.
struct Language
{
    QString top;
    QString function;
    QString bottom;
};

const QMap<QString, Language> &languages()
{
    static const QMap<QString, Language> all{
        {"Go",
         {"package store|",
          "func NAME(path string) error {|\tlock()|\tdefer unlock()|\terr := check(path)|\tif err != nil {|"
          "\t\treturn err|\t}|\terr = CALL(path)|\tif err != nil {|\t\treturn err|\t}|\treturn nil|}|",
          "// end"}},
        {"Python",
         {"class Store:|    limit = 5|",
          "    @locked|    def NAME(self, path):|        try:|            self.CALL(path)|        except OSError:|"
          "            return None||        return path|",
          "store = Store()"}},
        {"C++",
         {"#include <file>|",
          "bool Store::NAME(Text path)|{|    File file(path);|#ifdef DEBUG|    trace(path);|#endif|"
          "    if (!file.CALL()) {|        warn(path);|        return false;|    } else {|        ++count;|    }|"
          "    return true;|}|",
          "// end"}},
        {"Rust",
         {"impl Store {",
          "    pub fn NAME(|        path: &Path,|    ) -> Result<()> {|        let file = CALL(path)?;|"
          "        file.sync()?;|        Ok(())|    }|",
          "}"}}};
    return all;
}

/// A line keeps its `id` until it is changed.
struct SourceLine
{
    int id = 0;
    QString text;
};

struct SourceFunction
{
    QString name;
    QList<SourceLine> lines;
    bool isTouched = false;
};

/// A file of functions that differ in little but their names.
class LookAlikeFile
{
public:
    LookAlikeFile(Language language, bool hasEqualBodies)
        : m_language(std::move(language))
        , m_hasEqualBodies(hasEqualBodies)
        , m_top(linesOf(m_language.top))
        , m_bottom(linesOf(m_language.bottom))
    {
    }

    [[nodiscard]] const QList<SourceFunction> &functions() const { return m_functions; }

    [[nodiscard]] QList<SourceLine> lines() const
    {
        QList<SourceLine> all = m_top;
        for (const SourceFunction &function : m_functions)
            all += function.lines;
        return all + m_bottom;
    }

    [[nodiscard]] QStringList texts() const
    {
        QStringList all;
        for (const SourceLine &line : lines())
            all.append(line.text);
        return all;
    }

    void add(qsizetype at)
    {
        const QString name = QString("name%1x").arg(m_lastId);
        const QString call = m_hasEqualBodies ? QString("touch") : QString("call%1").arg(m_lastId);
        m_functions.insert(at,
                           {name, linesOf(QString(m_language.function).replace("NAME", name).replace("CALL", call))});
    }

    void edit(QRandomGenerator &random)
    {
        const qsizetype at = random.bounded(m_functions.size());
        SourceFunction &function = m_functions[at];
        const qsizetype heading =
            std::ranges::find_if(function.lines,
                                 [&](const SourceLine &line) { return line.text.contains(function.name); })
            - function.lines.begin();
        const qsizetype inBody = random.bounded(heading + 2, function.lines.size() - 2);
        const QString text = function.lines[inBody].text;
        if (text.isEmpty())
            return;

        switch (random.bounded(6)) {
        case 0:
            m_functions.swapItemsAt(at, random.bounded(m_functions.size()));
            break;
        case 1:
            add(at + random.bounded(2));
            break;
        case 2:
            // Removing one and adding another with the same body would be a renaming.
            if (!m_hasEqualBodies && m_functions.size() > 1)
                m_functions.removeAt(at);
            break;
        case 3:
            function.lines[heading] = {
                ++m_lastId, function.lines[heading].text.replace(function.name + '(', function.name + "(more, ")};
            function.isTouched = true;
            break;
        case 4:
            function.lines[inBody] = {++m_lastId, text + " /* fixed */"};
            function.isTouched = true;
            add(at + 1);
            break;
        default:
            ++m_lastId;
            function.lines.insert(inBody,
                                  {m_lastId, text.chopped(text.trimmed().size()) + QString("log(%1)").arg(m_lastId)});
            function.isTouched = true;
        }
    }

private:
    QList<SourceLine> linesOf(const QString &text)
    {
        QList<SourceLine> lines;
        for (const QString &line : text.split('|'))
            lines.append({++m_lastId, line});
        return lines;
    }

    int m_lastId = 0;
    Language m_language;
    bool m_hasEqualBodies;
    QList<SourceLine> m_top;
    QList<SourceLine> m_bottom;
    QList<SourceFunction> m_functions;
};

} // namespace

/// Comments among code that repeats itself.
class TestLookAlikes : public QObject
{
    Q_OBJECT

    /// 0 means lost.
    static int follow(const LineTracker &tracker, const QStringList &then, int line)
    {
        return tracker.follow({"commit", {"f", Side::New, line, line}, then.first(line).mid(std::max(0, line - 4))})
            .value_or(0);
    }

private slots:
    void aCommentStaysWithItsLineOrIsLost_data()
    {
        QTest::addColumn<QString>("language");
        for (const QString &language : languages().keys())
            QTest::newRow(qPrintable(language)) << language;
    }

    void aCommentStaysWithItsLineOrIsLost()
    {
        QFETCH(QString, language);
        QRandomGenerator random(14);
        for (int round = 0; round < 200; ++round) {
            LookAlikeFile file(languages()[language], round % 2 == 0);
            for (int count = random.bounded(1, 5); count > 0; --count)
                file.add(0);
            const QList<SourceLine> before = file.lines();
            const QStringList then = file.texts();
            for (int count = random.bounded(1, 5); count > 0; --count)
                file.edit(random);
            const QList<SourceLine> after = file.lines();

            QSet<int> untouched;
            for (const SourceFunction &function : file.functions()) {
                for (const SourceLine &line : function.isTouched ? QList<SourceLine>() : function.lines)
                    untouched.insert(line.id);
            }
            const LineTracker tracker(then.join('\n').toUtf8(), file.texts().join('\n').toUtf8());
            for (int line = 1; line <= then.size(); ++line) {
                if (then[line - 1].isEmpty())
                    continue;
                const int id = before[line - 1].id;
                const int found = follow(tracker, then, line);
                const bool isRight = found == 0 ? !untouched.contains(id) : after[found - 1].id == id;
                QVERIFY2(isRight,
                         qPrintable(QString("Round %1: line %2 went to %3, from\n%4\nin\n%5")
                                        .arg(round)
                                        .arg(line)
                                        .arg(found)
                                        .arg(then.join('|'), file.texts().join('|'))));
            }
        }
    }

    /// `*` marks the commented line, and where it belongs afterwards if anywhere.
    void editsAroundALine_data()
    {
        QTest::addColumn<QString>("then");
        QTest::addColumn<QString>("now");

        QTest::newRow("swapped") << "Save() {| a| *return err|}|Open() {| a| return err|}"
                                 << "Open() {| a| return err|}|Save() {| a| *return err|}";
        QTest::newRow("fixed, with a twin below") << "Save() {| a| *return err|}"
                                                  << "Save() {| a| return wrap(err)|}|Open() {| a| return err|}";
        QTest::newRow("fixed, with a twin in its function")
            << "f() {| write()| if err {|  *return err| }|}"
            << "f() {| write()| if err {|  return wrap(err)| }| close()| if err {|  return err| }|}";
        QTest::newRow("replaced by a look-alike")
            << "Save() {| write()| *return err|}" << "Open() {| read()| return err|}";
        QTest::newRow("method of another type") << "func (a A) Save() {| a| *return err|}"
                                                << "func (b B) Save() {| b| return err|}";
        QTest::newRow("renamed") << "Save() {| a| *return err|}" << "Store() {| a| *return err|}";
        QTest::newRow("new parameter") << "Save() {| a| *return err|}" << "Save(path) {| b| *return err|}";
        QTest::newRow("new base class") << "class A:| x = 1| *y = 2" << "class A(B):| x = 0| *y = 2";
        QTest::newRow("new condition") << "f() {| if a {|  x|  *y| }|}" << "f() {| if b {|  z|  *y| }|}";
        QTest::newRow("call before it edited") << "f() {| a()| if e {|  *r| }| b()| if e {|  r| }|}"
                                               << "f() {| a(1)| if e {|  *r| }| b()| if e {|  r| }|}";
        QTest::newRow("object added above") << "[| {|  id: 1,|  *on: true| },|]"
                                            << "[| {|  id: 0,|  on: true| },| {|  id: 1,|  *on: true| },|]";
        QTest::newRow("section copied") << "[save]|retry=1|*wait=5" << "[save]|retry=1|wait=6|[open]|retry=1|wait=5";
        QTest::newRow("repeated data") << "0|0|*0|0" << "top|0|0|*0|0";
    }

    void editsAroundALine()
    {
        QFETCH(QString, then);
        QFETCH(QString, now);
        const auto takeMark = [](QString &text) {
            const qsizetype mark = text.indexOf('*');
            text.remove('*').replace('|', '\n');
            return mark < 0 ? 0 : static_cast<int>(text.first(mark).count('\n')) + 1;
        };
        const int line = takeMark(then);
        const int expected = takeMark(now);
        QCOMPARE(follow({then.toUtf8(), now.toUtf8()}, then.split('\n'), line), expected);
    }

    void withoutItsCommitBoilerplateIsNotFollowedElsewhere()
    {
        const LineAnchor anchor{"gone", {"f", Side::New, 3, 3}, {" a", " return err"}};
        QVERIFY(!LineTracker(std::nullopt, "Save() {\n a\n fixed\n}\nOpen() {\n a\n return err\n}").follow(anchor));
        QCOMPARE(LineTracker(std::nullopt, "Save() {\n a\n return err\n}\nmore").follow(anchor), 3);
    }
};

PROOFDECK_TEST(TestLookAlikes)

#include "tst_lookalikes.moc"
