#include "models/checks/findingreader.h"

#include "models/domain/text.h"

#include <QRegularExpression>
#include <QUrl>

namespace proofdeck {

namespace {

constexpr qsizetype mostFrames = 40;
constexpr qsizetype longestFindingText = 500;

/// `PATH` stands for a file's path, which may hold spaces and start with a drive.
QRegularExpression linePattern(QString pattern)
{
    return QRegularExpression("\\A"_L1
                              + pattern.replace("PATH"_L1, R"((?<path>(?:[A-Za-z]:)?[^\s:"][^:"]{0,400}?))"_L1)
                                    .replace("LINE"_L1, R"((?<line>\d{1,8}))"_L1));
}

LoggedFinding::Place placeIn(const QRegularExpressionMatch &match)
{
    return {match.captured(u"path"), match.capturedView(u"line").toInt()};
}

Finding::Severity severityOf(QStringView word)
{
    return word.contains(u"warning", Qt::CaseInsensitive) ? Finding::Severity::Warning : Finding::Severity::Error;
}

void addInnerFrame(LoggedFinding &trace, const LoggedFinding::Place &place)
{
    trace.places.prepend(place);
    trace.places.resize(std::min(trace.places.size(), mostFrames));
}

/// All but a few lines can be passed over by this alone.
bool hasLineNumber(QStringView text)
{
    const auto isNumbered = [](QChar before, QChar digit) {
        return (before == u':' || before == u'(' || before == u'[') && digit >= u'0' && digit <= u'9';
    };
    return std::ranges::adjacent_find(text, isNumbered) != text.end();
}

} // namespace

void FindingReader::read(const QString &text, int logLine)
{
    m_line = logLine;
    for (const auto reader : {&FindingReader::readWorkflowCommand, &FindingReader::readRust, &FindingReader::readGoTest,
                              &FindingReader::readGoPanic, &FindingReader::readInstantiation,
                              &FindingReader::readEslint, &FindingReader::readPytest, &FindingReader::readPythonTrace,
                              &FindingReader::readJavaTrace, &FindingReader::readOneLiner}) {
        if ((this->*reader)(text))
            break;
    }
    m_previous = text;
}

bool FindingReader::readWorkflowCommand(const QString &text)
{
    static const QRegularExpression command(uR"(\A::(error|warning) (.*?)::(.*))"_s);
    const auto match = text.startsWith("::"_L1) ? command.match(text) : QRegularExpressionMatch();
    if (!match.hasMatch())
        return false;
    const auto unescaped = [](const QString &value) { return QUrl::fromPercentEncoding(value.toUtf8()); };
    QHash<QString, QString> properties;
    for (const QString &property : match.captured(2).split(u','))
        properties.insert(property.section(u'=', 0, 0).trimmed(), unescaped(property.section(u'=', 1)));
    QString message = match.captured(3);
    message.replace("%0D"_L1, ""_L1).replace("%0A"_L1, "\n"_L1).replace("%25"_L1, "%"_L1);
    if (properties.contains(u"file"_s))
        add({severityOf(match.capturedView(1)),
             {{properties.value(u"file"_s), properties.value(u"line"_s, u"1"_s).toInt()}},
             message,
             m_line});
    return true;
}

bool FindingReader::readOneLiner(const QString &text)
{
    static const std::array patterns{
        // GCC, Clang, javac and mypy
        linePattern(uR"(\s*PATH:LINE(?::\d+)?: (?<level>(?:fatal )?error|warning): (?<text>.+))"_s),
        // TypeScript, plain and pretty
        linePattern(uR"(\s*PATH\(LINE,\d+\): (?<level>error|warning) (?<text>.+))"_s),
        linePattern(uR"(\s*PATH:LINE:\d+ - (?<level>error|warning) (?<text>.+))"_s),
        // javac under Maven
        linePattern(uR"(\[(?<level>ERROR|WARNING)\] PATH:\[LINE,\d+\] (?<text>.+))"_s),
        // Go
        linePattern(uR"((?:vet: )?PATH(?<=\.go):LINE:\d+: (?<text>.+))"_s),
        // Python's warnings
        linePattern(uR"(\s*PATH(?<=\.py):LINE: (?<text>(?<level>\w*Warning): .+))"_s),
    };
    if (!hasLineNumber(text))
        return false;
    for (const QRegularExpression &pattern : patterns) {
        if (const auto match = pattern.match(text); match.hasMatch())
            return add({severityOf(match.capturedView(u"level")),
                        QList{placeIn(match)} + std::exchange(m_instantiations, {}), match.captured(u"text"), m_line});
    }
    return false;
}

/// An error in a library's template is one of the line that used it. GCC names that before the error, and Clang after.
bool FindingReader::readInstantiation(const QString &text)
{
    static const QRegularExpression use = linePattern(
        uR"(PATH:LINE:\d+: (?:(?<before>\s+(?:recursively )?required (?:from|by) )|note: .* requested here\z))"_s);
    const auto match = text.contains(" requ"_L1) ? use.match(text) : QRegularExpressionMatch();
    if (!match.hasMatch() || (!match.hasCaptured(u"before") && m_findings.isEmpty()))
        return false;
    if (auto &places = match.hasCaptured(u"before") ? m_instantiations : m_findings.last().places;
        places.size() < mostFrames)
        places.append(placeIn(match));
    return true;
}

bool FindingReader::readRust(const QString &text)
{
    static const QRegularExpression heading(uR"(\A(error|warning)(?:\[\w+\])?: (.+))"_s);
    static const QRegularExpression arrow = linePattern(uR"(\s*--> PATH:LINE:\d+)"_s);
    static const QRegularExpression panic = linePattern(uR"(thread .* panicked at PATH:LINE:\d+:)"_s);
    if (auto panicked = std::exchange(m_panic, std::nullopt)) {
        panicked->message = text;
        return add(*panicked);
    }
    if (const auto match = text.startsWith("thread "_L1) ? panic.match(text) : QRegularExpressionMatch();
        match.hasMatch()) {
        m_panic = LoggedFinding{.places = {placeIn(match)}, .logLine = m_line};
        return true;
    }
    if (!QStringView(text).trimmed().startsWith("--> "_L1))
        return false;
    const auto said = heading.match(m_previous);
    const auto match = arrow.match(text);
    return said.hasMatch() && match.hasMatch()
        && add({severityOf(said.capturedView(1)), {placeIn(match)}, said.captured(2), m_line - 1});
}

/// A test's output comes after its verdict, and with `-v` before it.
bool FindingReader::readGoTest(const QString &text)
{
    static const QRegularExpression output = linePattern(uR"(\s+PATH(?<=\.go):LINE: (?<text>.*))"_s);
    const QStringView trimmed = QStringView(text).trimmed();
    if (trimmed.startsWith("--- "_L1) || trimmed.startsWith("=== RUN"_L1)) {
        m_isInFailedGoTest = trimmed.startsWith("--- FAIL"_L1);
        for (const LoggedFinding &finding : std::exchange(m_goOutput, {})) {
            if (m_isInFailedGoTest)
                add(finding);
        }
        return true;
    }
    const auto match = text.contains(".go:"_L1) ? output.match(text) : QRegularExpressionMatch();
    if (!match.hasMatch())
        return false;
    const LoggedFinding finding{.places = {placeIn(match)}, .message = match.captured(u"text"), .logLine = m_line};
    if (m_isInFailedGoTest)
        add(finding);
    else if (m_goOutput.size() < mostFrames)
        m_goOutput.append(finding);
    return true;
}

bool FindingReader::readGoPanic(const QString &text)
{
    static const QRegularExpression frame = linePattern(uR"(\tPATH(?<=\.go):LINE(?: \+0x\w+)?\z)"_s);
    if (text.startsWith("panic: "_L1)) {
        m_isInGoPanic = add({.message = text, .logLine = m_line});
        return true;
    }
    const auto match = m_isInGoPanic && text.startsWith(u'\t') ? frame.match(text) : QRegularExpressionMatch();
    if (match.hasMatch() && m_findings.last().places.size() < mostFrames)
        m_findings.last().places.append(placeIn(match));
    return match.hasMatch();
}

/// A file's name stands alone above its findings.
bool FindingReader::readEslint(const QString &text)
{
    static const QRegularExpression row = linePattern(uR"(\s+LINE:\d+\s+(?<level>error|warning)\s+(?<text>.+))"_s);
    const QStringView trimmed = QStringView(text).trimmed();
    const auto match = !trimmed.isEmpty() && trimmed.front().isDigit() ? row.match(text) : QRegularExpressionMatch();
    if (!match.hasMatch()) {
        m_eslintFile.clear();
        return false;
    }
    if (m_eslintFile.isEmpty())
        m_eslintFile = m_previous;
    return add({severityOf(match.capturedView(u"level")),
                {{m_eslintFile, match.capturedView(u"line").toInt()}},
                match.captured(u"text").simplified(),
                m_line});
}

/// The long form names the innermost frame after the error, with the error's type. The short form names it before.
bool FindingReader::readPytest(const QString &text)
{
    static const QRegularExpression frame =
        linePattern(uR"(PATH(?<=\.py):LINE: ?(?:(?<brief>in .+)|(?<type>[\w.]+))?\z)"_s);
    if (text.startsWith("____"_L1)) {
        m_pytest = {};
        return true;
    }
    if (text.startsWith("E  "_L1)) {
        if (m_pytest.message.isEmpty()) {
            m_pytest.message = text.sliced(1).trimmed();
            m_pytest.logLine = m_line;
        }
        if (std::exchange(m_isPytestBrief, false))
            add(std::exchange(m_pytest, {}));
        return true;
    }
    if (text.startsWith("_ _ _"_L1))
        m_isPytestBrief = false;
    const auto match = text.contains(".py:"_L1) ? frame.match(text) : QRegularExpressionMatch();
    if (!match.hasMatch())
        return false;
    addInnerFrame(m_pytest, placeIn(match));
    m_isPytestBrief = match.hasCaptured(u"brief");
    if (match.hasCaptured(u"type") && !m_pytest.message.isEmpty())
        add(std::exchange(m_pytest, {}));
    return true;
}

bool FindingReader::readPythonTrace(const QString &text)
{
    static const QRegularExpression frame = linePattern(uR"(\s+File "PATH", line LINE)"_s);
    static const QRegularExpression exception(uR"(\A[A-Za-z_][\w.]*(?:: |\z))"_s);
    if (const auto match = text.contains("File \""_L1) ? frame.match(text) : QRegularExpressionMatch();
        match.hasMatch()) {
        addInnerFrame(m_pythonTrace, placeIn(match));
        return true;
    }
    if (m_pythonTrace.places.isEmpty() || text.startsWith(u' '))
        return false;
    const QList<LoggedFinding::Place> frames = std::exchange(m_pythonTrace, {}).places;
    return text.contains(exception) && add({.places = frames, .message = text, .logLine = m_line});
}

/// A frame names only its file, whose folders are those of its package.
bool FindingReader::readJavaTrace(const QString &text)
{
    static const QRegularExpression frame =
        linePattern(uR"(\s+at (?:\S*/)?(?<method>[\w.$<>]+)\((?<file>\w+\.(?:java|kt|scala)):LINE\))"_s);
    static const QRegularExpression lead(uR"(\A(?:Exception in thread ".*?" |Caused by: ))"_s);
    if (!QStringView(text).trimmed().startsWith("at "_L1))
        return false;
    const auto match = frame.match(text);
    const bool continues = m_javaFrameLine == m_line - 1;
    if (!continues && !match.hasMatch() && !text.endsWith("Method)"_L1))
        return false;
    if (!continues && !add({.message = m_previous.trimmed().remove(lead), .logLine = std::max(0, m_line - 1)}))
        return true;
    m_javaFrameLine = m_line;
    if (QList<LoggedFinding::Place> &frames = m_findings.last().places;
        match.hasMatch() && frames.size() < mostFrames) {
        const QString folders = match.captured(u"method").section(u'.', 0, -3).replace(u'.', u'/');
        frames.append({"./"_L1 + folders + u'/' + match.captured(u"file"), match.capturedView(u"line").toInt()});
    }
    return true;
}

bool FindingReader::add(LoggedFinding finding)
{
    m_isInGoPanic = false;
    const bool isError = finding.severity == Finding::Severity::Error;
    if ((isError ? m_errors : m_findings.size() - m_errors) >= mostFindings)
        return false;
    m_errors += isError ? 1 : 0;
    finding.message.truncate(longestFindingText);
    m_findings.append(std::move(finding));
    return true;
}

} // namespace proofdeck
