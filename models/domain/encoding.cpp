#include "models/domain/encoding.h"

#include "models/domain/text.h"

#include <QStringDecoder>
#include <QStringEncoder>

#include <uchardet.h>

#include <memory>

namespace proofdeck {

namespace {

struct KnownEncoding
{
    /// As uchardet reports it.
    QByteArrayView reported;
    /// As Qt's converters take it, which is also how it is shown.
    const char *name;
};

/// The encodings that source files are saved in. On the few accented letters of a diff, uchardet also names code pages
/// such as IBM852 for Western text, so that the first row stands for all that are not listed.
constexpr auto knownEncodings = std::to_array<KnownEncoding>({
    {"WINDOWS-1252", "Windows-1252"},
    {"ISO-8859-15", "ISO-8859-15"},
    {"WINDOWS-1250", "Windows-1250"},
    {"ISO-8859-2", "ISO-8859-2"},
    {"WINDOWS-1251", "Windows-1251"},
    {"MAC-CYRILLIC", "Windows-1251"},
    {"KOI8-R", "KOI8-R"},
    {"ISO-8859-5", "ISO-8859-5"},
    {"IBM866", "IBM866"},
    {"WINDOWS-1253", "Windows-1253"},
    {"ISO-8859-7", "ISO-8859-7"},
    {"ISO-8859-9", "Windows-1254"},
    {"WINDOWS-1255", "Windows-1255"},
    {"ISO-8859-8", "ISO-8859-8"},
    {"WINDOWS-1256", "Windows-1256"},
    {"ISO-8859-6", "ISO-8859-6"},
    {"WINDOWS-1257", "Windows-1257"},
    {"TIS-620", "TIS-620"},
    {"ISO-8859-11", "TIS-620"},
    {"SHIFT_JIS", "Shift JIS"},
    {"EUC-JP", "EUC-JP"},
    {"GB18030", "GB18030"},
    {"BIG5", "Big5"},
    {"UHC", "Windows-949"},
    {"EUC-KR", "Windows-949"},
});

/// More text than this changes no verdict, and uchardet reads only a few megabytes a second.
constexpr qsizetype largestEncodingSample = qsizetype(16) * 1024;

bool isBeyondAscii(QChar character)
{
    return character.unicode() > 0x7F;
}

bool hasEastAsianText(QStringView text)
{
    return std::ranges::any_of(text, [](QChar character) {
        return character.unicode() >= 0x2E80 && character != QChar::ReplacementCharacter;
    });
}

/// Without each word that is not all ASCII. The second byte of an East Asian character can be an ASCII letter or sign,
/// so this is what all readings of some bytes agree on.
QString withoutForeignWords(QStringView text)
{
    static const QRegularExpression word(uR"([^\x00-\x2F\x3A-\x3F]+)"_s);
    return replaceMatches(text.toString(), word, [](const QRegularExpressionMatch &match) {
        return std::ranges::any_of(match.capturedView(), isBeyondAscii) ? QString() : match.captured();
    });
}

/// The bytes that give `text`, in each encoding that can hold it.
QByteArrayList spellingsOf(QStringView text)
{
    QByteArrayList spellings;
    const auto spell = [&](const char *name) {
        const QByteArray bytes = QStringEncoder(name)(text);
        if (QString(QStringDecoder(name)(bytes)) == text)
            spellings.append(bytes);
    };
    // Stored excerpts can be in this one.
    spell("ISO-8859-1");
    for (const KnownEncoding &known : knownEncodings)
        spell(known.name);
    return spellings;
}

} // namespace

bool isAscii(QByteArrayView bytes)
{
    return std::ranges::all_of(bytes, [](uchar byte) { return byte < 0x80; });
}

Encoding detectEncoding(QByteArrayView lines)
{
    if (lines.isValidUtf8())
        return {};

    // Code is mostly ASCII, which would only dilute the evidence.
    QByteArray sample;
    while (!lines.isEmpty() && sample.size() < largestEncodingSample) {
        const qsizetype feed = lines.indexOf('\n');
        const QByteArrayView line = feed < 0 ? lines : lines.first(feed + 1);
        if (!isAscii(line))
            sample.append(line);
        lines = lines.sliced(line.size());
    }
    const std::unique_ptr<uchardet, decltype(&uchardet_delete)> detector(uchardet_new(), uchardet_delete);
    uchardet_handle_data(detector.get(), sample.constData(), sample.size());
    uchardet_data_end(detector.get());
    const QByteArrayView reported(uchardet_get_charset(detector.get()));
    if (reported == "UTF-8")
        return {};
    const auto known = std::ranges::find(knownEncodings, reported, &KnownEncoding::reported);
    return {(known == knownEncodings.end() ? knownEncodings.front() : *known).name};
}

VersionEncodings detectEncodings(const QByteArray &before, const QByteArray &after)
{
    if (before.isValidUtf8() && after.isValidUtf8())
        return {};
    if (before.isValidUtf8() && !isAscii(before))
        return {{}, detectEncoding(after)};
    if (after.isValidUtf8() && !isAscii(after))
        return {detectEncoding(before), {}};
    const Encoding both = detectEncoding(QByteArray(before + '\n' + after));
    return {both, both};
}

QString decodeText(QByteArrayView bytes, const Encoding &encoding)
{
    constexpr auto flags = QStringDecoder::Flag::Stateless | QStringDecoder::Flag::ConvertInitialBom;
    if (encoding.isUtf8())
        return QStringDecoder(QStringDecoder::Utf8, flags)(bytes);
    return QStringDecoder(encoding.name.constData(), flags)(bytes);
}

QByteArray encodeText(const QString &text, const Encoding &encoding)
{
    return encoding.isUtf8() ? text.toUtf8() : QStringEncoder(encoding.name.constData())(text);
}

bool isSameSourceLine(QStringView quoted, QStringView line)
{
    if (quoted == line)
        return true;
    if (std::ranges::none_of(quoted, isBeyondAscii) || std::ranges::none_of(line, isBeyondAscii))
        return false;
    if (quoted.contains(QChar::ReplacementCharacter)) {
        return hasEastAsianText(line)
            ? withoutForeignWords(quoted) == withoutForeignWords(line)
            : quoted.toString().removeIf(isBeyondAscii) == line.toString().removeIf(isBeyondAscii);
    }
    // Converting is slow, and a file is searched line by line, so most pairs must be told apart without it.
    const bool mayBeAlike = hasEastAsianText(quoted) == hasEastAsianText(line)
        ? !hasEastAsianText(line)
            && std::ranges::equal(quoted, line,
                                  [](QChar a, QChar b) { return a == b || (isBeyondAscii(a) && isBeyondAscii(b)); })
        : withoutForeignWords(quoted) == withoutForeignWords(line);
    if (!mayBeAlike)
        return false;
    const QByteArrayList spellings = spellingsOf(line);
    return std::ranges::any_of(spellingsOf(quoted), [&](const QByteArray &bytes) { return spellings.contains(bytes); });
}

} // namespace proofdeck
