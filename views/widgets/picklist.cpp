#include "views/widgets/picklist.h"

#include "models/domain/fuzzy.h"
#include "views/widgets/icons.h"
#include "views/widgets/visibletext.h"

#include <QKeyEvent>
#include <QPainter>
#include <QStyledItemDelegate>

namespace proofdeck {

namespace {

constexpr int shownDetailRole = Qt::UserRole + 1;

std::optional<int> pickScore(const QString &typed, const PickItem &item)
{
    const QString key = item.key.isEmpty() ? item.title + u' ' + item.detail : item.key;
    if (!item.isProse)
        return fuzzyScore(typed, key);
    if (!findWords(typed, key))
        return std::nullopt;
    return key.contains(typed.simplified(), Qt::CaseInsensitive) ? 1 : 0;
}

QString shownDetail(const QString &typed, const PickItem &item)
{
    constexpr qsizetype lead = 30;
    constexpr qsizetype longest = 200;
    if (!item.isProse)
        return item.detail;
    const qsizetype match = findWords(typed, item.detail).value_or(0);
    if (match <= lead)
        return item.detail.left(longest);
    const qsizetype wordStart = item.detail.indexOf(u' ', match - lead) + 1;
    return u'…' + item.detail.mid(wordStart > 0 ? std::min(wordStart, match) : match, longest);
}

} // namespace

class PickList::Delegate : public QStyledItemDelegate
{
public:
    explicit Delegate(PickList &list) : QStyledItemDelegate(&list), m_list(list) {}

    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex & /*index*/) const override
    {
        return {100, option.fontMetrics.height() + 12};
    }

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        const Theme &theme = Theme::current();
        const PickItem item = m_list.m_items.value(index.data(Qt::UserRole).toInt());
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        if (option.state & (QStyle::State_Selected | QStyle::State_MouseOver)) {
            painter->setPen(Qt::NoPen);
            painter->setBrush(option.state & QStyle::State_Selected ? theme.accentSoft : theme.hover);
            painter->drawRoundedRect(option.rect, 5, 5);
        }
        QRect area = option.rect.adjusted(8, 0, -8, 0);
        if (!item.icon.isEmpty()) {
            paintIcon(*painter, {area.left(), area.top(), 16, area.height()}, item.icon, theme.*item.color, 14);
            area.setLeft(area.left() + 24);
        }
        const QString detail = index.data(shownDetailRole).toString();
        for (const auto &[text, color] : {std::pair(item.title, theme.text), std::pair(detail, theme.muted)}) {
            const QString shown = option.fontMetrics.elidedText(VisibleText(text).text(), Qt::ElideRight, area.width());
            painter->setPen(color);
            painter->drawText(area, Qt::AlignVCenter | Qt::TextSingleLine, shown);
            area.setLeft(area.left() + option.fontMetrics.horizontalAdvance(shown) + 10);
        }
        painter->restore();
    }

private:
    const PickList &m_list;
};

PickList::PickList(int mostRowsShown) : m_mostRowsShown(mostRowsShown)
{
    setModel(&m_matches);
    setItemDelegate(new Delegate(*this));
    setUniformItemSizes(true);
    setFocusPolicy(Qt::NoFocus);
    setEditTriggers(NoEditTriggers);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    viewport()->setAttribute(Qt::WA_Hover);
    connect(this, &QListView::clicked, this, &PickList::pickCurrent);
}

void PickList::filter(const QString &typed)
{
    constexpr size_t mostMatches = 300;
    // About one letter that starts a word.
    constexpr int preference = 500;
    std::vector<std::pair<int, int>> ranked;
    for (int at = 0; at < m_items.size(); ++at) {
        if (const auto score = pickScore(typed, m_items.at(at)))
            ranked.emplace_back(-*score - (m_items.at(at).isPreferred ? preference : 0), at);
    }
    std::ranges::sort(ranked);
    ranked.resize(std::min(ranked.size(), mostMatches));
    QList<QStandardItem *> rows;
    for (const auto &[score, at] : ranked) {
        const QString detail = shownDetail(typed, m_items.at(at));
        rows.append(new QStandardItem(m_items.at(at).title + u' ' + detail));
        rows.last()->setData(detail, shownDetailRole);
        rows.last()->setData(at, Qt::UserRole);
    }
    m_matches.clear();
    m_matches.appendColumn(rows);
    setFixedHeight(std::min(m_matches.rowCount(), m_mostRowsShown) * std::max(0, sizeHintForRow(0)));
    const auto current = std::ranges::find_if(
        ranked, [&](const auto &match) { return typed.isEmpty() && m_items.at(match.second).isCurrent; });
    setCurrentIndex(m_matches.index(current == ranked.end() ? 0 : static_cast<int>(current - ranked.begin()), 0));
}

bool PickList::handleKey(const QKeyEvent &event)
{
    const QHash<int, int> steps{
        {Qt::Key_Down, 1}, {Qt::Key_Up, -1}, {Qt::Key_PageDown, m_mostRowsShown}, {Qt::Key_PageUp, -m_mostRowsShown}};
    if (steps.contains(event.key()))
        setCurrentIndex(m_matches.index(
            std::max(0, std::min(currentIndex().row() + steps[event.key()], m_matches.rowCount() - 1)), 0));
    else if (event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter)
        pickCurrent();
    else
        return false;
    return true;
}

void PickList::pickCurrent()
{
    if (currentIndex().isValid())
        emit picked(currentIndex().data(Qt::UserRole).toInt());
}

} // namespace proofdeck
