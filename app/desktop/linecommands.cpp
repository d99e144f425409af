#include "app/desktop/linecommands.h"

#include "app/review/accounts.h"
#include "app/review/place.h"
#include "models/diff/placement.h"
#include "models/domain/posttext.h"
#include "views/common/composer.h"

#include <QClipboard>
#include <QGuiApplication>

namespace proofdeck {

namespace {

Task<PlacedComment> placeOnPull(Services services, SnapshotPtr snapshot, Comparison comparison, LineRange range)
{
    const auto forge = co_await connectTo(services, snapshot->topic.ref.repo.server);
    co_return forge ? co_await commentInComparison(*forge, snapshot, comparison, range) : failure(forge);
}

} // namespace

LineCommands::LineCommands(TopicDocument &document, DraftKeeper &drafts, ScopeController &scope, DiffView &view)
    : m_document(document)
    , m_drafts(drafts)
    , m_scope(scope)
    , m_view(view)
{
    connect(&view, &DiffView::commentRequested, this, [this](const SelectedLines &lines) { comment(lines, false); });
    connect(&view, &DiffView::suggestionRequested, this, [this](const SelectedLines &lines) { comment(lines, true); });
    connect(&view, &DiffView::linkRequested, this, &LineCommands::link);
}

void LineCommands::noteRevision()
{
    const auto early = std::exchange(m_earlyComment, std::nullopt);
    if (early && m_document.rows.diff().files().contains(early->first.file))
        comment(early->first, early->second);
}

void LineCommands::comment(const SelectedLines &lines, bool suggests)
{
    const auto &[file, side, first, last] = lines;
    const LineRange shown{file->path, side, first, last};
    if (m_document.revision.head.isEmpty()) {
        m_earlyComment.emplace(lines, suggests);
    } else if (suggests && side == Side::Old) {
        emit failed({Error::Kind::Misfit, tr("A suggestion replaces lines of the new version."),
                     tr("Select those, or write a comment.")});
    } else if (!m_document.comparison || (side == Side::New && m_document.showsHead())) {
        // With whitespace hidden, an old line is shown with its new text.
        const FilePtr own = m_document.pullDiff().find(file->path, side);
        compose(anchorIn(own && own->takesComment(side, first, last) ? *own : *file, m_document.revision, side, first,
                         last),
                shown, suggests);
    } else {
        whenDone(placeOnPull(m_document.services, m_document.snapshot, *m_document.comparison, shown), this,
                 [=, this, scope = m_document.comparison->scope](const Result<PlacedComment> &placed) {
                     if (!placed)
                         emit failed(placed.error());
                     else if (m_document.comparison && m_document.comparison->scope == scope)
                         compose(placed->comment.anchor, shown, suggests);
                 });
    }
}

void LineCommands::compose(const LineAnchor &anchor, const LineRange &shown, bool suggests)
{
    const auto id = m_drafts.commentOn(anchor);
    if (id && m_document.comparison)
        m_scope.pinDraft(*id, shown);
    Card *card = id ? m_view.revealCard({EntryId::Kind::Draft, *id}) : nullptr;
    if (!card)
        return;
    card->compose();
    const TextSlot slot{TextSlot::Kind::DraftComment, *id};
    const QString typed = m_document.hub.draft().texts.value(slot);
    const FilePtr file = m_document.rows.diff().find(shown.path, shown.side);
    if (!suggests || !file || typed.contains("```"_L1 + suggestionLanguage))
        return;
    const QStringList excerpt = anchorIn(*file, {}, shown.side, shown.first, shown.last).excerpt;
    const QString text = withParagraph(typed, suggestionBlock(excerpt.mid(excerpt.size() - shown.count())));
    // Words typed straight after the fence would become part of the code.
    m_document.hub.setText(slot, text + u'\n');
    if (auto *composer = qobject_cast<Composer *>(card->focusWidget()->parentWidget()))
        composer->placeCursor(static_cast<int>(text.lastIndexOf(u'\n')));
}

void LineCommands::link(const SelectedLines &lines, bool opensBrowser)
{
    if (!m_document.snapshot)
        return;
    if (lines.side == Side::Old && m_document.comparison && m_document.comparison->isRebased) {
        emit failed({Error::Kind::Misfit,
                     tr("These old lines were carried over to a new base, and are in no commit to link to.")});
        return;
    }
    const QUrl url = m_document.snapshot->capabilities.permalink(
        m_document.ref.repo, commitOf(m_document.shownRevision(), lines.side),
        {lines.file->pathOn(lines.side), lines.side, lines.first, lines.last});
    if (opensBrowser) {
        emit linkActivated(url);
        return;
    }
    QGuiApplication::clipboard()->setText(url.toString(QUrl::FullyEncoded));
    emit linkCopied(url);
}

} // namespace proofdeck
