#include "app/desktop/shell/pagetabs.h"

#include "app/desktop/shell/dormantpage.h"
#include "views/widgets/icons.h"
#include "views/widgets/widgets.h"

#include <QJsonObject>

namespace proofdeck {

PageTabs::PageTabs()
{
    setLook(this, "documents");
    setDrawBase(false);
    setExpanding(false);
    setFocusPolicy(Qt::NoFocus);
    setAccessibleName(tr("Open pull requests"));
}

QList<Page *> PageTabs::pages() const
{
    QList<Page *> all;
    for (int tab = 0; tab < count(); ++tab)
        all.append(pageAt(tab));
    return all;
}

int PageTabs::tabOf(const Page *page) const
{
    int tab = count() - 1;
    while (tab > 0 && pageAt(tab) != page)
        --tab;
    return tab;
}

void PageTabs::setPage(int tab, Page *page)
{
    if (tab < 0)
        tab = addTab({});
    else
        tabButton(tab, QTabBar::RightSide)->deleteLater();
    setTabData(tab, QVariant::fromValue(page));
    if (tab == 0) {
        setTabIcon(tab, icon(u"home"_s));
        return;
    }
    QToolButton *close = iconButton(u"cross"_s, tr("Close tab"));
    close->setIconSize({13, 13});
    close->setFocusPolicy(Qt::NoFocus);
    setLook(close, "close");
    setTabButton(tab, QTabBar::RightSide, close);
    connect(close, &QToolButton::clicked, page, [this, page] { emit closeRequested(page); });
    connect(page, &Page::markChanged, this, [this, page](const QIcon &mark) {
        if (tabOf(page) > 0)
            setTabIcon(tabOf(page), mark);
    });
}

void PageTabs::showTitles()
{
    for (int tab = 0; tab < count(); ++tab) {
        const Page *page = pageAt(tab);
        const QString name = tab == 0 ? tr("Inbox") : page->title().isEmpty() ? page->reference() : page->title();
        setTabText(tab, withoutMnemonic(fontMetrics().elidedText(name, Qt::ElideRight, 220)));
        setTabToolTip(tab, toolTipText(QString(page->reference() + u' ' + page->title()).trimmed()));
    }
}

QJsonArray PageTabs::toJson() const
{
    QJsonArray tabs;
    for (const Page *page : pages().mid(1)) {
        tabs.append(QJsonObject{{u"target"_s, page->target()},
                                {u"title"_s, page->title()},
                                {u"current"_s, page == currentPage()},
                                {u"place"_s, page->place()}});
    }
    return tabs;
}

void PageTabs::restore(const QJsonArray &stored, const std::function<void(Page *)> &add)
{
    for (const auto &value : stored) {
        const QJsonObject tab = value.toObject();
        if (const auto target = parseTarget(tab["target"_L1].toString(), {})) {
            auto *page = new DormantPage(*target);
            add(page);
            page->setTitle(tab["title"_L1].toString());
            page->setKeptPlace(tab["place"_L1].toObject());
            if (tab["current"_L1].toBool())
                setCurrentPage(page);
        }
    }
}

} // namespace proofdeck
