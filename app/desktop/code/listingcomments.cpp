#include "app/desktop/code/listingcomments.h"

#include "models/diff/placement.h"

#include <QClipboard>
#include <QGuiApplication>

namespace proofdeck {

ListingComments::ListingComments(ReviewPage &page, CodeBrowser &browser)
    : m_page(page)
    , m_document(page.document())
    , m_browser(browser)
{
    connect(&browser, &CodeBrowser::paneMade, this, [this](CodePane &pane) {
        connect(&m_browser, &CodeBrowser::listingShown, this, &ListingComments::showPins);
        connect(&m_document.cards, &CardContext::changed, this, &ListingComments::showPins);
        connect(&pane.view(), &DiffView::commentRequested, this, &ListingComments::comment);
        connect(&pane.view(), &DiffView::moveRequested, this, [this](const SelectedLines &lines) {
            if (const auto anchor = anchorOf(lines))
                emit m_document.actions.moveToRequested(*anchor);
        });
        connect(&pane.view(), &DiffView::linkRequested, this, &ListingComments::link);
        connect(&pane.view(), &DiffView::suggestionRequested, this,
                [this] { m_page.showHint(tr("Suggest a change in the diff. Here you can comment, with c.")); });
    });
}

bool ListingComments::showsVersionUnderReview() const
{
    const FilePtr file = m_browser.listing();
    if (!file)
        return false;
    const Side side = wholeFile(file).side;
    return commitOf(m_browser.versionOf(m_browser.pane().view()).revision, side) == commitOf(m_document.revision, side);
}

void ListingComments::showPins()
{
    QList<Pin> pins;
    if (showsVersionUnderReview()) {
        pins = m_document.pins();
        const Side side = wholeFile(m_browser.listing()).side;
        pins.removeIf(
            [&](const Pin &pin) { return pin.placement.range.side != side || pin.placement.range.path.isEmpty(); });
    }
    m_browser.pane().view().model().setPins(pins);
}

std::optional<LineAnchor> ListingComments::anchorOf(const SelectedLines &lines)
{
    if (!showsVersionUnderReview()) {
        m_page.showHint(tr("This is not the version under review, so it takes no comment."));
        return std::nullopt;
    }
    // The pane may have been filled from one commit's changes, which can know the file by another name.
    LineAnchor anchor = anchorIn(*lines.file, m_document.revision, lines.side, lines.first, lines.last);
    anchor.range.path = lines.file->pathOn(lines.side);
    anchor.range = placeLines(m_document.wholeDiff(), anchor.range).range;
    return anchor;
}

void ListingComments::comment(const SelectedLines &lines)
{
    const auto anchor = anchorOf(lines);
    const auto id = anchor ? m_page.drafts().commentOn(*anchor) : std::nullopt;
    if (Card *card = id ? m_browser.pane().view().revealCard({EntryId::Kind::Draft, *id}) : nullptr)
        card->compose();
}

void ListingComments::link(const SelectedLines &lines, bool opensBrowser)
{
    if (!m_document.id.topic()) {
        emit m_page.files().view().linkRequested(lines, opensBrowser);
        return;
    }
    const QString commit = commitOf(m_browser.versionOf(m_browser.pane().view()).revision, lines.side);
    const QUrl url = m_document.snapshot->capabilities.permalink(
        m_document.topicRef().repo, commit, {lines.file->pathOn(lines.side), lines.side, lines.first, lines.last});
    if (opensBrowser) {
        emit m_page.linkActivated(url);
        return;
    }
    QGuiApplication::clipboard()->setText(url.toString(QUrl::FullyEncoded));
    m_page.toast().showBriefly(Banner::Tone::Success, tr("Copied %1").arg(url.toDisplayString()));
}

} // namespace proofdeck
