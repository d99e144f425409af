#include "views/widgets/theme.h"

#include "models/domain/text.h"

#include <QFile>
#include <QFontDatabase>
#include <QGuiApplication>
#include <QJsonDocument>
#include <QJsonObject>
#include <QPalette>
#include <cmath>

namespace proofdeck {

namespace {

Theme readTheme(bool dark)
{
    QFile file(dark ? u":/themes/dark.json"_s : u":/themes/light.json"_s);
    const QJsonObject json =
        QJsonDocument::fromJson(file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray()).object();
    QHash<QString, QColor> byName;
    for (auto entry = json.begin(); entry != json.end(); ++entry)
        byName.insert(entry.key(), QColor(entry.value().toString()));
    const auto color = [&](const char *name) { return byName.value(QLatin1StringView(name)); };
    return {
        .isDark = dark,
        .byName = byName,
        .window = color("window"),
        .surface = color("surface"),
        .raised = color("raised"),
        .button = color("button"),
        .hover = color("hover"),
        .border = color("border"),
        .divider = color("divider"),
        .text = color("text"),
        .muted = color("muted"),
        .faint = color("faint"),
        .onAccent = color("onAccent"),
        .accent = color("accent"),
        .accentHover = color("accentHover"),
        .accentSoft = color("accentSoft"),
        .link = color("link"),
        .selection = color("selection"),
        .success = color("success"),
        .successSoft = color("successSoft"),
        .danger = color("danger"),
        .dangerSoft = color("dangerSoft"),
        .warning = color("warning"),
        .warningSoft = color("warningSoft"),
        .merged = color("merged"),
        .mergedSoft = color("mergedSoft"),
        .addedLine = color("addedLine"),
        .addedGutter = color("addedGutter"),
        .addedWord = color("addedWord"),
        .removedLine = color("removedLine"),
        .removedGutter = color("removedGutter"),
        .removedWord = color("removedWord"),
        .gap = color("gap"),
        .match = color("match"),
        .keyword = color("keyword"),
        .type = color("type"),
        .function = color("function"),
        .string = color("string"),
        .number = color("number"),
        .comment = color("comment"),
        .directive = color("directive"),
    };
}

} // namespace

const Theme &Theme::of(bool dark)
{
    static const std::array themes{readTheme(false), readTheme(true)};
    return themes[dark ? 1 : 0];
}

const Theme &Theme::current()
{
    return of(QGuiApplication::palette().color(QPalette::Window).lightness() < 128);
}

QFont codeFont()
{
    static const QString family = QFontDatabase::hasFamily(u"JetBrains Mono"_s)
        ? u"JetBrains Mono"_s
        : QFontDatabase::systemFont(QFontDatabase::FixedFont).family();
    const QString chosen = qApp->property(codeFamilyProperty).toString();
    QFont font(chosen.isEmpty() ? family : chosen);
    font.setStyleHint(QFont::Monospace);
    font.setPointSizeF(textFont().pointSizeF() * 0.95);
    // Without ligatures, `!=` is seen as the two characters that it is. Scripts that need shaping still get it.
    font.setStyleStrategy(QFont::PreferNoShaping);
    return font;
}

int tabWidth()
{
    const int chosen = qApp->property(tabWidthProperty).toInt();
    return chosen > 0 ? chosen : 4;
}

QFont zoomed(QFont font)
{
    font.setPointSizeF(font.pointSizeF() * std::pow(zoomStep, qApp->property(zoomProperty).toInt()));
    return font;
}

QFont textFont(qreal scale, QFont::Weight weight)
{
    QFont font = QGuiApplication::font();
    font.setPointSizeF((font.pointSizeF() > 0 ? font.pointSizeF() : QFontInfo(font).pointSizeF()) * scale);
    font.setWeight(weight);
    return font;
}

} // namespace proofdeck
