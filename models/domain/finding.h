#pragma once

#include <QString>

#include <optional>

namespace proofdeck {

/// An error or a warning that a check has about a line of the head.
struct Finding
{
    enum class Severity { Error, Warning };

    Severity severity = Severity::Error;
    QString path;
    int line = 0;
    QString message;
    /// The check's name.
    QString check;
    /// Where its log says so, counted from 0. Absent for an annotation.
    std::optional<int> logLine;
    /// See `Check::key`.
    QString checkKey;

    bool operator==(const Finding &) const = default;
};

} // namespace proofdeck
