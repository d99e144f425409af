#include "views/review/commitlist.h"

#include "views/widgets/avatar.h"
#include "views/widgets/relativetime.h"
#include "views/widgets/theme.h"

#include <QPainter>
#include <QStyledItemDelegate>

namespace proofdeck {

namespace {

class CommitDelegate : public QStyledItemDelegate
{
public:
    CommitDelegate(const CommitModel &model, ImageCache &images, QObject *parent)
        : QStyledItemDelegate(parent)
        , m_model(model)
        , m_images(images)
    {
    }

    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex & /*index*/) const override
    {
        return {200, 2 * option.fontMetrics.height() + 32};
    }

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        const Theme &theme = Theme::current();
        const Commit &commit = m_model.commit(index.row());
        const int side = std::max(16, (option.rect.width() - 860) / 2);
        const QRect card = option.rect.adjusted(side, 8, -side, 0);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(option.state & QStyle::State_Selected ? theme.link : theme.border);
        painter->setBrush(theme.surface);
        painter->drawRoundedRect(QRectF(card).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8);
        paintAvatar(*painter, {card.left() + 12, card.center().y() - 13, 28, 28}, commit.author, m_images);

        QRect text = card.adjusted(52, 10, -14, -10);
        painter->setFont(codeFont());
        painter->setPen(theme.muted);
        painter->drawText(text, Qt::AlignRight | Qt::AlignVCenter, shortCommit(commit.id));
        text.setRight(text.right() - painter->fontMetrics().horizontalAdvance(shortCommit(commit.id)) - 16);
        painter->setFont(textFont());
        painter->drawText(text, Qt::AlignBottom | Qt::TextSingleLine,
                          commit.author.login + u", "_s + relativeTime(commit.created));
        painter->setFont(textFont(1, QFont::DemiBold));
        painter->setPen(theme.text);
        painter->drawText(text, Qt::AlignTop | Qt::TextSingleLine,
                          painter->fontMetrics().elidedText(index.data().toString(), Qt::ElideRight, text.width()));
        painter->restore();
    }

private:
    const CommitModel &m_model;
    ImageCache &m_images;
};

} // namespace

CommitList::CommitList(CommitModel &model, ImageCache &images)
{
    setAccessibleName(tr("Commits"));
    setModel(&model);
    setItemDelegate(new CommitDelegate(model, images, this));
    setUniformItemSizes(true);
    setVerticalScrollMode(ScrollPerPixel);
    setViewportMargins(0, 12, 0, 0);
    connect(&images, &ImageCache::changed, viewport(), qOverload<>(&QWidget::update));
    connect(this, &QListView::clicked, this, &QListView::activated);
    viewport()->setCursor(Qt::PointingHandCursor);
}

void CommitList::paintEvent(QPaintEvent *event)
{
    QListView::paintEvent(event);
    if (model()->rowCount() == 0) {
        QPainter painter(viewport());
        painter.setPen(Theme::current().muted);
        painter.drawText(viewport()->rect(), Qt::AlignCenter, tr("No commits to show."));
    }
}

} // namespace proofdeck
