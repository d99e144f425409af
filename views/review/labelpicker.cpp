#include "views/review/labelpicker.h"

#include "views/discussion/composer.h"
#include "views/widgets/chiprow.h"
#include "views/widgets/icons.h"

#include <QKeyEvent>
#include <QPainter>
#include <QStyledItemDelegate>

namespace proofdeck {

namespace {

class LabelDelegate : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex & /*index*/) const override
    {
        return {200, option.fontMetrics.height() + 16};
    }

    /// The picker toggles on a click anywhere in the row.
    bool editorEvent(QEvent * /*event*/, QAbstractItemModel * /*model*/, const QStyleOptionViewItem & /*option*/,
                     const QModelIndex & /*index*/) override
    {
        return false;
    }

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        const Theme &theme = Theme::current();
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        if (option.state & (QStyle::State_Selected | QStyle::State_MouseOver)) {
            painter->setPen(Qt::NoPen);
            painter->setBrush(option.state & QStyle::State_Selected ? theme.accentSoft : theme.hover);
            painter->drawRoundedRect(option.rect.adjusted(0, 1, 0, -1), 6, 6);
        }
        const bool isChecked = index.data(Qt::CheckStateRole).toInt() == Qt::Checked;
        QRect area = option.rect.adjusted(8, 0, -8, 0);
        paintIcon(*painter, {area.left(), area.top(), 18, area.height()}, isChecked ? u"task-done"_s : u"task-open"_s,
                  isChecked ? theme.link : theme.faint, 18);
        area.setLeft(area.left() + 28);

        const auto place = [&](const Chip &chip, bool atRight) {
            QRect rect({}, chipSize(chip).boundedTo(area.size()));
            rect.moveCenter(area.center());
            if (atRight)
                rect.moveRight(area.right());
            else
                rect.moveLeft(area.left());
            paintChip(*painter, rect, chip);
            area.adjust(atRight ? 0 : rect.width() + 10, 0, atRight ? -rect.width() - 6 : 0, 0);
        };
        if (index.data(LabelModel::AutomationRole).toBool())
            place({Tr::tr("automation"), u"agent"_s, &Theme::merged, &Theme::mergedSoft}, true);
        if (index.data(LabelModel::OrgRole).toBool())
            place({Tr::tr("organisation"), {}, &Theme::muted, &Theme::hover}, true);
        place(Chip::of({.name = index.data().toString(), .color = index.data(LabelModel::ColorRole).toString()}),
              false);
        area.setLeft(std::max(area.left(), option.rect.left() + 170));
        painter->setFont(option.font);
        painter->setPen(theme.muted);
        painter->drawText(area, Qt::AlignVCenter | Qt::TextSingleLine,
                          option.fontMetrics.elidedText(index.data(LabelModel::DescriptionRole).toString().simplified(),
                                                        Qt::ElideRight, area.width()));
        painter->restore();
    }
};

} // namespace

LabelPicker::LabelPicker(QWidget *parent) : QDialog(parent), m_apply(pushButton(tr("Apply"), "primary"))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Labels"));
    m_filtered.setSourceModel(&m_model);
    m_filtered.setFilterRole(LabelModel::SearchRole);
    m_filtered.setFilterCaseSensitivity(Qt::CaseInsensitive);
    makeSearchField(m_search, tr("Search labels"));
    m_search->installEventFilter(this);
    m_list->setAccessibleName(tr("Labels"));
    m_list->setModel(&m_filtered);
    m_list->setItemDelegate(new LabelDelegate(m_list));
    m_list->setFocusPolicy(Qt::NoFocus);
    m_list->setUniformItemSizes(true);
    m_list->viewport()->setAttribute(Qt::WA_Hover);

    QPushButton *automation = pushButton(tr("How automation is set up…"), "link");
    QPushButton *cancel = pushButton(tr("Cancel"));
    QHBoxLayout *buttons = row(nullptr, {}, 8);
    buttons->addWidget(automation);
    buttons->addStretch();
    buttons->addWidget(cancel);
    buttons->addWidget(m_apply);
    QVBoxLayout *layout = column(this, {16, 16, 16, 14}, 10);
    layout->addWidget(m_search);
    layout->addWidget(m_banner);
    layout->addWidget(m_list, 1);
    layout->addWidget(m_note);
    layout->addLayout(buttons);
    resize(QSize(640, 560).boundedTo(parent->window()->size()));

    connect(m_search, &QLineEdit::textChanged, this, [this](const QString &text) {
        m_filtered.setFilterFixedString(text.trimmed());
        const QModelIndex first = m_filtered.index(0, 0);
        m_list->setCurrentIndex(
            m_filtered.match(first, Qt::DisplayRole, text.trimmed(), 1, Qt::MatchContains).value(0, first));
        showChange();
    });
    connect(m_list, &QListView::pressed, this, &LabelPicker::toggle);
    connect(automation, &QPushButton::clicked, this, &LabelPicker::automationRequested);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(m_apply, &QPushButton::clicked, this, &LabelPicker::applyRequested);
    showChange();
}

void LabelPicker::setState(const LabelState &state)
{
    m_model.setState(state);
    m_list->setCurrentIndex(m_filtered.index(0, 0));
    if (state.config.source == RepoConfig::Source::Fallback)
        m_banner->showMessage(Banner::Tone::Warning, state.config.origin());
    setBusy(false);
}

void LabelPicker::setBusy(bool busy)
{
    m_isBusy = busy;
    showChange();
}

bool LabelPicker::eventFilter(QObject * /*watched*/, QEvent *event)
{
    if (event->type() != QEvent::KeyPress)
        return false;
    const auto &press = *static_cast<QKeyEvent *>(event);
    if (isSendKey(press))
        m_apply->click();
    else if (press.key() == Qt::Key_Return || press.key() == Qt::Key_Enter)
        toggle(m_list->currentIndex());
    else if (press.key() == Qt::Key_Down || press.key() == Qt::Key_Up)
        QCoreApplication::sendEvent(m_list, event);
    else
        return false;
    return true;
}

void LabelPicker::toggle(const QModelIndex &index)
{
    if (m_isBusy)
        return;
    m_filtered.setData(index, index.data(Qt::CheckStateRole).toInt() == Qt::Checked ? Qt::Unchecked : Qt::Checked,
                       Qt::CheckStateRole);
    m_search->selectAll();
    showChange();
}

void LabelPicker::showChange()
{
    const LabelChange change = m_model.change();
    m_apply->setEnabled(!m_isBusy && !(change.added + change.removed).isEmpty());
    const QStringList automation = automationEffects(m_model.state(), change);
    QStringList sentences = automation.isEmpty() ? exclusionEffects(change) : automation;
    // The search may hide their rows.
    QStringList removed;
    for (const Label &label : change.removed) {
        if (!isAutomationLabel(m_model.state().config, label.name))
            removed.append(label.name);
    }
    if (!removed.isEmpty())
        sentences.append(tr("Removes %1.").arg(removed.join(", "_L1)));
    const QString effects = sentences.join(u'\n');
    setLook(m_note, automation.isEmpty() ? "muted" : "agent");
    if (m_isBusy)
        m_note->setText(m_banner->isHidden() ? tr("Asking the server…") : QString());
    else if (m_filtered.rowCount() == 0)
        m_note->setText(m_model.rowCount() == 0 ? tr("This repository has no labels.") : tr("No label matches."));
    else
        m_note->setText(effects.isEmpty() ? tr("Return checks a label, and Ctrl+Return applies.") : effects);
}

} // namespace proofdeck
