#include "views/review/checklistcard.h"

#include "models/domain/posttext.h"

#include <QBoxLayout>
#include <QPushButton>

namespace proofdeck {

namespace {

Chip codeChip(const AuthorChange &change)
{
    if (change.code == AuthorChange::Code::Unchanged)
        return {ChecklistCard::tr("Code unchanged"), {}, &Theme::warning, &Theme::warningSoft};
    if (!change.problem.isEmpty())
        return {ChecklistCard::tr("Code no longer there"), u"info"_s, &Theme::muted, &Theme::hover, change.problem};
    return {change.code == AuthorChange::Code::Changed ? ChecklistCard::tr("Code changed")
                                                       : ChecklistCard::tr("Code removed"),
            {},
            &Theme::link,
            &Theme::accentSoft};
}

QList<Chip> checklistChips(const ChecklistItem &item, bool takesAnswers)
{
    const AuthorChange &change = item.change;
    QList<Chip> chips{codeChip(change)};
    if (change.isSuggestionTaken == true)
        chips.append(
            {ChecklistCard::tr("Suggestion taken as written"), u"check"_s, &Theme::success, &Theme::successSoft});
    else if (change.isSuggestionTaken)
        chips.append({change.code == AuthorChange::Code::Unchanged ? ChecklistCard::tr("Suggestion not taken")
                                                                   : ChecklistCard::tr("Not as suggested"),
                      {},
                      &Theme::muted,
                      &Theme::hover});
    if (takesAnswers)
        chips.append(item.isAnswered
                         ? Chip{ChecklistCard::tr("Answered"), u"comment"_s, &Theme::link, &Theme::accentSoft}
                         : Chip{ChecklistCard::tr("No answer"), {}, &Theme::muted, &Theme::hover});
    return chips;
}

QString placeCaption(const AuthorChange &change)
{
    const bool hasChanges =
        std::ranges::any_of(change.place, [](const auto &line) { return line.kind != LineKind::Context; });
    if (!change.problem.isEmpty())
        return ChecklistCard::tr("As it was. %1").arg(change.problem);
    if (change.isChangedByBase)
        return hasChanges ? ChecklistCard::tr("What the author changed here. The base changed these lines too")
                          : ChecklistCard::tr("The base changed these lines. The author did not");
    if (!hasChanges)
        return ChecklistCard::tr("The author changed nothing here");
    if (change.code != AuthorChange::Code::Unchanged)
        return ChecklistCard::tr("What the author changed here");
    const bool isMoved = std::ranges::any_of(
        change.place, [](const auto &line) { return line.isCommented && line.kind == LineKind::Removed; });
    return isMoved && change.now ? ChecklistCard::tr("The author moved it to %1").arg(change.now->range.lineText())
                                 : ChecklistCard::tr("What the author changed next to it");
}

} // namespace

ChecklistCard::ChecklistCard(CardContext &context, const ChecklistModel &model, qint64 threadId)
    : Card(context)
    , m_model(model)
    , m_threadId(threadId)
    , m_thread(new ThreadCard(context, threadId, ThreadCard::Setting::Checklist))
{
    setLook(this, "card");
    m_place->setToolTip(tr("Show it in the diff (Return)"));
    m_done->setToolTip(tr("Mark it as done, and go to the next (v)"));
    m_done->setFocusPolicy(Qt::TabFocus);
    m_gist->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QHBoxLayout *header = row(nullptr, {6, 5, 12, 5}, 8);
    header->addWidget(m_place);
    header->addWidget(m_chips);
    header->addWidget(m_gist, 1);
    header->addWidget(m_done);

    QPushButton *raise = pushButton(tr("Raise again in my review"), "link");
    QPushButton *opinion = pushButton(tr("Ask the agent's opinion"), "link");
    raise->setToolTip(tr("Start a draft comment on these lines (c)"));
    opinion->setToolTip(tr("Only you see it (Alt+O)"));
    QHBoxLayout *links = row(nullptr, {36, 0, 12, 6}, 4);
    links->addWidget(raise);
    links->addWidget(opinion);
    links->addStretch();
    // Without a server, the thread's own button does that.
    raise->setHidden(!context.discussion().content().capabilities.takesPosts);

    QVBoxLayout *body = column(m_body);
    body->addWidget(m_change);
    body->addWidget(m_elsewhere);
    body->addWidget(m_thread);
    body->addLayout(m_opinionColumn);
    body->addLayout(links);
    QVBoxLayout *layout = column(this);
    layout->addLayout(header);
    layout->addWidget(m_body);

    connect(m_done, &QCheckBox::clicked, this, &ChecklistCard::doneToggled);
    connect(raise, &QPushButton::clicked, this, &ChecklistCard::raiseRequested);
    connect(opinion, &QPushButton::clicked, this, &ChecklistCard::opinionRequested);
    connect(m_place, &QPushButton::clicked, this,
            [this] { emit this->context().actions().revealRequested({EntryId::Kind::Thread, m_threadId}); });
    connect(&model, &ChecklistModel::dataChanged, this, &ChecklistCard::refresh);
    connect(&model, &ChecklistModel::modelReset, this, &ChecklistCard::refresh);
}

void ChecklistCard::compose()
{
    m_body->show();
    m_thread->compose();
}

void ChecklistCard::refresh()
{
    const DiscussionState::Content &content = context().discussion().content();
    const Thread *thread = findThread(content.threads, m_threadId);
    const int listed = m_model.rowOf(m_threadId);
    if (!thread || listed < 0)
        return;
    const ChecklistItem &item = m_model.items().at(listed);
    const AuthorChange &change = item.change;
    const QString place =
        (change.now && thread->anchor.range.side == Side::New ? change.now->range : thread->placement.range).text();
    const bool isFolded = item.isDone && !context().editor().isOpen({TextSlot::Kind::Reply, m_threadId});
    m_done->setChecked(item.isDone);
    m_place->setText(withoutMnemonic(fontMetrics().elidedText(place.simplified(), Qt::ElideLeft, 320)));
    m_chips->setChips(isFolded ? QList{codeChip(change)} : checklistChips(item, content.capabilities.takesPosts));
    m_gist->setText(isFolded ? gistOf(withoutRangePreamble(thread->comments.first().body).left(2000)).left(300)
                             : QString());
    setAccessibleName(place + ": "_L1 + m_chips->texts().join(", "_L1));
    if (isFolded)
        releaseFocus(m_body);
    m_body->setVisible(!isFolded);
    if (isFolded)
        return;
    m_change->showLines(placeCaption(change), change.place);
    m_elsewhere->showLines(change.function.isEmpty() ? tr("What the author changed in the file")
                                                     : tr("Elsewhere in %1").arg(change.function),
                           change.elsewhere);
    m_thread->refresh();
    showOpinion();
}

void ChecklistCard::showOpinion()
{
    const QList<Questions::Entry> &entries = context().questions().entries();
    const auto found =
        std::ranges::find(entries, m_threadId, [](const Questions::Entry &entry) { return entry.question.threadId; });
    const qint64 id = found == entries.end() ? 0 : found->question.id;
    if (std::exchange(m_opinionId, id) == id)
        return;
    if (m_opinion) {
        releaseFocus(m_opinion);
        m_opinion->hide();
        std::exchange(m_opinion, nullptr)->deleteLater();
    }
    if (id != 0) {
        m_opinionColumn->addWidget(m_opinion = new QuestionCard(context(), id));
        m_opinion->refresh();
        m_opinion->show();
    }
}

} // namespace proofdeck
