#include "views/discussion/commentview.h"

#include "models/domain/agentmark.h"
#include "views/markdown/markdownview.h"
#include "views/widgets/avatar.h"
#include "views/widgets/chiprow.h"
#include "views/widgets/question.h"
#include "views/widgets/relativetime.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>

namespace proofdeck {

CommentView::CommentView(CardContext &context)
    : m_context(context)
    , m_avatar(new Avatar(context.markdown().images(), 22))
    , m_chips(new ChipRow)
    , m_menuButton(iconButton(u"more"_s, tr("Actions for this comment")))
    , m_body(new MarkdownView(context.markdown()))
{
    m_author->setFont(textFont(1, QFont::DemiBold));
    QHBoxLayout *header = row(nullptr, {}, 8);
    header->addWidget(m_avatar);
    header->addWidget(m_author);
    header->addWidget(m_chips);
    header->addWidget(m_time);
    header->addStretch();
    header->addWidget(m_menuButton);
    m_content->setContentsMargins(30, 0, 4, 0);
    m_content->setSpacing(8);
    m_content->addWidget(m_body);
    m_content->addWidget(m_reactions);
    m_content->addWidget(m_explanation);
    QVBoxLayout *layout = column(this, {}, 2);
    layout->addLayout(header);
    layout->addLayout(m_content);
    m_body->setContextMenuPolicy(Qt::NoContextMenu);
    setContextMenuPolicy(Qt::CustomContextMenu);
    connect(this, &QWidget::customContextMenuRequested, this,
            [this](QPoint point) { makeMenu()->popup(mapToGlobal(point)); });
    connect(m_reactions, &ReactionBar::clicked, this, [this](const QString &content) {
        m_context.discussion().reactions().toggle(m_comment, content, m_context.discussion().content().viewer);
    });
    connect(&context.discussion().reactions(), &Reactions::changed, this, &CommentView::showReactions);
    connect(m_menuButton, &QToolButton::clicked, this, [this] {
        QMenu *menu = makeMenu();
        menu->popup(
            m_menuButton->mapToGlobal(m_menuButton->rect().bottomRight() - QPoint(menu->sizeHint().width(), 0)));
    });
}

void CommentView::showComment(const Comment &comment, const QList<Chip> &chips)
{
    m_comment = comment;
    m_avatar->setUser(comment.author);
    m_author->setText(comment.author.login);
    m_time->setText(relativeTime(comment.created));
    m_time->setToolTip(exactTime(comment.created));
    const Forecast forecast = m_context.discussion().forecasts().posted.value(comment.id);
    QList<Chip> all = chips;
    if (forecast.reason)
        all.append(forecastChip(forecast));
    if (m_context.discussion().readMarks().isNew(comment.id))
        all.append({tr("New"), {}, &Theme::onAccent, &Theme::accent, tr("You had not seen this before.")});
    m_chips->setChips(all);
    showReactions();
    update();
    showExplanation();

    const bool lacksDescription = comment.kind == Comment::Kind::OpeningPost && isBlank(comment.body);
    m_body->showMarkdown(lacksDescription ? tr("_No description._") : comment.body,
                         m_context.codeFor({TextSlot::Kind::Edit, comment.id}, comment.body));
    syncComposer(m_composer, m_content, m_context, {TextSlot::Kind::Edit, comment.id},
                 {tr("Edit the comment"), tr("Save"), comment.body});
    m_body->setVisible(!m_composer && (lacksDescription || !isBlank(comment.body)));
}

void CommentView::quote()
{
    const QString selected = m_body->textCursor()
                                 .selectedText()
                                 .replace(QChar::ParagraphSeparator, u'\n')
                                 .replace(QChar::LineSeparator, u'\n');
    m_context.quote(m_comment.id, isBlank(selected) ? withoutAgentMark(m_comment.body) : selected);
}

void CommentView::paintEvent(QPaintEvent * /*event*/)
{
    QMetaObject::invokeMethod(
        this,
        [this] {
            m_context.discussion().reactions().request(m_comment);
            if (isActiveWindow())
                m_context.discussion().readMarks().markRead(m_comment.id);
        },
        Qt::QueuedConnection);
}

void CommentView::showReactions()
{
    m_reactions->showReactions(m_context.discussion().reactions().of(m_comment.id),
                               m_context.discussion().content().viewer);
}

void CommentView::showExplanation()
{
    const Forecast forecast = m_context.discussion().forecasts().posted.value(m_comment.id);
    m_explanation->showText(!m_explains           ? QString()
                                : forecast.reason ? forecast.explanation
                                                  : tr("This does not start the agent. %1").arg(forecast.explanation),
                            forecast);
}

QMenu *CommentView::makeMenu()
{
    QMenu *menu = popupMenu(this);
    if (!m_context.discussion().content().capabilities.takesPosts) {
        menu->addAction(tr("&Copy Text"), this, &CommentView::copy);
        return menu;
    }
    if (!isBlank(m_comment.body))
        menu->addAction(tr("&Quote Reply"), this, &CommentView::quote);
    if (!m_comment.partOf && m_context.discussion().canReactTo(m_comment)) {
        QMenu *reactions = menu->addMenu(tr("&React"));
        for (const QString &content : Reactions::contents())
            reactions->addAction(Reactions::symbol(content) + u"  "_s + content, this,
                                 [this, content] { emit m_reactions->clicked(content); });
    }
    menu->addSeparator();
    if (!m_comment.partOf && m_context.discussion().content().viewer.is(m_comment.author.login)) {
        if (m_comment.id >= 0)
            menu->addAction(tr("&Edit"), this, &CommentView::edit);
        if (m_comment.canBeDeleted()) {
            menu->addAction(tr("&Delete…"), this, [this] {
                confirm(this, tr("Delete this comment?"), tr("It is removed from the server for everyone."),
                        tr("&Delete"), [this, id = m_comment.id] { emit m_context.actions().deleteRequested(id); });
            });
        }
        menu->addSeparator();
    }
    if (m_comment.id == 0 || !isBlank(m_comment.body))
        menu->addAction(tr("&Ask Agent…"), this,
                        [this] { emit m_context.actions().agentRequested(m_comment.partOf.value_or(m_comment.id)); });
    if (const auto forecast = m_context.discussion().forecasts().posted.find(m_comment.id);
        forecast != m_context.discussion().forecasts().posted.end()) {
        const QString text = m_explains ? tr("&Hide the Explanation")
            : forecast->reason          ? tr("&Why This Starts the Agent")
                                        : tr("&Why This Does Not Start the Agent");
        menu->addAction(text, this, [this] {
            m_explains = !m_explains;
            showExplanation();
        });
    }
    menu->addSeparator();
    menu->addAction(tr("&Copy Text"), this, &CommentView::copy);
    menu->addAction(tr("Copy &Link"), this,
                    [this] { QGuiApplication::clipboard()->setText(m_comment.url.toString()); });
    return menu;
}

void CommentView::copy()
{
    if (m_body->textCursor().hasSelection())
        m_body->copy();
    else
        QGuiApplication::clipboard()->setText(m_comment.body);
}

void CommentView::edit()
{
    m_context.editor().openText({TextSlot::Kind::Edit, m_comment.id}, m_comment.body);
    if (m_composer)
        m_composer->setFocus();
}

} // namespace proofdeck
