#pragma once

#include "models/domain/finding.h"

#include <QList>

namespace proofdeck {

/// An error or a warning as a log gives it, with the runner's paths.
struct LoggedFinding
{
    struct Place
    {
        QString path;
        int line = 0;
    };

    Finding::Severity severity = Finding::Severity::Error;
    /// Of a stack trace, all its frames from the innermost on. The first that lies in the repository is meant.
    QList<Place> places;
    QString message;
    int logLine = 0;
};

/// Knows what compilers, linters and test runners print. Several of them spread one finding over many lines.
class FindingReader
{
public:
    /// Of each severity. Later ones are dropped.
    static constexpr int mostFindings = 1000;

    /// Takes each line of a log in turn, without its terminal codes.
    void read(const QString &text, int logLine);

    [[nodiscard]] const QList<LoggedFinding> &findings() const { return m_findings; }

private:
    // Each says whether the line was its own.
    bool readWorkflowCommand(const QString &text);
    bool readOneLiner(const QString &text);
    bool readInstantiation(const QString &text);
    bool readRust(const QString &text);
    bool readGoTest(const QString &text);
    bool readGoPanic(const QString &text);
    bool readEslint(const QString &text);
    bool readPytest(const QString &text);
    bool readPythonTrace(const QString &text);
    bool readJavaTrace(const QString &text);

    bool add(LoggedFinding finding);

    QList<LoggedFinding> m_findings;
    int m_errors = 0;
    int m_line = 0;
    QString m_previous;

    /// Where the template was used that GCC is about to speak of, from the innermost on.
    QList<LoggedFinding::Place> m_instantiations;
    std::optional<LoggedFinding> m_panic;
    /// What a Go test has logged. It is a finding only if the test fails.
    QList<LoggedFinding> m_goOutput;
    bool m_isInFailedGoTest = false;
    /// The last finding is a panic whose frames are being read.
    bool m_isInGoPanic = false;
    QString m_eslintFile;
    LoggedFinding m_pytest;
    bool m_isPytestBrief = false;
    LoggedFinding m_pythonTrace;
    /// The line of the last frame, if its trace is the last finding.
    int m_javaFrameLine = -2;
};

} // namespace proofdeck
