#include "app/desktop/review/draftingpart.h"

#include "views/review/commitlist.h"
#include "views/widgets/keyactions.h"

namespace proofdeck {

DraftingPart::DraftingPart(ReviewPage &page)
    : m_page(page)
    , m_document(page.document())
    , m_progress(m_document, page.loader())
    , m_scope(m_document, page.loader(), m_progress, page.files(), page)
    , m_lines(m_document, page.drafts(), m_scope, page.files().view())
    , m_mover(m_document, page.drafts(), page)
    , m_undo(addWindowKeyAction(&page, tr("Undo Deleting a Draft Comment"), {QKeySequence::Undo},
                                [this] { undoDelete(); }))
{
    page.header().addSectionWidget(m_scope.button());
    m_scope.button()->setVisible(m_document.source->traits().hasHistory);
    if (m_document.source->traits().hasHistory)
        addCommitList();
    connectControllers();
    connectMessages();
}

void DraftingPart::storeChanged()
{
    if (!m_document.snapshot || !m_page.drafts().isStale())
        return;
    const DraftEditor &editor = m_document.editor;
    const QList<DraftComment> before = editor.draft().comments;
    m_page.drafts().reload();

    // Comments that have left the draft may be on the forge now, and a new one may need its file to be placed.
    const auto hasLeft = [&](const DraftComment &comment) { return !editor.draft().comment(comment.id); };
    const auto isUnplaced = [&](const DraftComment &comment) { return !editor.placements().contains(comment.id); };
    if (std::ranges::any_of(before, hasLeft) || std::ranges::any_of(editor.draft().comments, isUnplaced))
        m_page.loader().refreshQuietly();
}

void DraftingPart::showLoaded(const OpenReview &opened, const SnapshotPtr &previous)
{
    m_page.setSectionCount(ReviewPage::Commits, opened.snapshot->commits.size());
    if (!previous)
        resumeWriting();
}

bool DraftingPart::handleRefreshError(const Error & /*error*/)
{
    // The load may have changed the stored draft before it failed.
    m_page.drafts().reload();
    return false;
}

void DraftingPart::addCommitList()
{
    auto *list = new CommitList(m_document.commits, m_document.cards.markdown().images());
    m_page.addSection(ReviewPage::Commits, list, tr("Commits"));
    m_page.setSectionVisible(ReviewPage::Commits, true);
    connect(list, &CommitList::activated, this, [this](const QModelIndex &index) {
        emit m_scope.chosen();
        m_scope.show(scopeOfCommit(m_document.commits.commit(index.row())));
    });
}

void DraftingPart::connectControllers()
{
    connect(&m_document.cards, &CardContext::changed, this, &DraftingPart::showPins);
    connect(&m_scope, &ScopeController::shownChanged, this, &DraftingPart::showPins);
    m_page.history().addView([this] { return m_scope.capture(); });
    connect(&m_scope, &ScopeController::aboutToJump, &m_page.history(), &JumpHistory::noteJump);
    connect(&m_mover, &DraftMover::choosing, this, [this] {
        m_scope.showAll();
        m_page.showSection(ReviewPage::Files);
        m_page.files().setFocus();
        const auto moveThere = [view = &m_page.files().view()] {
            if (const auto lines = selectedLines(view->model(), view->selection()))
                emit view->moveRequested(*lines);
            else
                emit view->noted(tr("Select lines first, and then press Shift+M."));
        };
        m_page.toast().showBriefly(Banner::Tone::Info, tr("Select the lines that the comment is about now."),
                                   tr("Move it there (Shift+M)"), moveThere);
    });
    connect(&m_scope, &ScopeController::chosen, this, [this] { m_page.showSection(ReviewPage::Files); });
    connect(&m_page, &ReviewPage::sectionShown, this, [this](ReviewPage::Section section) {
        m_scope.button()->setVisible(section == ReviewPage::Files && m_document.source->traits().hasHistory);
    });
    connect(&m_page.loader(), &ReviewLoader::loaded, &m_lines, &LineCommands::confirmEarlyComments);
    connect(&m_page.files().view(), &DiffView::viewedToggled, &m_progress, &ProgressController::toggleViewed);
    connect(&m_document.actions, &DiscussionActions::revealRequested, this, [this](EntryId entry) {
        if (m_document.rows.fileOfCard(entry) < 0)
            m_scope.showAll();
        m_page.reveal(entry);
    });
}

void DraftingPart::connectMessages()
{
    connect(&m_scope, &ScopeController::failed, &m_page, &ReviewPage::showError);
    connect(&m_scope, &ScopeController::noted, &m_page, &ReviewPage::showHint);
    connect(&m_mover, &DraftMover::noted, &m_page, &ReviewPage::showHint);
    connect(&m_progress, &ProgressController::failed, &m_page, &ReviewPage::showError);
    connect(&m_lines, &LineCommands::failed, this, [this](const Error &error) {
        if (error.kind == Error::Kind::UnplacedComment)
            m_page.toast().showBriefly(Banner::Tone::Warning, error.text());
        else
            m_page.showError(error);
    });
    connect(&m_page.drafts(), &DraftController::failed, this, [this](Error error) {
        error.message.prepend(tr("What you type is not being saved. "));
        m_page.showError(error);
    });
    connect(&m_page.drafts(), &DraftController::commentDeleted, this, [this] {
        m_page.toast().showBriefly(Banner::Tone::Info, tr("The draft comment is deleted."), tr("Undo (Ctrl+Z)"),
                                   [this] { undoDelete(); });
    });
}

void DraftingPart::showPins()
{
    m_page.files().setPins(m_scope.pins());
}

void DraftingPart::undoDelete()
{
    const auto id = m_page.drafts().undoDelete();
    if (!id) {
        m_page.showHint(tr("There is no deleted draft comment to bring back."));
        return;
    }
    m_page.toast().hide();
    // A push since may have moved its line.
    if (!m_document.editor.placements().contains(*id))
        m_page.loader().load();
    emit m_document.actions.revealRequested({EntryId::Kind::Draft, *id});
}

/// Shows a comment that was half written when the program last ended. It does not take the focus, since the reader
/// may already be pressing keys that are meant for the diff.
void DraftingPart::resumeWriting()
{
    if (m_page.files().view().selection().cursor.row > 0)
        return;
    for (const auto &[slot, text] : m_document.editor.draft().texts.asKeyValueRange()) {
        const bool isReply = slot.kind == TextSlot::Kind::Reply;
        if (!isBlank(text) && (isReply || slot.kind == TextSlot::Kind::DraftComment)) {
            m_page.reveal({isReply ? EntryId::Kind::Thread : EntryId::Kind::Draft, slot.id});
            return;
        }
    }
}

} // namespace proofdeck
