#include "app/desktop/review/linecommands.h"

#include "app/review/place.h"
#include "models/diff/placement.h"
#include "models/domain/posttext.h"
#include "views/discussion/composer.h"

namespace proofdeck {

namespace {

LineRange rangeOf(const SelectedLines &lines)
{
    return {lines.file->path, lines.side, lines.first, lines.last};
}

LineAnchor anchorInWholeDiff(const ReviewDocument &document, const SelectedLines &lines)
{
    const auto &[file, side, first, last] = lines;
    // With whitespace hidden, an old line is shown with its new text.
    const FilePtr own = document.wholeDiff().files().value(
        document.wholeDiff().indexOf(Placement{.range = rangeOf(lines), .patchSubject = file->subject}));
    // Only the snapshot confirms which commits the lines are of.
    return anchorIn(own && own->takesComment(side, first, last) ? *own : *file,
                    document.snapshot ? document.revision : Revision(), side, first, last);
}

} // namespace

LineCommands::LineCommands(ReviewDocument &document, DraftController &drafts, ScopeController &scope, DiffView &view)
    : m_document(document)
    , m_drafts(drafts)
    , m_scope(scope)
    , m_view(view)
{
    connect(&view, &DiffView::commentRequested, this, [this](const SelectedLines &lines) { comment(lines, false); });
    connect(&view, &DiffView::suggestionRequested, this, [this](const SelectedLines &lines) { comment(lines, true); });
    connect(&view, &DiffView::moveRequested, this, [this](const SelectedLines &lines) {
        if (m_document.snapshot && showsOwnLines(lines))
            emit m_document.actions.moveToRequested(anchorInWholeDiff(m_document, lines));
        else
            emit m_view.noted(tr("Select the new lines among all changes first."));
    });
}

LineAnchor LineCommands::anchorOf(const SelectedLines &lines) const
{
    if (showsOwnLines(lines))
        return anchorInWholeDiff(m_document, lines);
    return anchorIn(*lines.file, m_document.shownRevision(), lines.side, lines.first, lines.last);
}

void LineCommands::confirmEarlyComments()
{
    const auto early = std::exchange(m_earlyComments, {});
    for (const auto &[id, begun] : early.asKeyValueRange()) {
        LineAnchor anchor = begun.anchor;
        const FilePtr file = m_document.wholeDiff().find(anchor.range.path, anchor.range.side);
        // Otherwise it was begun on another version, and is found by its excerpt.
        if (!file || !isSameChange(*file, *begun.file))
            continue;
        anchor.commit = commitOf(m_document.revision, anchor.range.side);
        m_drafts.placeComment(id, anchor, m_document.placeShown(anchor));
    }
}

bool LineCommands::showsOwnLines(const SelectedLines &lines) const
{
    return !m_document.comparison || lines.last == 0 || (lines.side == Side::New && m_document.showsHead());
}

void LineCommands::comment(const SelectedLines &lines, bool suggests)
{
    if (suggests && lines.side == Side::Old) {
        emit failed({Error::Kind::UnplacedComment, tr("A suggestion replaces lines of the new version."),
                     tr("Select those, or write a comment.")});
        return;
    }
    if (const auto id = showsOwnLines(lines) ? commentOnWholeDiff(lines) : commentOnComparison(lines))
        compose(*id, rangeOf(lines), suggests);
}

std::optional<qint64> LineCommands::commentOnWholeDiff(const SelectedLines &lines)
{
    const LineAnchor anchor = anchorInWholeDiff(m_document, lines);
    const auto id = m_drafts.commentOn(anchor);
    if (const FilePtr file = m_document.wholeDiff().find(anchor.range.path, anchor.range.side);
        id && file && !m_document.snapshot)
        m_earlyComments.insert(*id, {anchor, file});
    return id;
}

std::optional<qint64> LineCommands::commentOnComparison(const SelectedLines &lines)
{
    for (const Pin &pin : m_scope.pins()) {
        if (pin.entry.kind == EntryId::Kind::Draft && !pin.placement.isOutdated()
            && pin.placement.range == rangeOf(lines))
            return pin.entry.id;
    }

    // It is written on the version that is shown, and moves to the pull request's own lines once those are found.
    const LineAnchor shown = anchorOf(lines);
    const auto id = m_drafts.beginComment(shown);
    const auto files = m_document.source->files();
    if (!id || !files)
        return id;
    whenDone(commentInComparison(*files, m_document.snapshot, *m_document.comparison, rangeOf(lines)), this,
             [this, id, shown, revision = m_document.revision](const Result<PlacedComment> &placed) {
                 // The load that brought another revision has placed it too.
                 if (revision != m_document.revision)
                     return;
                 if (placed) {
                     m_drafts.placeComment(*id, placed->comment.anchor, placed->placement);
                 } else if (placed.error().kind == Error::Kind::UnplacedComment) {
                     m_drafts.placeComment(*id, shown, {shown.range, Placement::Fit::Outdated});
                     // With cached files this runs before the composer opens, which would hide the message.
                     QMetaObject::invokeMethod(
                         this, [this, unplaced = placed.error()] { emit failed(unplaced); }, Qt::QueuedConnection);
                 }
                 // After any other error it keeps its anchor, which the next load places.
             });
    return id;
}

void LineCommands::compose(qint64 id, const LineRange &shown, bool suggests)
{
    if (m_document.comparison)
        m_scope.pinEntry({EntryId::Kind::Draft, id}, shown);
    Card *card = m_view.revealCard({EntryId::Kind::Draft, id});
    if (!card)
        return;
    card->compose();
    const TextSlot slot{TextSlot::Kind::DraftComment, id};
    const QString typed = m_document.editor.text(slot);
    const FilePtr file = m_document.rows.diff().files().value(m_document.rows.fileOfCard({EntryId::Kind::Draft, id}));
    if (!suggests || !file || typed.contains("```"_L1 + suggestionLanguage))
        return;
    const QStringList code = anchorIn(*file, {}, shown.side, shown.first, shown.last).code();
    const QString text = withParagraph(typed, suggestionBlock(code));
    // Words typed straight after the fence would become part of the code.
    m_document.editor.setText(slot, text + u'\n');
    if (auto *composer = qobject_cast<Composer *>(card->focusWidget()->parentWidget()))
        composer->placeCursor(static_cast<int>(text.lastIndexOf(u'\n')));
}

} // namespace proofdeck
