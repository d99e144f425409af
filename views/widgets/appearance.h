#pragma once

#include <QObject>
#include <QPointer>
#include <QWidget>

class QDBusVariant;

namespace proofdeck {

/// Gives the application its style, font and palette, and keeps the palette in step with the desktop.
class Appearance : public QObject
{
    Q_OBJECT

public:
    enum class Mode { System, Light, Dark };

    static constexpr int leastZoom = -4;
    static constexpr int mostZoom = 10;

    explicit Appearance(Mode mode = Mode::System);

    /// Gives the window its style sheet, just before it shows. Qt restyles a widget and all its children whenever it
    /// gets a parent under a style sheet, and one on the application would also cover what is still being built.
    void dress(QWidget &window);

    [[nodiscard]] Mode mode() const { return m_mode; }
    void setMode(Mode mode);
    [[nodiscard]] static int zoom();
    /// See `zoomed`.
    static void setZoom(int steps);
    /// An empty family and a width of 0 stand for the defaults.
    static void setCodeStyle(const QString &family, int tabWidth);

private slots:
    void readDesktopSetting(const QString &group, const QString &key, const QDBusVariant &value);

private:
    void followDesktop();
    void apply();

    Mode m_mode;
    bool m_desktopIsDark;
    std::optional<bool> m_appliedDark;
    QPointer<QWidget> m_window;
};

} // namespace proofdeck
