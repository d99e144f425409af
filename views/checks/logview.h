#pragma once

#include "models/checks/logfolds.h"

#include <QAbstractScrollArea>

namespace proofdeck {

/// Shows a log of any size. It reads only the lines in view.
class LogView : public QAbstractScrollArea
{
    Q_OBJECT

public:
    LogView();

    /// Another job's, at its first error or else at its end.
    void openLog(const JobLogPtr &log);
    /// The same job's, which has grown. A reader who is at the end stays there.
    void updateLog(const JobLogPtr &log);
    [[nodiscard]] const JobLogPtr &log() const { return m_log; }

    [[nodiscard]] int cursorLine() const { return m_cursor; }
    /// Unfolds its group, and moves the cursor there.
    void showLine(int line);
    /// Marks this text wherever it shows.
    void setSought(const QString &text);
    /// The text of the rows in view.
    [[nodiscard]] QStringList visibleTexts() const;

signals:
    /// By Return or a double click, on a line that is no group's title.
    void lineActivated(int line);
    void noted(const QString &message);

protected:
    void paintEvent(QPaintEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void changeEvent(QEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;

private:
    [[nodiscard]] int rowsInView() const;
    [[nodiscard]] int gutterWidth() const;
    [[nodiscard]] int rowAt(int y) const;
    /// Each with its number.
    [[nodiscard]] QList<std::pair<int, LogLine>> visibleLines() const;
    void paintLine(QPainter &painter, const QRect &rect, int number, const LogLine &line);
    void fitScrollBars();
    void moveCursor(int row, bool extends);
    [[nodiscard]] bool toggleGroup();
    void copy();

    JobLogPtr m_log;
    LogFolds m_folds;
    int m_cursor = 0;
    /// The other end of the selection.
    int m_anchor = 0;
    QString m_sought;
    /// Of the lines that have been painted.
    int m_widest = 0;
    /// A view that is not laid out yet does not know where its middle is.
    bool m_owesCentering = false;
};

} // namespace proofdeck
