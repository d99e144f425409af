#pragma once

#include <QByteArray>
#include <QString>

namespace proofdeck {

/// What a file's text is stored in.
struct Encoding
{
    /// Such as `Windows-1252` or `Shift JIS`. Empty for UTF-8.
    QByteArray name;

    [[nodiscard]] bool isUtf8() const { return name.isEmpty(); }

    bool operator==(const Encoding &) const = default;
};

/// Give it a whole file, or all the lines of it that are at hand. Valid UTF-8 costs one scan.
[[nodiscard]] Encoding detectEncoding(QByteArrayView lines);

/// One line of a file. A line that an editor wrote into it as UTF-8 is read as such. A byte-order mark is kept, and a
/// byte that means nothing in the encoding becomes U+FFFD.
[[nodiscard]] QString decodeLine(QByteArrayView line, const Encoding &encoding);

/// The same for each line of `lines`.
[[nodiscard]] QString decodeLines(QByteArrayView lines, const Encoding &encoding);

/// The reverse, for a line that `decodeLine` converted.
[[nodiscard]] QByteArray encodeLine(const QString &line, const Encoding &encoding);

/// Whether `quoted` can stand for the same bytes as `line`. Other lines of the file may have suggested another encoding
/// when it was quoted, and a forge's JSON has U+FFFD for each byte that is not UTF-8.
[[nodiscard]] bool isSameSourceLine(QStringView quoted, QStringView line);

} // namespace proofdeck
