#pragma once

#include "app/desktop/page.h"

#include <QJsonArray>
#include <QTabBar>

namespace proofdeck {

/// One tab for each page. The first is the inbox's, and does not close.
class PageTabs : public QTabBar
{
    Q_OBJECT

public:
    PageTabs();

    [[nodiscard]] Page *pageAt(int tab) const { return tabData(tab).value<Page *>(); }
    [[nodiscard]] Page *currentPage() const { return pageAt(currentIndex()); }
    [[nodiscard]] QList<Page *> pages() const;
    /// 0 for a page that has none.
    [[nodiscard]] int tabOf(const Page *page) const;
    void setCurrentPage(const Page *page) { setCurrentIndex(tabOf(page)); }

    /// In that tab, or with -1 in a new one. It does not own its pages.
    void setPage(int tab, Page *page);
    void showTitles();

    /// Every tab but the inbox's, as the store keeps them.
    [[nodiscard]] QJsonArray toJson() const;
    /// Makes a dormant page for each, and has `add` give it a tab.
    void restore(const QJsonArray &stored, const std::function<void(Page *)> &add);

signals:
    void closeRequested(proofdeck::Page *page);
};

} // namespace proofdeck
