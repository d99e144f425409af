#pragma once

#include <QCoreApplication>
#include <QRegularExpression>
#include <QString>

#include <algorithm>
#include <array>
#include <functional>

namespace proofdeck {

using namespace Qt::StringLiterals;

/// The translation context of code that is not a QObject.
struct Tr
{
    Q_DECLARE_TR_FUNCTIONS(Proofdeck)
};

/// In UTF-16 units.
struct TextRange
{
    int offset = 0;
    int length = 0;

    bool operator==(const TextRange &) const = default;
};

/// A whole text, in the encoding that `detectEncoding` finds. A byte-order mark is kept.
[[nodiscard]] QString decodeText(QByteArrayView bytes);

/// A file that a person saved, as UTF-8 without a byte-order mark. Only UTF-16 and UTF-32 are converted.
[[nodiscard]] QByteArray withoutByteOrderMark(const QByteArray &saved);

/// `text` with each match swapped for what `replace` makes of it.
[[nodiscard]] QString replaceMatches(const QString &text, const QRegularExpression &pattern,
                                     const std::function<QString(const QRegularExpressionMatch &)> &replace);

/// Without the sequences that colour a terminal or move its cursor.
[[nodiscard]] QString withoutTerminalCodes(QString text);

[[nodiscard]] qsizetype longestBacktickRun(QStringView text);
/// A Markdown code span that `text` cannot end, on one line.
[[nodiscard]] QString codeSpan(QString text);

/// The words of a command as a shell splits them, by spaces and both kinds of quotes. Nothing is expanded.
[[nodiscard]] QStringList splitWords(const QString &command);

/// For names that are listed in the order of their enum.
template<typename Enum, size_t Count>
[[nodiscard]] QString nameIn(const std::array<QLatin1StringView, Count> &names, Enum value)
{
    return names[static_cast<size_t>(value)];
}

/// `start_line` for ` Start-Line`.
[[nodiscard]] QString plainKey(const QString &written);

/// A path from a repository's root that leads neither out of it nor into git's own folder.
[[nodiscard]] bool isRepositoryPath(const QString &path);

[[nodiscard]] bool isBlank(QStringView text);
[[nodiscard]] QString shortCommit(const QString &commit);

} // namespace proofdeck
