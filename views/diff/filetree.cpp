#include "views/diff/filetree.h"

#include "views/diff/diffpainter.h"
#include "views/widgets/icons.h"
#include "views/widgets/widgets.h"

#include <QHelpEvent>
#include <QRegularExpression>
#include <QScopedValueRollback>
#include <QStyledItemDelegate>
#include <QToolTip>

namespace proofdeck {

namespace {

int fileOf(const QModelIndex &index)
{
    return index.isValid() ? index.data(FileTreeModel::FileIndexRole).toInt() : -1;
}

/// Draws the whole row, indent included, so that the highlight is one shape.
class FileDelegate : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex & /*index*/) const override
    {
        return {80, option.fontMetrics.height() + 10};
    }

    bool helpEvent(QHelpEvent *event, QAbstractItemView *view, const QStyleOptionViewItem & /*option*/,
                   const QModelIndex &index) override
    {
        QToolTip::showText(event->globalPos(), toolTipText(index.data(FileTreeModel::PathRole).toString()), view);
        return true;
    }

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        const Theme &theme = Theme::current();
        QRect area = option.rect.adjusted(6, 1, -2, -1);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        if (option.state & (QStyle::State_Selected | QStyle::State_MouseOver)) {
            painter->setPen(option.state & QStyle::State_HasFocus ? QPen(theme.link) : QPen(Qt::NoPen));
            painter->setBrush(option.state & QStyle::State_Selected ? theme.accentSoft : theme.hover);
            painter->drawRoundedRect(QRectF(area).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5);
        }
        area.adjust(4, 0, -6, 0);
        for (QModelIndex above = index.parent(); above.isValid(); above = above.parent())
            area.setLeft(area.left() + 12);

        const bool isFile = fileOf(index) >= 0;
        const bool isOpen = qobject_cast<const QTreeView *>(option.widget)->isExpanded(index);
        const bool isViewed = index.data(FileTreeModel::ViewedRole).toBool();
        const auto [iconName, color] = isViewed ? std::pair(u"check"_s, &Theme::faint)
            : isFile ? statusIcon(static_cast<FileStatus>(index.data(FileTreeModel::StatusRole).toInt()))
                     : std::pair(isOpen ? u"chevron-down"_s : u"chevron-right"_s, &Theme::faint);
        paintIcon(*painter, {area.left(), area.top(), 16, area.height()}, iconName, theme.*color, 14);
        area.setLeft(area.left() + 21);
        if (isFile)
            area = paintBadges(*painter, area, index);
        painter->setFont(option.font);
        painter->setPen(isViewed ? theme.faint : isFile ? theme.text : theme.muted);
        const QString name =
            option.fontMetrics.elidedText(VisibleText(index.data().toString()).text(), Qt::ElideMiddle, area.width());
        painter->drawText(area, Qt::AlignVCenter | Qt::TextSingleLine, name);
        // In a list without folders, each file names its own.
        area.adjust(option.fontMetrics.horizontalAdvance(name) + 7, 0, -4, 0);
        if (isFile && !index.parent().isValid() && area.width() > 24) {
            const QString folder = index.data(FileTreeModel::PathRole).toString().section(u'/', 0, -2);
            painter->setFont(textFont(0.9));
            painter->setPen(theme.faint);
            painter->drawText(
                area, Qt::AlignVCenter | Qt::TextSingleLine,
                painter->fontMetrics().elidedText(VisibleText(folder).text(), Qt::ElideLeft, area.width()));
        }
        painter->restore();
    }

private:
    static QRect paintBadges(QPainter &painter, QRect area, const QModelIndex &index)
    {
        const Theme &theme = Theme::current();
        const auto count = [&](int role) { return index.data(role).toInt(); };
        painter.setFont(textFont(0.85));
        area = paintCounts(painter, area, count(FileTreeModel::AdditionsRole), count(FileTreeModel::DeletionsRole));
        const auto badge = [&](int number, const QString &iconName, const QColor &color) {
            if (number == 0)
                return;
            area.setRight(area.right() - 3);
            painter.setPen(color);
            painter.drawText(area, Qt::AlignRight | Qt::AlignVCenter, QString::number(number));
            area.setRight(area.right() - painter.fontMetrics().horizontalAdvance(QString::number(number)) - 15);
            paintIcon(painter, {area.right(), area.top(), 14, area.height()}, iconName, color, 12);
            area.setRight(area.right() - 3);
        };
        const int open = count(FileTreeModel::OpenThreadsRole);
        badge(open + count(FileTreeModel::ResolvedThreadsRole), u"comment"_s, open > 0 ? theme.text : theme.faint);
        badge(count(FileTreeModel::DraftsRole), u"pencil"_s, theme.link);
        badge(count(FileTreeModel::QuestionsRole), u"lock"_s, theme.merged);
        badge(count(FileTreeModel::FindingsRole), u"warning"_s, theme.danger);
        return area;
    }
};

class FileTreeView : public QTreeView
{
public:
    /// Only an opaque viewport scrolls by moving its pixels, and this one scrolls along with the diff.
    FileTreeView() { viewport()->setAttribute(Qt::WA_OpaquePaintEvent); }

protected:
    void paintEvent(QPaintEvent *event) override
    {
        QPainter(viewport()).fillRect(event->rect(), Theme::current().surface);
        QTreeView::paintEvent(event);
    }

    /// QTreeView tells screen readers that its current item has the focus, even when the focus is in the diff.
    void currentChanged(const QModelIndex &current, const QModelIndex &previous) override
    {
        if (hasFocus())
            QTreeView::currentChanged(current, previous);
        else
            QAbstractItemView::currentChanged(current, previous); // NOLINT(bugprone-parent-virtual-call)
    }
};

} // namespace

FileTree::FileTree(FileTreeModel &model)
    : m_model(model)
    , m_tree(new FileTreeView)
    , m_noMatch(plainLabel(tr("No file matches."), "muted"))
{
    setLook(this, "sidebar");
    m_filtered.setSourceModel(&model);
    m_filtered.setFilterRole(FileTreeModel::PathRole);
    m_filtered.setRecursiveFilteringEnabled(true);

    makeSearchField(m_filter, tr("Filter files"));
    m_filter->installEventFilter(this);
    m_tree->setAccessibleName(tr("Changed files"));
    m_tree->setModel(&m_filtered);
    m_tree->setItemDelegate(new FileDelegate(m_tree));
    m_tree->setHeaderHidden(true);
    m_tree->setIndentation(0);
    m_tree->setUniformRowHeights(true);
    m_tree->setExpandsOnDoubleClick(false);
    m_tree->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_tree->viewport()->setAttribute(Qt::WA_Hover);
    m_tree->installEventFilter(this);
    m_tree->expandAll();
    m_noMatch->setContentsMargins(12, 6, 12, 6);
    m_noMatch->hide();

    QVBoxLayout *layout = column(this, {2, 0, 4, 0});
    QHBoxLayout *top = row(nullptr, {6, 10, 2, 6});
    top->addWidget(m_filter);
    layout->addLayout(top);
    layout->addWidget(m_noMatch);
    layout->addWidget(m_tree);

    connect(m_filter, &QLineEdit::textChanged, this, &FileTree::applyFilter);
    connect(&m_filtered, &QAbstractItemModel::modelReset, m_tree, &QTreeView::expandAll);
    connect(m_tree->selectionModel(), &QItemSelectionModel::currentChanged, this, [this](const QModelIndex &index) {
        if (!m_isMarking)
            choose(index, false);
    });
    connect(m_tree, &QTreeView::clicked, this, [this](const QModelIndex &index) {
        m_tree->setExpanded(index, !m_tree->isExpanded(index));
        choose(index, true);
    });
}

void FileTree::markFile(int file)
{
    // While the reader steps through the list, the diff follows it and not the other way round.
    if (isAncestorOf(window()->focusWidget()) || fileOf(m_tree->currentIndex()) == file)
        return;
    const QScopedValueRollback marking(m_isMarking, true);
    m_tree->setCurrentIndex(m_filtered.mapFromSource(m_model.indexOfFile(file)));
}

void FileTree::addBar(QWidget *bar)
{
    static_cast<QBoxLayout *>(layout())->insertWidget(layout()->indexOf(m_noMatch), bar);
}

void FileTree::focusFilter()
{
    m_filter->setFocus();
    m_filter->selectAll();
}

bool FileTree::eventFilter(QObject *watched, QEvent *event)
{
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent *>(event)->key() : 0;
    if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        choose(m_tree->currentIndex(), true);
    } else if (key == Qt::Key_Escape) {
        m_filter->clear();
        emit dismissed();
    } else if (watched == m_filter && (key == Qt::Key_Down || key == Qt::Key_Up)) {
        stepFile(key == Qt::Key_Down ? 1 : -1);
    } else {
        return false;
    }
    return true;
}

void FileTree::applyFilter(const QString &text)
{
    QStringList words = text.split(u' ', Qt::SkipEmptyParts);
    for (QString &word : words)
        word = u"(?=.*%1)"_s.arg(QRegularExpression::escape(word));
    const QScopedValueRollback marking(m_isMarking, true);
    m_filtered.setFilterRegularExpression(
        QRegularExpression(u'^' + words.join(QString()), QRegularExpression::CaseInsensitiveOption));
    m_tree->expandAll();
    m_noMatch->setVisible(m_filtered.rowCount() == 0 && !words.isEmpty());
    m_tree->setCurrentIndex({});
    if (!words.isEmpty())
        stepFile(1);
}

void FileTree::stepFile(int direction)
{
    const auto step = [&](const QModelIndex &from) {
        return direction > 0 ? m_tree->indexBelow(from) : m_tree->indexAbove(from);
    };
    QModelIndex next = m_tree->currentIndex().isValid() ? step(m_tree->currentIndex()) : m_filtered.index(0, 0);
    while (next.isValid() && fileOf(next) < 0)
        next = step(next);
    if (next.isValid())
        m_tree->setCurrentIndex(next);
}

void FileTree::choose(const QModelIndex &index, bool isFinal)
{
    if (const int file = fileOf(index); file >= 0)
        emit fileChosen(file, isFinal);
}

} // namespace proofdeck
