#include "app/desktop/page.h"

#include "views/widgets/keyactions.h"
#include "views/widgets/widgets.h"

namespace proofdeck {

Page::Page(QString target, QString reference) : m_target(std::move(target)), m_reference(std::move(reference)) {}

void Page::setTitle(const QString &title)
{
    if (std::exchange(m_title, title) != title)
        emit titleChanged();
}

QAction *Page::addPageAction(const QString &text, const QList<QKeySequence> &keys, const std::function<void()> &run)
{
    return addWindowKeyAction(this, text, keys, run);
}

void Page::destroyViews()
{
    qDeleteAll(findChildren<QWidget *>(Qt::FindDirectChildrenOnly));
}

} // namespace proofdeck
