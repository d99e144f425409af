#include "views/review/descriptioncard.h"

#include "views/markdown/markdownview.h"
#include "views/widgets/widgets.h"

#include <QEvent>

namespace proofdeck {

namespace {

constexpr int descriptionMargin = 14;
constexpr int widestDescription = 860;
constexpr int linesOfStart = 9;

int descriptionWidth(int cardWidth)
{
    return std::min(widestDescription, cardWidth - 2 * descriptionMargin);
}

} // namespace

DescriptionCard::DescriptionCard(MarkdownResources &resources, const QString &author, const QString &description)
    : m_more(pushButton(tr("Read all of it"), "link"))
    , m_text(new MarkdownView(resources))
{
    setLook(this, "card");
    setAccessibleName(tr("Description"));
    QLabel *title = plainLabel(tr("%1 describes this change").arg(author), "muted");
    QToolButton *hide = iconButton(u"cross"_s, tr("Hide the description. The conversation still has it."));
    QHBoxLayout *header = row(m_header, {descriptionMargin, 4, 6, 0}, 4);
    header->addWidget(title, 1);
    header->addWidget(m_more);
    header->addWidget(hide);
    m_text->setParent(this);
    m_text->showMarkdown(description);

    connect(hide, &QToolButton::clicked, this, &DescriptionCard::dismissed);
    connect(m_more, &QPushButton::clicked, this, [this] {
        m_isWhole = true;
        updateGeometry();
    });
}

int DescriptionCard::heightForWidth(int width) const
{
    return m_more->sizeHint().height() + 4 + textHeight(width) + 8;
}

void DescriptionCard::resizeEvent(QResizeEvent * /*event*/)
{
    placeParts();
}

/// The text has another height, since a picture has come or a part was unfolded.
bool DescriptionCard::event(QEvent *event)
{
    if (event->type() == QEvent::LayoutRequest) {
        placeParts();
        updateGeometry();
    }
    return QFrame::event(event);
}

int DescriptionCard::textHeight(int width) const
{
    const int whole = m_text->heightForWidth(descriptionWidth(width));
    const int start = linesOfStart * m_text->fontMetrics().height() * 6 / 5;
    return m_isWhole || whole < start * 5 / 4 ? whole : start;
}

void DescriptionCard::placeParts()
{
    m_header->setGeometry(0, 0, width(), m_more->sizeHint().height() + 4);
    m_text->setGeometry(descriptionMargin, m_header->height(), descriptionWidth(width()), textHeight(width()));
    m_more->setVisible(m_text->height() < m_text->heightForWidth(m_text->width()));
}

} // namespace proofdeck
