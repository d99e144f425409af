#include "models/checks/logline.h"

#include <QRegularExpression>

namespace proofdeck {

namespace {

QStringView withoutTimeStamp(QStringView line)
{
    constexpr QStringView shape = u"0000-00-00T00:00:00";
    if (line.startsWith(QChar(QChar::ByteOrderMark)))
        line = line.sliced(1);
    const auto fits = [](QChar wanted, QChar found) { return wanted == u'0' ? found.isDigit() : wanted == found; };
    if (!std::ranges::equal(shape, line.left(shape.size()), fits))
        return line;
    qsizetype end = shape.size();
    while (end < line.size() && (line[end] == u'.' || line[end].isDigit()))
        ++end;
    return line.sliced(end).startsWith(u'Z') ? line.mid(end + 2) : line;
}

void applyGraphicCodes(LogLine::Style &style, QStringView parameters)
{
    const QList<QStringView> codes = parameters.split(u';');
    for (qsizetype at = 0; at < codes.size(); ++at) {
        const int code = codes[at].toInt();
        if (code == 0) {
            style = {};
        } else if (code == 1 || code == 22) {
            style.isBold = code == 1;
        } else if ((code >= 30 && code <= 37) || (code >= 90 && code <= 97)) {
            style.color = static_cast<LogLine::Color>(code % 10);
        } else if (code == 39) {
            style.color = LogLine::Color::Default;
        } else if (code == 38 || code == 48) {
            // Of the 256 colours, the first 16 are the named ones. Any other may not be legible in our theme.
            const bool isIndexed = codes.value(at + 1) == u"5";
            if (const int index = codes.value(at + 2).toInt(); code == 38)
                style.color = isIndexed && index >= 0 && index < 16 ? static_cast<LogLine::Color>(index % 8)
                                                                    : LogLine::Color::Default;
            at += isIndexed ? 2 : 4;
        }
    }
}

void readStyledText(LogLine &line, const QString &text)
{
    static const QRegularExpression code(uR"(\e\[([0-?]*)[ -/]*([@-~])|\e\][^\a\e]*(?:\a|\e\\)|\e\([A-Z0-9])"_s);
    LogLine::Style style;
    qsizetype taken = 0;
    const auto takeUpTo = [&](qsizetype end) {
        style.range = {static_cast<int>(line.text.size()), static_cast<int>(end - taken)};
        if (end > taken && (style.isBold || style.color != LogLine::Color::Default))
            line.styles.append(style);
        line.text += QStringView(text).sliced(taken, end - taken);
    };
    for (const QRegularExpressionMatch &match : code.globalMatch(text)) {
        takeUpTo(match.capturedStart());
        taken = match.capturedEnd();
        if (match.capturedView(2) == u"m")
            applyGraphicCodes(style, match.capturedView(1));
    }
    takeUpTo(text.size());
}

/// Takes the runner's own marker off. A workflow command that names an error stays whole, since it names the place.
LogLine::Kind takeMarker(QStringView &text)
{
    using Kind = LogLine::Kind;
    static constexpr std::array markers{
        std::pair("##[group]"_L1, Kind::GroupStart),  std::pair("::group::"_L1, Kind::GroupStart),
        std::pair("##[endgroup]"_L1, Kind::GroupEnd), std::pair("::endgroup::"_L1, Kind::GroupEnd),
        std::pair("##[error]"_L1, Kind::Error),       std::pair("##[warning]"_L1, Kind::Warning),
        std::pair("##[command]"_L1, Kind::Plain)};
    if (!text.startsWith(u'#') && !text.startsWith(u':'))
        return Kind::Plain;
    for (const auto &[marker, kind] : markers) {
        if (text.startsWith(marker)) {
            text = text.sliced(marker.size());
            return kind;
        }
    }
    return text.startsWith("::error"_L1) ? Kind::Error : text.startsWith("::warning"_L1) ? Kind::Warning : Kind::Plain;
}

} // namespace

LogLine readLogLine(QByteArrayView bytes)
{
    const QString whole = QString::fromUtf8(bytes);
    QStringView text = withoutTimeStamp(whole);
    while (text.endsWith(u'\r'))
        text.chop(1);
    text = text.sliced(text.lastIndexOf(u'\r') + 1);

    LogLine line{.kind = takeMarker(text)};
    if (text.contains(u'\x1b'))
        readStyledText(line, text.toString());
    else
        line.text = text.toString();
    return line;
}

} // namespace proofdeck
