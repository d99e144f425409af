#pragma once

#include "models/items/diffselection.h"

#include <QRect>
#include <QTimer>

class QMouseEvent;

namespace proofdeck {

class DiffView;

/// The mouse in a diff view: selecting lines and text, the comment button, headers and gaps.
class DiffPointer : public QObject
{
    Q_OBJECT

public:
    explicit DiffPointer(DiffView &view);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    enum class Part { Nothing, Header, Viewed, PictureSwitch, Slider, Gap, MoveLink, Number, CommentButton, Text };

    struct Hit
    {
        Part part = Part::Nothing;
        int row = -1;
        Side side = Side::New;
    };

    [[nodiscard]] Hit hitAt(QPoint point) const;
    [[nodiscard]] int columnAt(int row, Side side, QPoint point) const;
    void press(const QMouseEvent &event);
    /// With where it is drawn.
    [[nodiscard]] std::optional<std::pair<SelectedName, QRect>> nameUnder(QPoint point) const;
    void hover(QPoint point);
    void move(const QMouseEvent &event);
    void drag();
    void release();

    DiffView &m_view;
    /// What the held button went down on.
    Part m_dragged = Part::Nothing;
    int m_slidRow = -1;
    QPoint m_point;
    /// Goes on dragging while the mouse rests beyond an edge.
    QTimer m_edgeScroll;
};

} // namespace proofdeck
