#include "views/shell/inboxlist.h"

#include "views/widgets/icons.h"
#include "views/widgets/relativetime.h"
#include "views/widgets/statechips.h"
#include "views/widgets/visibletext.h"
#include "views/widgets/widgets.h"

#include <QKeyEvent>
#include <QPainter>
#include <QPushButton>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace proofdeck {

namespace {

class InboxDelegate : public QStyledItemDelegate
{
public:
    InboxDelegate(const InboxModel &model, QListView *list) : QStyledItemDelegate(list), m_model(model), m_list(*list)
    {
    }

    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        const int line = option.fontMetrics.height();
        return {200, m_model.entry(index.row()) ? 2 * line + 28 : line + (index.row() == 0 ? 12 : 26)};
    }

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        const Theme &theme = Theme::current();
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        if (const InboxEntry *entry = m_model.entry(index.row())) {
            const QRect card = option.rect.adjusted(0, 0, 0, -4);
            painter->setPen(option.state & QStyle::State_Selected ? theme.link : theme.divider);
            painter->setBrush(option.state & QStyle::State_MouseOver ? theme.raised : theme.surface);
            painter->drawRoundedRect(QRectF(card).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8);
            const int button = buttonWidth(index);
            paintEntry(*painter, card.adjusted(12, 8, -14 - (button > 0 ? button + 12 : 0), -8), *entry,
                       index.data().toString());
        } else {
            painter->setFont(textFont(0.95, QFont::DemiBold));
            painter->setPen(theme.muted);
            painter->drawText(option.rect.adjusted(2, 0, 0, -7), Qt::AlignBottom, index.data().toString());
        }
        painter->restore();
    }

    /// Places the button that a row may have.
    void updateEditorGeometry(QWidget *button, const QStyleOptionViewItem &option, const QModelIndex &) const override
    {
        button->setGeometry(QStyle::alignedRect(Qt::LeftToRight, Qt::AlignRight | Qt::AlignVCenter, button->sizeHint(),
                                                option.rect.adjusted(0, 0, -14, -4)));
    }

private:
    [[nodiscard]] int buttonWidth(const QModelIndex &index) const
    {
        const QWidget *button = m_list.indexWidget(index);
        return button ? button->width() : 0;
    }

    static void paintEntry(QPainter &painter, QRect area, const InboxEntry &entry, const QString &title)
    {
        const Theme &theme = Theme::current();
        const Topic &topic = entry.listed.topic;
        const Chip state = stateChip(topic);
        const bool isCheckout = entry.section == InboxEntry::Section::Checkouts;
        const bool isRecent = isCheckout || entry.section == InboxEntry::Section::Recent;
        const QString iconName = isCheckout ? u"folder"_s
            : !entry.file.isEmpty()         ? u"file"_s
            : isRecent                      ? u"clock"_s
            : entry.listed.isPull           ? u"pull"_s
                                            : u"issue"_s;
        paintIcon(painter, {area.left(), area.top(), 18, area.height() / 2}, iconName,
                  isRecent ? theme.faint : theme.*state.color);
        area.setLeft(area.left() + 28);

        const auto fromRight = [&](QRect &room, const Chip &chip) {
            const QSize size = chipSize(chip);
            if (size.width() > room.width() / 2)
                return;
            paintChip(painter, {QPoint(room.right() - size.width(), room.center().y() - size.height() / 2), size},
                      chip);
            room.setRight(room.right() - size.width() - 8);
        };
        QRect upper(area.topLeft(), QSize(area.width(), area.height() / 2));
        QRect lower = upper.translated(0, upper.height() + 1);
        for (qsizetype at = topic.labels.size() - 1; at >= 0; --at)
            fromRight(upper, Chip::of(topic.labels[at]));
        if (topic.pull && topic.pull->hasConflicts.value_or(false))
            fromRight(upper, conflictsChip());
        if (topic.pull && topic.pull->isDraft)
            fromRight(upper, {state.text, {}, state.color, state.background});
        if (!entry.checks.isEmpty()) {
            const auto [worst, summary] = summariseChecks(entry.checks);
            fromRight(lower, {summary, checkChip(worst).icon, checkChip(worst).color});
        }
        if (!entry.note.isEmpty() && !entry.isInOutbox()) {
            lower.setRight(lower.right() - (entry.checks.isEmpty() ? 0 : 8));
            fromRight(
                lower,
                {entry.note, entry.section == InboxEntry::Section::Drafts ? u"pencil"_s : u"commit"_s, &Theme::link});
        }
        QStringList facts{entry.file.isEmpty() ? topic.ref.label() : QUrl(entry.file).path(), topic.author.login,
                          entry.listed.updated.isValid() ? relativeTime(entry.listed.updated) : QString(),
                          entry.sizeText(),
                          entry.stackedOn > 0 ? InboxList::tr("stacked on #%1").arg(entry.stackedOn) : QString()};
        facts.removeAll(QString());
        const auto draw = [&](const QRect &room, const QString &text, const QFont &font, const QColor &color) {
            painter.setFont(font);
            painter.setPen(color);
            painter.drawText(room, Qt::AlignVCenter | Qt::TextSingleLine,
                             painter.fontMetrics().elidedText(VisibleText(text).text(), Qt::ElideRight, room.width()));
        };
        draw(upper, title, textFont(1, QFont::DemiBold), theme.text);
        if (entry.isInOutbox())
            draw(lower, topic.ref.label() + u"  ·  "_s + entry.note, textFont(0.95),
                 entry.section == InboxEntry::Section::HeldBack ? theme.warning : theme.muted);
        else
            draw(lower, facts.join(u"  ·  "_s), textFont(0.95), theme.muted);
    }

    const InboxModel &m_model;
    const QListView &m_list;
};

} // namespace

InboxList::InboxList()
{
    setAccessibleName(tr("Inbox"));
    setModel(&m_model);
    setItemDelegate(new InboxDelegate(m_model, this));
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    verticalScrollBar()->setSingleStep(fontMetrics().height());
    viewport()->setAttribute(Qt::WA_Hover);
    connect(this, &QListView::clicked, this, [this](const QModelIndex &index) {
        if (const InboxEntry *entry = m_model.entry(index.row()))
            emit chosen(entry->target());
    });
}

void InboxList::showEntries(const QList<InboxEntry> &entries, const QString &filter)
{
    // A reader who has not left the top wants whatever comes to be first.
    const auto before = currentIndex().row() > 1 ? std::optional(*currentEntry()) : std::nullopt;
    const int scrolled = verticalScrollBar()->value();
    m_model.setEntries(entries, filter);
    for (int row = 0; row < m_model.rowCount(); ++row) {
        if (const InboxEntry *entry = m_model.entry(row); entry && entry->isInOutbox())
            addCancelButton(row);
    }

    int current = 1;
    for (int row = 0; before && row < m_model.rowCount(); ++row) {
        if (const InboxEntry *entry = m_model.entry(row);
            entry && entry->section == before->section && entry->target() == before->target())
            current = row;
    }
    setCurrentIndex(m_model.index(current));
    doItemsLayout();
    verticalScrollBar()->setValue(scrolled);
}

void InboxList::step(int entries)
{
    const int direction = entries > 0 ? 1 : -1;
    for (int row = currentIndex().row() + direction; entries != 0 && row >= 0 && row < m_model.rowCount();
         row += direction) {
        if (m_model.entry(row)) {
            setCurrentIndex(m_model.index(row));
            entries -= direction;
        }
    }
    if (currentIndex().row() == 1)
        scrollToTop();
}

void InboxList::addCancelButton(int row)
{
    const InboxEntry entry = *m_model.entry(row);
    QPushButton *button =
        pushButton(entry.section == InboxEntry::Section::HeldBack ? tr("Keep as draft") : tr("Do not send"));
    button->setFocusPolicy(Qt::NoFocus);
    connect(button, &QPushButton::clicked, this, [this, entry] { emit cancelRequested(entry); });
    setIndexWidget(m_model.index(row), button);
}

void InboxList::keyPressEvent(QKeyEvent *event)
{
    if (event->key() == Qt::Key_J || event->key() == Qt::Key_K)
        step(event->key() == Qt::Key_J ? 1 : -1);
    else if ((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) && currentEntry())
        emit chosen(currentEntry()->target());
    else
        QListView::keyPressEvent(event);
}

} // namespace proofdeck
