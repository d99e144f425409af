#include "views/widgets/appearance.h"

#include "models/domain/text.h"
#include "views/widgets/icons.h"
#include "views/widgets/theme.h"

#include <QApplication>
#include <QDBusConnection>
#include <QDBusPendingCallWatcher>
#include <QDBusPendingReply>
#include <QDBusVariant>
#include <QFile>
#include <QFontDatabase>
#include <QPalette>
#include <QPointer>
#include <QProxyStyle>
#include <QRegularExpression>
#include <QWidget>

namespace proofdeck {

namespace {

constexpr auto portalService = "org.freedesktop.portal.Desktop"_L1;
constexpr auto portalPath = "/org/freedesktop/portal/desktop"_L1;
constexpr auto portalInterface = "org.freedesktop.portal.Settings"_L1;
constexpr auto appearanceGroup = "org.freedesktop.appearance"_L1;
constexpr auto schemeKey = "color-scheme"_L1;

/// For its own, Qt loads every image plugin before the first frame.
class FusionWithOwnIcons : public QProxyStyle
{
public:
    FusionWithOwnIcons() : QProxyStyle(u"Fusion"_s) {}

    QIcon standardIcon(StandardPixmap which, const QStyleOption *option, const QWidget *widget) const override
    {
        if (which == SP_ToolBarHorizontalExtensionButton)
            return icon(u"chevron-right"_s);
        if (which == SP_LineEditClearButton)
            return icon(u"cross"_s);
        return QProxyStyle::standardIcon(which, option, widget);
    }
};

QPalette paletteOf(const Theme &theme)
{
    QPalette palette(theme.button, theme.window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText,
                            QPalette::HighlightedText}) {
        palette.setColor(role, theme.text);
        palette.setColor(QPalette::Disabled, role, theme.faint);
    }
    palette.setColor(QPalette::Base, theme.surface);
    palette.setColor(QPalette::AlternateBase, theme.raised);
    palette.setColor(QPalette::ToolTipBase, theme.button);
    palette.setColor(QPalette::Highlight, theme.selection);
    palette.setColor(QPalette::PlaceholderText, theme.faint);
    palette.setColor(QPalette::Link, theme.link);
    palette.setColor(QPalette::LinkVisited, theme.link);
    return palette;
}

QString styleSheetOf(const Theme &theme)
{
    QFile file(u":/themes/widgets.qss"_s);
    return replaceMatches(QString::fromUtf8(file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray()),
                          QRegularExpression(uR"(@(\w+))"_s), [&](const QRegularExpressionMatch &name) {
                              return theme.byName.value(name.captured(1)).name();
                          });
}

/// A font that the desktop chose stays. Only Qt's own fallback is replaced.
void improveFallbackFont()
{
    QFont font = QApplication::font();
    if ((font.family() != "Sans Serif"_L1 && font.family() != "DejaVu Sans"_L1)
        || !QFontDatabase::hasFamily(u"Inter"_s))
        return;
    font.setFamilies({u"Inter"_s});
    font.setPointSizeF(std::max(font.pointSizeF(), 10.0));
    QApplication::setFont(font);
}

void announceFontChange()
{
    const QWidgetList all = QApplication::allWidgets();
    for (const auto &widget : QList<QPointer<QWidget>>(all.begin(), all.end())) {
        if (QEvent change(QEvent::FontChange); widget)
            QApplication::sendEvent(widget, &change);
    }
}

} // namespace

Appearance::Appearance(Mode mode)
    : m_mode(mode)
    , m_desktopIsDark(Theme::current().isDark || qEnvironmentVariable("GTK_THEME").endsWith(":dark"_L1))
{
    QApplication::setStyle(new FusionWithOwnIcons);
    improveFallbackFont();
    apply();
    followDesktop();
}

void Appearance::dress(QWidget &window)
{
    if (std::exchange(m_window, &window) != &window)
        window.setStyleSheet(styleSheetOf(Theme::current()));
}

void Appearance::setMode(Mode mode)
{
    m_mode = mode;
    apply();
}

int Appearance::zoom()
{
    return qApp->property(zoomProperty).toInt();
}

void Appearance::setZoom(int steps)
{
    qApp->setProperty(zoomProperty, std::clamp(steps, leastZoom, mostZoom));
    announceFontChange();
}

void Appearance::setCodeStyle(const QString &family, int tabWidth)
{
    qApp->setProperty(codeFamilyProperty, family);
    qApp->setProperty(tabWidthProperty, std::clamp(tabWidth, 0, 16));
    announceFontChange();
}

void Appearance::readDesktopSetting(const QString &group, const QString &key, const QDBusVariant &value)
{
    if (group != appearanceGroup || key != schemeKey)
        return;
    // `Read` wraps the value twice, `SettingChanged` once.
    QVariant scheme = value.variant();
    if (scheme.metaType() == QMetaType::fromType<QDBusVariant>())
        scheme = scheme.value<QDBusVariant>().variant();
    m_desktopIsDark = scheme.toUInt() == 1;
    apply();
}

/// Qt tells the desktop's colour scheme only from 6.5 on.
void Appearance::followDesktop()
{
    if (!qEnvironmentVariableIsSet("DBUS_SESSION_BUS_ADDRESS"))
        return;
    QDBusConnection bus = QDBusConnection::sessionBus();
    bus.connect(portalService, portalPath, portalInterface, u"SettingChanged"_s, this,
                SLOT(readDesktopSetting(QString, QString, QDBusVariant)));
    QDBusMessage read = QDBusMessage::createMethodCall(portalService, portalPath, portalInterface, u"Read"_s);
    read << QString(appearanceGroup) << QString(schemeKey);
    auto *call = new QDBusPendingCallWatcher(bus.asyncCall(read), this);
    connect(call, &QDBusPendingCallWatcher::finished, this, [this, call] {
        if (const QDBusPendingReply<QDBusVariant> reply = *call; reply.isValid())
            readDesktopSetting(appearanceGroup, schemeKey, reply.value());
        call->deleteLater();
    });
}

void Appearance::apply()
{
    const bool dark = m_mode == Mode::System ? m_desktopIsDark : m_mode == Mode::Dark;
    if (std::exchange(m_appliedDark, dark) == dark)
        return;
    QApplication::setPalette(paletteOf(Theme::of(dark)));
    if (m_window)
        m_window->setStyleSheet(styleSheetOf(Theme::of(dark)));
}

} // namespace proofdeck
