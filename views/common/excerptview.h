#pragma once

#include "models/domain/anchor.h"
#include "views/common/highlighter.h"

#include <QWidget>

namespace proofdeck {

/// The last lines of an anchor's excerpt, for a comment that is shown away from its code.
class ExcerptView : public QWidget
{
    Q_OBJECT

public:
    explicit ExcerptView(Highlighter &highlighter);

    /// Numbers the lines up to `range.last`, and tints those in `range`.
    void showExcerpt(const QStringList &excerpt, const LineRange &range);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    Highlighter &m_highlighter;
    QStringList m_lines;
    LineRange m_range;
    QList<LineSpans> m_colors;
};

} // namespace proofdeck
