#include "views/discussion/threadcard.h"

#include "models/domain/posttext.h"
#include "views/discussion/excerptview.h"
#include "views/discussion/threadcomments.h"
#include "views/widgets/chiprow.h"
#include "views/widgets/icons.h"

#include <QMouseEvent>

namespace proofdeck {

ThreadCard::ThreadCard(CardContext &context, qint64 threadId, Setting setting)
    : Card(context)
    , m_threadId(threadId)
    , m_setting(setting)
    , m_fold(iconButton(u"chevron-down"_s, tr("Fold or unfold the thread")))
    , m_chips(new ChipRow)
    , m_reveal(iconButton(u"file"_s, tr("Show in the diff")))
    , m_header(makeHeader())
    , m_excerpt(new ExcerptView(context.markdown().highlighter()))
    , m_codeNow(new ExcerptView(context.markdown().highlighter()))
    , m_comments(new ThreadComments(context))
    , m_reply(pushButton(tr("Reply…"), "field"))
    , m_resolve(pushButton({}))
    , m_apply(pushButton(tr("Apply suggestion…")))
{
    if (setting != Setting::Checklist)
        setLook(this, "card");
    QHBoxLayout *answers = row(nullptr, {}, 6);
    answers->addWidget(m_reply, 1);
    answers->addWidget(m_apply);
    answers->addWidget(m_resolve);
    m_replyColumn->addLayout(answers);
    QVBoxLayout *body = column(m_body, {12, 8, 8, 10}, 10);
    body->addWidget(m_comments);
    body->addLayout(m_replyColumn);
    QVBoxLayout *layout = column(this);
    layout->addWidget(m_header);
    layout->addWidget(m_excerpt);
    layout->addWidget(m_codeNow);
    layout->addWidget(m_body);

    connect(m_fold, &QToolButton::clicked, this, &ThreadCard::activate);
    connect(m_reply, &QPushButton::clicked, this, &ThreadCard::compose);
    connect(m_resolve, &QPushButton::clicked, this, [this] {
        if (const Thread *shown = thread())
            emit this->context().actions().resolveRequested(m_threadId, !shown->isResolved());
    });
    connect(m_apply, &QPushButton::clicked, this, [this] {
        if (const auto comment = suggestingComment())
            emit this->context().actions().applyRequested(*comment);
    });
    connect(m_reveal, &QToolButton::clicked, this,
            [this] { emit this->context().actions().revealRequested({EntryId::Kind::Thread, m_threadId}); });
}

void ThreadCard::compose()
{
    if (!context().discussion().content().capabilities.takesPosts) {
        emit context().actions().commentAgainRequested(m_threadId);
        return;
    }
    context().editor().openText({TextSlot::Kind::Reply, m_threadId});
    if (m_composer)
        m_composer->setFocus();
}

void ThreadCard::activate()
{
    if (const Thread *shown = thread())
        context().discussion().setFolded(*shown, !context().isFolded(*shown));
}

void ThreadCard::refresh()
{
    const Thread *shown = thread();
    if (!shown)
        return;
    const bool folded = m_setting != Setting::Checklist && context().isFolded(*shown);

    showHeader(*shown, folded);
    if (folded)
        releaseFocus(m_body);
    m_body->setVisible(!folded);
    showCode(*shown, folded);
    if (folded)
        return;
    m_comments->showComments(shown->comments);

    syncComposer(m_composer, m_replyColumn, context(), {TextSlot::Kind::Reply, m_threadId},
                 {tr("Reply"), tr("Reply"), {}});
    if (m_composer) {
        releaseFocus(m_reply);
        m_composer->setNote(shown->takesReply()
                                ? tr("Is posted at once, not with your review.")
                                : tr("Is posted at once. The server shows it in the conversation, with a quote."));
    }
    m_reply->setText(context().discussion().content().capabilities.takesPosts ? tr("Reply…") : tr("Comment again…"));
    m_reply->setVisible(!m_composer);
    m_resolve->setText(shown->isResolved() ? tr("Unresolve") : tr("Resolve"));
    m_apply->setVisible(!m_composer && suggestingComment());
    m_resolve->setVisible(!m_composer && m_setting != Setting::Checklist && !shown->isNote()
                          && context().discussion().content().capabilities.resolvesThreads
                          && !context().discussion().content().viewer.login.isEmpty());
}

void ThreadCard::mouseReleaseEvent(QMouseEvent *event)
{
    if (event->button() == Qt::LeftButton && m_header->isVisible() && m_header->geometry().contains(event->pos()))
        activate();
}

QWidget *ThreadCard::makeHeader()
{
    auto *header = new QWidget;
    m_place->setFont(textFont(1, QFont::Medium));
    m_gist->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QHBoxLayout *layout = row(header, {8, 4, 8, 4}, 8);
    layout->addWidget(m_fold);
    layout->addWidget(m_place);
    layout->addWidget(m_chips);
    layout->addWidget(m_gist, 1);
    layout->addWidget(m_reveal);
    m_reveal->setVisible(m_setting == Setting::Conversation);
    return header;
}

std::optional<qint64> ThreadCard::suggestingComment() const
{
    const DiscussionState::Content &content = context().discussion().content();
    const Thread *shown = thread();
    if (!shown || shown->placement.isOutdated() || shown->anchor.range.side == Side::Old
        || !content.capabilities.takesPosts || content.viewer.login.isEmpty()
        || content.topic.state != Topic::State::Open)
        return std::nullopt;
    const auto found = std::find_if(shown->comments.rbegin(), shown->comments.rend(),
                                    [](const Comment &comment) { return !suggestionsIn(comment.body).isEmpty(); });
    return found == shown->comments.rend() ? std::nullopt : std::optional(found->id);
}

void ThreadCard::showHeader(const Thread &thread, bool folded)
{
    QList<Chip> chips;
    if (const QString &newer = context().discussion().content().newerHead;
        !newer.isEmpty() && thread.anchor.commit == newer && !thread.isInHunk())
        chips.append({tr("On the new push"), {}, &Theme::link, &Theme::accentSoft, tr("Refresh to see its code.")});
    else if (thread.placement.isOutdated())
        chips.append(
            {tr("Outdated"), {}, &Theme::warning, &Theme::warningSoft, tr("The code changed after this was written.")});
    else if (thread.isNote())
        chips.append({tr("From a review's summary"),
                      {},
                      &Theme::muted,
                      &Theme::hover,
                      tr("The server shows it in the conversation, with a link to this place.")});
    else if (!thread.isInHunk() && !thread.placement.range.isWholeFile())
        chips.append({tr("Outside the diff"), {}, &Theme::muted, &Theme::hover});
    if (thread.isResolved())
        chips.append(
            {tr("Resolved"), u"check"_s, &Theme::success, &Theme::successSoft, tr("By %1").arg(thread.resolver)});
    else if (context().discussion().isDone(thread))
        chips.append(
            {tr("Done"), u"check"_s, &Theme::success, &Theme::successSoft, tr("Your own mark on the checklist.")});
    if (folded && context().discussion().hasUnread(thread))
        chips.append({tr("New"), {}, &Theme::onAccent, &Theme::accent});
    m_chips->setChips(chips);

    const LineRange &range = thread.placement.range;
    const Comment &first = thread.comments.first();
    QString place = m_setting == Setting::Conversation ? range.text() : range.lineText();
    if (m_setting == Setting::Diff)
        place[0] = place[0].toUpper();
    // Under its line, a number would say nothing new, or count in another version than the one that is shown.
    const bool isUnderItsLine = m_setting == Setting::Diff && isAtLine();
    m_place->setText(!isUnderItsLine ? place : range.count() > 1 ? tr("%n lines", nullptr, range.count()) : QString());
    m_place->setVisible(!m_place->text().isEmpty());
    m_gist->setText(folded
                        ? first.author.login + ": "_L1 + gistOf(withoutRangePreamble(first.body).left(2000)).left(300)
                        : QString());
    m_fold->setIcon(icon(folded ? u"chevron-right"_s : u"chevron-down"_s));
    m_header->setVisible(m_setting == Setting::Diff ? folded || !chips.isEmpty() || !thread.isInHunk() || !isAtLine()
                                                    : m_setting == Setting::Conversation);
    setAccessibleName(tr("Thread on %1").arg(range.text()));
}

void ThreadCard::showCode(const Thread &thread, bool folded)
{
    const LineRange &range = thread.placement.range;
    const std::optional<Replacement> &now = thread.placement.replacement;
    const bool isAway = m_setting == Setting::Conversation || !isAtLine();
    const bool showsNow =
        !folded && isAway && now && thread.anchor.commit != context().discussion().content().newerHead;
    m_excerpt->setVisible(!folded && isAway && !range.isWholeFile());
    m_codeNow->setVisible(showsNow);
    if (!m_excerpt->isHidden())
        m_excerpt->showExcerpt(thread.anchor.excerpt, range, showsNow ? tr("Then") : QString(),
                               showsNow ? &Theme::removedLine : nullptr);
    if (showsNow)
        m_codeNow->showExcerpt(now->excerpt, now->range, now->range.count() > 0 ? tr("Now") : tr("Now removed"),
                               &Theme::addedLine);
}

} // namespace proofdeck
