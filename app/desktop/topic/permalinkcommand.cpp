#include "app/desktop/topic/permalinkcommand.h"

#include "models/diff/placement.h"

#include <QClipboard>
#include <QGuiApplication>

namespace proofdeck {

PermalinkCommand::PermalinkCommand(const ReviewDocument &document, DiffView &view) : m_document(document)
{
    connect(&view, &DiffView::linkRequested, this, &PermalinkCommand::link);
}

void PermalinkCommand::link(const SelectedLines &lines, bool opensBrowser)
{
    if (!m_document.snapshot)
        return;
    if (lines.side == Side::Old && m_document.comparison && m_document.comparison->isRebased) {
        emit refused(tr("These old lines were carried over to a new base, and are in no commit to link to."));
        return;
    }
    const QUrl url = m_document.snapshot->capabilities.permalink(
        m_document.topicRef().repo, commitOf(m_document.shownRevision(), lines.side),
        {lines.file->pathOn(lines.side), lines.side, lines.first, lines.last});
    if (opensBrowser) {
        emit linkActivated(url);
        return;
    }
    QGuiApplication::clipboard()->setText(url.toString(QUrl::FullyEncoded));
    emit linkCopied(url);
}

} // namespace proofdeck
