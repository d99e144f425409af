#include "views/diff/diffaccessible.h"

#include "views/diff/diffview.h"
#include "views/diff/spokenrow.h"

#include <QAccessibleWidget>

namespace proofdeck {

namespace {

class AccessibleRow : public QAccessibleInterface
{
public:
    AccessibleRow(DiffView *view, int row) : m_view(view), m_row(row) {}

    [[nodiscard]] int row() const { return m_row; }

    bool isValid() const override { return m_view && m_row < m_view->model().rowCount(); }
    QObject *object() const override { return nullptr; }
    QWindow *window() const override { return m_view ? m_view->window()->windowHandle() : nullptr; }
    QAccessibleInterface *parent() const override { return QAccessible::queryAccessibleInterface(m_view); }
    QAccessibleInterface *child(int /*index*/) const override { return nullptr; }
    QAccessibleInterface *childAt(int /*x*/, int /*y*/) const override { return nullptr; }
    int childCount() const override { return 0; }
    int indexOfChild(const QAccessibleInterface * /*child*/) const override { return -1; }
    QAccessible::Role role() const override { return QAccessible::ListItem; }
    void setText(QAccessible::Text /*kind*/, const QString & /*text*/) override {}

    QString text(QAccessible::Text kind) const override
    {
        return kind == QAccessible::Name && isValid() ? spokenRow(m_view->model(), m_row, m_view->context())
                                                      : QString();
    }

    QRect rect() const override
    {
        return isValid() ? m_view->rowRect(m_row).translated(m_view->viewport()->mapToGlobal(QPoint())) : QRect();
    }

    QAccessible::State state() const override
    {
        QAccessible::State state;
        state.focusable = true;
        state.selectable = true;
        state.selected = isValid() && m_view->selection().covers(m_row);
        state.focused = isValid() && m_view->hasFocus() && m_view->selection().cursor.row == m_row;
        state.offscreen = !rect().isValid();
        return state;
    }

private:
    QPointer<DiffView> m_view;
    int m_row;
};

/// Its children are the rows in view, since a reader may ask for all of them; then its widgets, which hold the cards.
class AccessibleDiff : public QAccessibleWidget
{
public:
    explicit AccessibleDiff(DiffView *view) : QAccessibleWidget(view, QAccessible::List) {}
    ~AccessibleDiff() override { std::ranges::for_each(m_rows, QAccessible::deleteAccessibleInterface); }
    Q_DISABLE_COPY_MOVE(AccessibleDiff)

    int childCount() const override { return rowsInView() + QAccessibleWidget::childCount(); }

    QAccessibleInterface *child(int index) const override
    {
        return index >= 0 && index < rowsInView() ? ofRow(view()->visibleRows()[index].row)
                                                  : QAccessibleWidget::child(index - rowsInView());
    }

    int indexOfChild(const QAccessibleInterface *child) const override
    {
        if (const auto *row = dynamic_cast<const AccessibleRow *>(child))
            return view()->rowRect(row->row()).isValid() ? row->row() - view()->visibleRows().front().row : -1;
        const int index = QAccessibleWidget::indexOfChild(child);
        return index < 0 ? index : index + rowsInView();
    }

    QAccessibleInterface *focusChild() const override
    {
        const int cursor = view()->selection().cursor.row;
        return view()->hasFocus() && cursor >= 0 ? ofRow(cursor) : QAccessibleWidget::focusChild();
    }

private:
    [[nodiscard]] DiffView *view() const { return static_cast<DiffView *>(object()); }
    [[nodiscard]] int rowsInView() const { return static_cast<int>(view()->visibleRows().size()); }

    QAccessibleInterface *ofRow(int row) const
    {
        constexpr qsizetype mostKept = 1000;
        if (m_rows.size() >= mostKept && !m_rows.contains(row))
            QAccessible::deleteAccessibleInterface(
                m_rows.take(row - m_rows.firstKey() > m_rows.lastKey() - row ? m_rows.firstKey() : m_rows.lastKey()));
        QAccessible::Id &id = m_rows[row];
        if (id == 0)
            id = QAccessible::registerAccessibleInterface(new AccessibleRow(view(), row));
        return QAccessible::accessibleInterface(id);
    }

    mutable QMap<int, QAccessible::Id> m_rows;
};

QAccessibleInterface *accessibleDiffOf(const QString & /*className*/, QObject *object)
{
    auto *view = qobject_cast<DiffView *>(object);
    return view ? new AccessibleDiff(view) : nullptr;
}

} // namespace

void makeAccessible(DiffView &view)
{
    QAccessible::installFactory(accessibleDiffOf);
    // With a screen reader running, Qt has cached a plain interface by now, from while the view was half made.
    if (QAccessibleInterface *early = QAccessible::queryAccessibleInterface(&view); early->role() != QAccessible::List)
        QAccessible::deleteAccessibleInterface(QAccessible::uniqueId(early));
    QObject::connect(&view, &DiffView::selectionChanged, &view, [&view] {
        if (!QAccessible::isActive() || !view.hasFocus() || view.selection().cursor.row < 0)
            return;
        QAccessibleEvent focus(QAccessible::queryAccessibleInterface(&view)->focusChild(), QAccessible::Focus);
        QAccessible::updateAccessibility(&focus);
    });
}

} // namespace proofdeck
