#include "views/widgets/lazystack.h"

namespace proofdeck {

LazyStack::~LazyStack()
{
    qDeleteAll(m_unshown);
}

void LazyStack::keepWidget(QWidget *page)
{
    m_unshown.append(page);
}

void LazyStack::showWidget(QWidget *page)
{
    if (page == currentWidget())
        return;
    if (m_unshown.removeOne(page))
        addWidget(page);
    setCurrentWidget(page);
    updateGeometry();
}

QSize LazyStack::minimumSizeHint() const
{
    const QWidget *page = currentWidget();
    return page ? page->minimumSizeHint().expandedTo(page->minimumSize()) : QSize(0, 0);
}

} // namespace proofdeck
