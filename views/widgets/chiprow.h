#pragma once

#include "models/domain/topic.h"
#include "views/widgets/theme.h"

#include <QWidget>

namespace proofdeck {

struct Chip
{
    QString text;
    QString icon;
    ThemeColor color = &Theme::muted;
    /// Without one, the chip is bare text.
    ThemeColor background = nullptr;
    QString toolTip;
    /// A label's own colour, which replaces the two above.
    QColor tint;
    bool isCode = false;

    [[nodiscard]] static Chip of(const Label &label);
    bool operator==(const Chip &) const = default;
};

[[nodiscard]] QSize chipSize(const Chip &chip);
void paintChip(QPainter &painter, const QRect &rect, const Chip &chip);

/// Small rounded tags and bits of text in a row that wraps.
class ChipRow : public QWidget
{
    Q_OBJECT

public:
    ChipRow();

    /// With none, the row hides.
    void setChips(const QList<Chip> &chips);
    [[nodiscard]] QStringList texts() const;

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;
    bool hasHeightForWidth() const override { return true; }
    int heightForWidth(int width) const override;

protected:
    bool event(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;

private:
    [[nodiscard]] QList<QRect> place(int width) const;

    QList<Chip> m_chips;
};

} // namespace proofdeck
