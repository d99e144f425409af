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
    [[nodiscard]] QString label() const { return isUtf8() ? QStringLiteral("UTF-8") : QString::fromLatin1(name); }

    bool operator==(const Encoding &) const = default;
};

/// Of two versions of one file. They differ only where it was converted from or to UTF-8.
struct VersionEncodings
{
    Encoding before;
    Encoding after;

    [[nodiscard]] bool isUtf8() const { return before.isUtf8() && after.isUtf8(); }

    bool operator==(const VersionEncodings &) const = default;
};

[[nodiscard]] bool isAscii(QByteArrayView bytes);

/// Give it a whole file, or all the lines of it that are at hand. Valid UTF-8 costs one scan.
[[nodiscard]] Encoding detectEncoding(QByteArrayView lines);
[[nodiscard]] VersionEncodings detectEncodings(const QByteArray &before, const QByteArray &after);

/// A byte-order mark is kept, and a byte that means nothing in the encoding becomes U+FFFD.
[[nodiscard]] QString decodeText(QByteArrayView bytes, const Encoding &encoding);

[[nodiscard]] QByteArray encodeText(const QString &text, const Encoding &encoding);

/// Whether `quoted` can stand for the same bytes as `line`. Other lines of the file may have suggested another encoding
/// when it was quoted, and a forge's JSON has U+FFFD for each byte that is not UTF-8.
[[nodiscard]] bool isSameSourceLine(QStringView quoted, QStringView line);

} // namespace proofdeck
