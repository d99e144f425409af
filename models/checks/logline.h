#pragma once

#include "models/domain/text.h"

#include <QList>

namespace proofdeck {

/// One line of a job's log, without its time stamp and its terminal codes.
struct LogLine
{
    enum class Kind { Plain, GroupStart, GroupEnd, Error, Warning };
    /// A terminal's, in the order of their codes.
    enum class Color { Black, Red, Green, Yellow, Blue, Magenta, Cyan, Default };

    struct Style
    {
        TextRange range;
        Color color = Color::Default;
        bool isBold = false;

        bool operator==(const Style &) const = default;
    };

    Kind kind = Kind::Plain;
    /// Of a group's start, its title.
    QString text;
    QList<Style> styles;
};

/// `bytes` has no line feed. Of a line that redraws itself, as a progress bar does, the last state is kept.
[[nodiscard]] LogLine readLogLine(QByteArrayView bytes);

} // namespace proofdeck
