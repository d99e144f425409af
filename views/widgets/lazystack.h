#pragma once

#include <QPointer>
#include <QStackedWidget>

namespace proofdeck {

/// A stack that costs nothing for the pages that are not in front. Qt styles and measures every page of a
/// QStackedWidget, again with each layout, and that takes longer than all that is visible.
///
/// It asks for the size of the page in front alone. A page that is given to `keepWidget` stays without a parent until
/// `showWidget` brings it to the front.
class LazyStack : public QStackedWidget
{
    Q_OBJECT

public:
    LazyStack() = default;
    ~LazyStack() override;

    /// Takes ownership.
    void keepWidget(QWidget *page);
    void showWidget(QWidget *page);

    QSize sizeHint() const override { return minimumSizeHint(); }
    QSize minimumSizeHint() const override;
    bool hasHeightForWidth() const override { return false; }

private:
    QList<QPointer<QWidget>> m_unshown;
};

} // namespace proofdeck
