#include "views/discussion/draftcard.h"

#include "views/discussion/excerptview.h"
#include "views/markdown/markdownview.h"
#include "views/widgets/chiprow.h"
#include "views/widgets/question.h"

namespace proofdeck {

DraftCard::DraftCard(CardContext &context, qint64 commentId, Setting setting)
    : Card(context)
    , m_commentId(commentId)
    , m_setting(setting)
    , m_showsComposer(setting == Setting::Diff)
    , m_chips(new ChipRow)
    , m_edit(iconButton(u"pencil"_s, tr("Edit the draft comment")))
    , m_move(pushButton(tr("Move to other lines…"), "link"))
    , m_excerpt(new ExcerptView(context.markdown().highlighter()))
    , m_body(new MarkdownView(context.markdown()))
{
    setLook(this, setting == Setting::Diff ? "draft" : "card");
    QToolButton *remove = iconButton(u"trash"_s, tr("Delete the draft comment"));
    QHBoxLayout *header = row(nullptr, {12, 6, 8, 4}, 2);
    header->addWidget(m_chips, 1);
    header->addWidget(m_move);
    header->addWidget(m_edit);
    header->addWidget(remove);
    m_content->addWidget(m_body);
    QVBoxLayout *layout = column(this);
    layout->addLayout(header);
    layout->addWidget(m_excerpt);
    layout->addLayout(m_content);

    connect(m_edit, &QToolButton::clicked, this, &DraftCard::compose);
    connect(m_move, &QPushButton::clicked, this, [this] { emit this->context().actions().moveRequested(m_commentId); });
    connect(remove, &QToolButton::clicked, this, &DraftCard::remove);
}

void DraftCard::compose()
{
    const DraftComment *comment = context().editor().draft().comment(m_commentId);
    if (!comment)
        return;
    context().editor().openText(comment->slot(), comment->body);
    m_showsComposer = true;
    refresh();
    m_composer->setFocus();
}

void DraftCard::refresh()
{
    const DraftComment *comment = context().editor().draft().comment(m_commentId);
    if (!comment)
        return;
    const Placement placement = placementOf(*comment, context().editor().placements());
    const Capabilities &can = context().discussion().content().capabilities;
    QList<Chip> chips{{.text = placement.range.text(), .color = &Theme::text}};
    if (m_setting == Setting::Diff)
        chips = {
            {tr("Draft"), {}, &Theme::link, &Theme::accentSoft, tr("Only you see it until you submit the review.")},
            {placement.range.lineText()}};
    if (!comment->agent.isEmpty())
        chips.append({tr("By the agent %1").arg(comment->agent), u"agent"_s, &Theme::merged, &Theme::mergedSoft,
                      tr("It is sent with your review, marked as the agent's.")});
    // One that was just begun in a commit's view has yet to be looked for in the pull request.
    const bool isLost = placement.isOutdated()
        && (m_setting == Setting::Submit || context().editor().placements().contains(m_commentId));
    if (isLost)
        chips.append({tr("Its code changed"),
                      {},
                      &Theme::warning,
                      &Theme::warningSoft,
                      can.takesPosts
                          ? tr("Move it to other lines, or let it go in the review's summary.")
                          : tr("Move it to other lines, or let it go with the code that it was written on.")});
    else if (can.takesPosts && placement.fit == Placement::Fit::OutsideHunks
             && (!placement.range.isWholeFile() || !can.commentsOnFiles))
        chips.append(
            {tr("Goes in the summary"),
             {},
             &Theme::muted,
             &Theme::hover,
             tr("The server takes no comment here, so it is sent with a link. Proofdeck shows it at this place.")});
    else if (placement.range.last != comment->anchor.range.last)
        chips.append({tr("was %1").arg(comment->anchor.range.lineText())});
    if (!m_showsComposer && context().editor().draft().isUnfinished(*comment))
        chips.append({tr("Unfinished"), u"pencil"_s, &Theme::warning, &Theme::warningSoft,
                      tr("You are still editing it. It is sent as it stands.")});
    if (m_setting == Setting::Submit && placement.fit == Placement::Fit::InHunk
        && placement.range.count() > can.longestRange)
        chips.append({tr("sent on line %1, naming the range").arg(placement.range.last)});
    const QString body = context().editor().draft().latestBody(*comment);
    const bool isBeingTyped = m_showsComposer && context().editor().isOpen(comment->slot());
    if (const Forecast forecast = context().forecast(comment->slot(), body);
        forecast.reason && !isBeingTyped && comment->agent.isEmpty())
        chips.append(forecastChip(forecast));
    m_chips->setChips(chips);
    m_move->setVisible(isLost);
    setAccessibleName(tr("Draft comment on %1").arg(placement.range.text()));

    const QStringList &excerpt = comment->anchor.excerpt;
    m_excerpt->setVisible(!excerpt.isEmpty() && ((isLost && !isAtLine()) || m_setting == Setting::Submit));
    if (!m_excerpt->isHidden())
        m_excerpt->showExcerpt(placement.isOutdated() ? excerpt : comment->anchor.code(), placement.range);
    if (m_showsComposer)
        syncComposer(
            m_composer, m_content, context(), comment->slot(),
            {tr("Leave a comment"), comment->body.isEmpty() ? tr("Add to review") : tr("Save"), comment->body});
    if (m_composer)
        releaseFocus(m_edit);
    else
        m_body->showMarkdown(body, context().codeFor(comment->slot(), body));
    m_body->setVisible(!m_composer);
    m_edit->setVisible(!m_composer);
}

void DraftCard::remove()
{
    const DraftComment *comment = context().editor().draft().comment(m_commentId);
    const auto proceed = [this] { context().editor().removeDraftComment(m_commentId); };
    if (m_setting == Setting::Submit && comment && !isBlank(context().editor().draft().latestBody(*comment)))
        confirm(this, tr("Delete this draft comment?"), tr("It has not been sent."), tr("&Delete"), proceed);
    else
        proceed();
}

} // namespace proofdeck
