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

    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        const auto *list = qobject_cast<const QListView *>(option.widget);
        const int width = textArea(cardIn(list->viewport()->rect())).width();
        const Commit &commit = m_model.commit(index.row());
        const int bodyHeight = heightOf(bodyOf(commit), textFont(), width);
        return {200,
                heightOf(subjectOf(commit), subjectFont(), width) + option.fontMetrics.height() + 32
                    + (bodyHeight > 0 ? bodyHeight + 8 : 0)};
    }

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        const Theme &theme = Theme::current();
        const Commit &commit = m_model.commit(index.row());
        const QRect card = cardIn(option.rect);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(option.state & QStyle::State_Selected ? theme.link : theme.border);
        painter->setBrush(theme.surface);
        painter->drawRoundedRect(QRectF(card).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8);
        paintAvatar(*painter, {card.left() + 12, card.top() + 14, 28, 28}, commit.author, m_images);

        painter->setFont(codeFont());
        painter->setPen(theme.muted);
        painter->drawText(card.adjusted(0, 10, -14, 0), Qt::AlignRight | Qt::AlignTop, shortCommit(commit.id));
        QRect text = textArea(card);
        const auto draw = [&](const QString &words, const QFont &font, const QColor &color, int gap) {
            painter->setFont(font);
            painter->setPen(color);
            painter->drawText(text, wrapped, words);
            text.setTop(text.top() + heightOf(words, font, text.width()) + gap);
        };
        draw(subjectOf(commit), subjectFont(), theme.text, 4);
        draw(commit.author.login + u", "_s + relativeTime(commit.created), textFont(), theme.muted, 8);
        draw(bodyOf(commit), textFont(), theme.text, 0);
        painter->restore();
    }

private:
    static constexpr int wrapped = Qt::AlignTop | Qt::TextWordWrap | Qt::TextExpandTabs;

    static QRect cardIn(const QRect &row)
    {
        const int side = std::max(16, (row.width() - 860) / 2);
        return row.adjusted(side, 8, -side, 0);
    }

    static QRect textArea(const QRect &card) { return card.adjusted(52, 10, -110, -6); }
    static QFont subjectFont() { return textFont(1, QFont::DemiBold); }
    static QString subjectOf(const Commit &commit) { return commit.subject().left(2000); }

    /// Wrapping takes too long for a message that is a pasted log.
    static QString bodyOf(const Commit &commit)
    {
        constexpr qsizetype longest = 20'000;
        const QString body = commit.message.section(u'\n', 1).trimmed();
        return body.size() > longest ? body.left(longest) + u'\n' + Tr::tr("The rest is too long to show here.") : body;
    }

    static int heightOf(const QString &text, const QFont &font, int width)
    {
        return text.isEmpty() ? 0 : QFontMetrics(font).boundingRect({0, 0, width, 0}, wrapped, text).height();
    }

    const CommitModel &m_model;
    ImageCache &m_images;
};

} // namespace

CommitList::CommitList(CommitModel &model, ImageCache &images)
{
    setAccessibleName(tr("Commits"));
    setModel(&model);
    setItemDelegate(new CommitDelegate(model, images, this));
    setResizeMode(Adjust);
    setWordWrap(true);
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
