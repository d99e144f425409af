#include "models/domain/hiddentext.h"

#include "models/domain/text.h"

namespace proofdeck {

namespace {

/// Of the character that the unit at `at` belongs to.
char32_t codePointAround(QStringView text, qsizetype at)
{
    if (at > 0 && text[at].isLowSurrogate() && text[at - 1].isHighSurrogate())
        --at;
    const bool isPair = text[at].isHighSurrogate() && at + 1 < text.size() && text[at + 1].isLowSurrogate();
    return isPair ? QChar::surrogateToUcs4(text[at], text[at + 1]) : char32_t(text[at].unicode());
}

bool isVariationSelector(char32_t code)
{
    return (code >= 0xFE00 && code <= 0xFE0F) || (code >= 0xE0100 && code <= 0xE01EF);
}

/// Tags spell out ASCII that only a program reads. The flags of England, Scotland and Wales are made of them.
bool isWithinFlag(QStringView text, qsizetype at)
{
    static constexpr std::array<QStringView, 3> flags{
        u"\U0001F3F4\U000E0067\U000E0062\U000E0065\U000E006E\U000E0067\U000E007F",
        u"\U0001F3F4\U000E0067\U000E0062\U000E0073\U000E0063\U000E0074\U000E007F",
        u"\U0001F3F4\U000E0067\U000E0062\U000E0077\U000E006C\U000E0073\U000E007F"};
    return std::ranges::any_of(flags, [&](QStringView flag) {
        const qsizetype earliest = std::max<qsizetype>(0, at + 2 - flag.size());
        return text.mid(earliest, at - earliest + flag.size() - 2).contains(flag);
    });
}

bool isHidden(char32_t code, QStringView text, qsizetype at)
{
    if (isVariationSelector(code)) {
        const char32_t base = at > 0 ? codePointAround(text, at - 1) : 0;
        const bool isKeycap = code == 0xFE0F && text.sliced(at + 1).startsWith(u'\u20E3');
        return isVariationSelector(base) || (base < 0x80 && !isKeycap);
    }
    constexpr std::u32string_view joiners = U"\u200C\u200D";
    constexpr std::u32string_view blankLetters = U"\u115F\u1160\u3164\uFFA0";
    switch (QChar::category(code)) {
    case QChar::Other_Format:
        return !joiners.contains(code) && (code < 0xE0000 || !isWithinFlag(text, at));
    case QChar::Other_Control:
    case QChar::Separator_Line:
    case QChar::Separator_Paragraph:
        return true;
    default:
        return blankLetters.contains(code) || (code >= 0xE0000 && code <= 0xE0FFF);
    }
}

} // namespace

std::optional<HiddenCharacter> hiddenCharacterAt(QStringView text, qsizetype at)
{
    const char16_t unit = text[at].unicode();
    if ((unit >= 0x20 && unit < 0x7F) || unit == u'\t' || unit == u'\n' || QChar::isLowSurrogate(unit))
        return std::nullopt;
    const char32_t code = codePointAround(text, at);
    if (!isHidden(code, text, at))
        return std::nullopt;
    return HiddenCharacter{characterName(code), QChar::requiresSurrogates(code) ? 2 : 1};
}

QString characterName(char32_t code)
{
    switch (code) {
    case 0x00:
        return u"NUL"_s;
    case 0x0C:
        return u"FF"_s;
    case 0x0D:
        return u"CR"_s;
    case 0x1B:
        return u"ESC"_s;
    case 0xFEFF:
        return u"BOM"_s;
    default:
        return u"U+"_s + QString::number(code, 16).toUpper().rightJustified(4, u'0');
    }
}

} // namespace proofdeck
