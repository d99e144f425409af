#include "app/desktop/ask/askpart.h"

#include "models/diff/placement.h"
#include "models/items/diffnavigation.h"
#include "views/discussion/card.h"
#include "views/widgets/keyactions.h"

namespace proofdeck {

AskPart::AskPart(ReviewPage &page, Workspace &workspace, DraftingPart &drafting, CodePart &code,
                 CommentHandler onComment)
    : m_page(page)
    , m_document(page.document())
    , m_drafting(drafting)
    , m_code(code)
    , m_onComment(std::move(onComment))
    , m_questions(page, workspace)
{
    QList<QAction *> ready;
    const auto addReady = [&](const Questions::Preset &preset, const std::function<void()> &run) {
        ready.append(addWindowKeyAction(&page, preset.title, {preset.key}, run));
        ready.last()->setAutoRepeat(false);
    };
    for (const Questions::Preset &preset : Questions::presets())
        addReady(preset, [this, preset] { askAtCursor(preset.question); });
    addReady(Questions::summaryPreset(), [this] { askForSummary(); });

    m_commands = {addWindowKeyAction(&page, tr("Ask Agent…"), {Qt::Key_A}, [this] { compose(); }),
                  submenuAction(&page, tr("Ask a Ready Question"), ready),
                  addWindowKeyAction(&page, tr("Use the Answer as a Draft Comment"), {Questions::draftKey()},
                                     [this] { draftFromCursor(); })};
    page.files().view().addMenuActions(m_commands.first(2));
    connect(&m_document.cards.questions(), &Questions::draftRequested, this, &AskPart::makeDraft);
}

QString AskPart::closingRisk()
{
    return m_questions.isAnswering() ? tr("The agent is still answering. Close again to stop it.") : QString();
}

void AskPart::storeChanged()
{
    if (m_document.snapshot)
        m_questions.reload(true);
}

void AskPart::showLoaded(const OpenReview & /*opened*/, const SnapshotPtr & /*previous*/)
{
    m_questions.reload(false);
}

DiffView *AskPart::viewToAskIn()
{
    DiffView *view = m_code.browser().activeView();
    if (!m_document.snapshot)
        m_page.showHint(tr("This is still loading."));
    else if (!m_document.snapshot->topic.pull)
        m_page.showHint(runkinds::question()->texts.wrongTopic.arg(m_document.id.label()));
    else if (!view || view->model().rowCount() == 0)
        m_page.showHint(tr("Go to some lines or a file first."));
    else
        return view;
    return nullptr;
}

std::optional<EntryId> AskPart::pointedCard(DiffView &view)
{
    if (const auto focused = view.focusedCard())
        return focused;
    const int cursor = view.selection().cursor.row;
    return cursor >= 0 ? view.model().cardAt(cursor) : std::nullopt;
}

std::optional<qint64> AskPart::questionAtCursor(DiffView &view)
{
    const auto card = pointedCard(view);
    if (!card)
        return questionOnSelection(view);
    if (card->kind == EntryId::Kind::Question) {
        m_document.editor.openText({TextSlot::Kind::Question, card->id});
        return card->id;
    }

    const ReviewDraft &draft = m_document.editor.draft();
    const DraftComment *comment = card->kind == EntryId::Kind::Draft ? draft.comment(card->id) : nullptr;
    const Thread *thread =
        card->kind == EntryId::Kind::Thread ? findThread(m_document.snapshot->threads, card->id) : nullptr;
    if (const QList<Finding> findings = m_document.cards.findings().byLine().value(card->id);
        card->kind == EntryId::Kind::Finding && !findings.isEmpty()) {
        const Finding &first = findings.first();
        const LineAnchor anchor{m_document.revision.head, {first.path, Side::New, first.line, first.line}};
        return m_questions.questionOn(anchor, m_document.placeShown(anchor));
    }
    if (!comment && !thread)
        return std::nullopt;
    const auto id = comment
        ? m_questions.questionOn(comment->anchor, placementOf(*comment, m_document.editor.placements()),
                                 draft.latestBody(*comment))
        : m_questions.questionOn(thread->anchor, thread->placement);
    const auto pin = std::ranges::find(view.model().pins(), *card, &Pin::entry);
    if (id && m_document.comparison && pin != view.model().pins().end())
        m_drafting.scope().pinEntry({EntryId::Kind::Question, *id}, LineRange(pin->placement.range));
    return id;
}

std::optional<qint64> AskPart::questionOnSelection(DiffView &view)
{
    const FilePtr file = view.model().fileAt(std::max(0, view.selection().cursor.row));
    const SelectedLines lines = selectedLines(view.model(), view.selection()).value_or(wholeFile(file));
    const bool isInDiff = &view == &m_page.files().view();
    const auto anchor = isInDiff ? m_drafting.lines().anchorOf(lines) : m_code.listingComments().anchorOf(lines);
    if (!anchor)
        return std::nullopt;
    const auto id = m_questions.questionOn(*anchor, m_document.placeShown(*anchor));
    if (id && isInDiff && m_document.comparison)
        m_drafting.scope().pinEntry({EntryId::Kind::Question, *id}, anchor->range);
    return id;
}

/// On a posted comment, the agent answers in public, after its seed has been shown.
void AskPart::compose()
{
    DiffView *shown = m_code.browser().activeView();
    const auto card = shown ? pointedCard(*shown) : std::nullopt;
    const bool isOnComment = !shown || (card && card->kind == EntryId::Kind::Thread);
    if (isOnComment && m_onComment && m_onComment())
        return;
    DiffView *view = viewToAskIn();
    if (const auto id = view ? questionAtCursor(*view) : std::nullopt)
        reveal({EntryId::Kind::Question, *id}, true);
}

void AskPart::askAtCursor(const QString &words)
{
    DiffView *view = viewToAskIn();
    if (const auto id = view ? questionAtCursor(*view) : std::nullopt) {
        reveal({EntryId::Kind::Question, *id}, false);
        m_questions.askWith(*id, words);
    }
}

/// A summary that is there already is only shown, and can be asked about further.
void AskPart::askForSummary()
{
    if (m_page.header().sections().isTabVisible(ReviewPage::Files))
        m_page.showSection(ReviewPage::Files);
    const auto id = viewToAskIn() ? m_questions.questionOn({}, {.fit = Placement::Fit::InHunk}) : std::nullopt;
    if (!id)
        return;
    const bool isAsked = !m_document.cards.questions().find(*id)->exchanges.isEmpty();
    m_page.reveal({EntryId::Kind::Question, *id}, isAsked);
    if (!isAsked)
        m_questions.askWith(*id, Questions::summaryPreset().question);
}

void AskPart::draftFromCursor()
{
    DiffView *view = m_code.browser().activeView();
    auto card = view ? view->focusedCard() : std::nullopt;
    if (view && (!card || card->kind != EntryId::Kind::Question))
        card = cardNear(view->model(), view->selection().last().row, EntryId::Kind::Question);
    const Questions::Entry *entry = card ? m_document.cards.questions().find(card->id) : nullptr;
    if (entry && !entry->isAnswering && !entry->exchanges.isEmpty() && !entry->exchanges.last().answer.isEmpty())
        makeDraft(card->id, QString(entry->exchanges.last().answer));
    else
        m_page.showHint(tr("There is no answer of the agent here. Press a to ask it."));
}

void AskPart::makeDraft(qint64 id, const QString &answer)
{
    const Questions::Entry entry = *m_document.cards.questions().find(id);
    if (entry.question.isAboutWholeChange()) {
        m_document.editor.appendParagraph(summarySlot, answer);
        m_page.toast().showBriefly(Banner::Tone::Success,
                                   tr("It is in your review's summary, which you can edit before you submit."));
        return;
    }

    if (m_questions.isLoading()) {
        m_page.showHint(tr("Its lines are being looked for in the new version. Try again in a moment."));
        return;
    }
    const LineAnchor &asked = entry.question.anchor;
    const LineRange &range = entry.placement.range;
    const LineAnchor moved{commitOf(m_document.revision, range.side), range, asked.code()};
    const auto draftId = entry.placement.isOutdated()
        ? m_page.drafts().beginComment(asked)
        : m_page.drafts().commentOn(moved.commit == asked.commit ? asked : moved);
    if (!draftId)
        return;
    if (entry.placement.isOutdated())
        m_page.drafts().placeComment(*draftId, asked, entry.placement);
    const DraftComment comment = *m_document.editor.draft().comment(*draftId);
    m_document.editor.openText(comment.slot(), comment.body);
    m_document.editor.appendParagraph(comment.slot(), answer);
    m_document.cards.questions().setFolded(id, true);
    reveal({EntryId::Kind::Draft, *draftId}, true);
}

void AskPart::reveal(EntryId entry, bool composes)
{
    DiffView *view = m_code.browser().activeView();
    if (!view || view->model().fileOfCard(entry) < 0) {
        m_drafting.scope().showAll();
        m_page.reveal(entry, composes);
        return;
    }
    view->model().setCollapsed(view->model().fileOfCard(entry), false);
    if (Card *card = view->revealCard(entry); card && composes)
        card->compose();
}

} // namespace proofdeck
