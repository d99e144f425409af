#include "models/rules/yamlsyntax.h"

#include "models/domain/text.h"

#include <QHash>
#include <QSet>

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <optional>
#include <sstream>

namespace proofdeck {

namespace {

constexpr size_t deepestYamlNesting = 32;
constexpr qint64 mostYamlValues = 20'000;
/// A long text counts as several values, or aliases could multiply it.
constexpr qint64 bytesPerYamlValue = 16;

/// Stops the parser at the limits, before a tree is built or walked, and notes which lines are text.
class YamlScan : public YAML::EventHandler
{
public:
    /// Whether that line, counted from 0, continues a value in quotes or one after `|` or `>`.
    [[nodiscard]] bool isText(int line) const { return m_textLines.contains(line); }
    /// The parser has come as far as that line.
    void reach(int line)
    {
        for (int text = m_textStart.value_or(line) + 1; text < line; ++text)
            m_textLines.insert(text);
        m_textStart.reset();
    }

    void OnDocumentStart(const YAML::Mark & /*mark*/) override {}
    void OnDocumentEnd() override { m_isPastDocument = true; }
    void OnNull(const YAML::Mark &mark, YAML::anchor_t anchor) override { addScalar(mark, anchor, 1); }
    void OnScalar(const YAML::Mark &mark, const std::string &tag, YAML::anchor_t anchor,
                  const std::string &value) override
    {
        addScalar(mark, anchor, 1 + static_cast<qint64>(value.size()) / bytesPerYamlValue);
        if (tag == "!")
            m_textStart = mark.line;
    }
    /// An anchor without a size is still open, so it holds itself and has no end.
    void OnAlias(const YAML::Mark &mark, YAML::anchor_t anchor) override
    {
        add(mark, m_sizes.value(anchor, mostYamlValues));
    }
    void OnSequenceStart(const YAML::Mark &mark, const std::string & /*tag*/, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value /*style*/) override
    {
        enter(mark, anchor);
    }
    void OnMapStart(const YAML::Mark &mark, const std::string & /*tag*/, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value /*style*/) override
    {
        enter(mark, anchor);
    }
    void OnSequenceEnd() override { leave(); }
    void OnMapEnd() override { leave(); }

private:
    void add(const YAML::Mark &mark, qint64 values)
    {
        reach(mark.line);
        m_total += values;
        if (m_total > mostYamlValues)
            throw YAML::Exception(mark, Tr::tr("with its aliases expanded it is too large").toStdString());
    }

    void addScalar(const YAML::Mark &mark, YAML::anchor_t anchor, qint64 values)
    {
        m_sizes.insert(anchor, values);
        add(mark, values);
    }

    void enter(const YAML::Mark &mark, YAML::anchor_t anchor)
    {
        if (m_open.size() == deepestYamlNesting)
            throw YAML::Exception(mark, Tr::tr("it is nested more than 32 levels deep").toStdString());
        if (m_isPastDocument)
            throw YAML::Exception(mark, Tr::tr("it follows a “---” line, which ends the file for YAML").toStdString());
        m_open.emplace_back(anchor, m_total);
        add(mark, 1);
    }

    void leave()
    {
        m_sizes.insert(m_open.back().first, m_total - m_open.back().second);
        m_open.pop_back();
    }

    bool m_isPastDocument = false;
    std::optional<int> m_textStart;
    QSet<int> m_textLines;
    qint64 m_total = 0;
    std::vector<std::pair<YAML::anchor_t, qint64>> m_open;
    QHash<YAML::anchor_t, qint64> m_sizes;
};

[[noreturn]] void rejectYamlLine(int line, const QString &cause)
{
    YAML::Mark mark;
    mark.line = line;
    throw YAML::Exception(mark, cause.toStdString());
}

/// To YAML such a space is a letter: it makes another key of an indented one, and a value of “key: value” or a comment.
void rejectFalseSpaces(const QStringList &lines, const YamlScan &scan)
{
    static const QRegularExpression falseSpace(
        uR"(^(?|[- \t]*(%1)|[- \t]*[\w.-]+:(%1)|[- \t]*[\w.-]+(%1)\s*:|[^#"']*(%1)#))"_s.arg(uR"([^\P{Zs} ])"_s));
    for (int line = 0; line < lines.size(); ++line) {
        const auto match = falseSpace.match(lines[line]);
        if (!match.hasMatch() || scan.isText(line))
            continue;
        const QString code = QString::number(match.captured(1).front().unicode(), 16).toUpper().rightJustified(4, u'0');
        rejectYamlLine(
            line,
            Tr::tr("it has a no-break or other special space (U+%1) where YAML takes only an ordinary one").arg(code));
    }
}

/// The parser stumbles at a tab, or a line or so after it, and names neither.
void blameTab(const QStringList &lines, const YamlScan &scan, const YAML::ParserException &error)
{
    static const QRegularExpression indented(uR"(^[- ]*\t\s*[^\s#])"_s);
    // Between brackets, tabs are allowed.
    if (error.msg.contains("flow"))
        return;
    for (int line = std::min<int>(error.mark.line, lines.size() - 1); line >= std::max(0, error.mark.line - 1);
         --line) {
        if (lines[line].contains(indented) && !scan.isText(line))
            rejectYamlLine(line, Tr::tr("it is indented with a tab, and YAML takes only spaces"));
    }
}

} // namespace

void checkYamlSyntax(const QString &text)
{
    const QStringList lines = text.split(u'\n');
    std::istringstream stream(text.toStdString());
    YamlScan scan;
    try {
        YAML::Parser parser(stream);
        // Past the first, only empty documents get by.
        for (int count = 0; count < lines.size() && parser.HandleNextDocument(scan);)
            ++count;
    } catch (const YAML::ParserException &error) {
        scan.reach(error.mark.line);
        rejectFalseSpaces(lines.mid(0, error.mark.line + 1), scan);
        blameTab(lines, scan, error);
        throw;
    }
    scan.reach(static_cast<int>(lines.size()));
    rejectFalseSpaces(lines, scan);
}

} // namespace proofdeck
