#pragma once

#include "models/diff/authorchange.h"

#include <QWidget>

class QTextLayout;

namespace proofdeck {

/// A few lines of a diff, under a caption.
class ChangeView : public QWidget
{
    Q_OBJECT

public:
    ChangeView();

    /// With no lines, it hides.
    void showLines(const QString &caption, const QList<AuthorChange::Line> &lines);

    int heightForWidth(int width) const override;

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    [[nodiscard]] int gutterWidth() const;
    /// Gives its height.
    int layOut(QTextLayout &layout, qsizetype index, int width) const;

    QString m_caption;
    QList<AuthorChange::Line> m_lines;
    /// Parallel to those: the words that differ from the line's counterpart.
    QList<QList<TextRange>> m_words;
};

} // namespace proofdeck
