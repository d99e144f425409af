#pragma once

#include "models/domain/anchor.h"
#include "views/widgets/highlighter.h"

#include <QWidget>

namespace proofdeck {

/// The last lines of an anchor's excerpt, for a comment that is shown away from its code.
class ExcerptView : public QWidget
{
    Q_OBJECT

public:
    explicit ExcerptView(Highlighter &highlighter);

    /// Numbers the lines up to `range.last`, and tints those in `range`. A `caption` stands above them.
    void showExcerpt(const QStringList &excerpt, const LineRange &range, const QString &caption = {},
                     ThemeColor tint = nullptr);

    int heightForWidth(int width) const override;

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    [[nodiscard]] int gutterWidth() const;
    [[nodiscard]] int codeWidth(int width) const;

    Highlighter &m_highlighter;
    QString m_caption;
    ThemeColor m_tint = nullptr;
    QStringList m_lines;
    LineRange m_range;
    QList<LineSpans> m_colors;
};

} // namespace proofdeck
