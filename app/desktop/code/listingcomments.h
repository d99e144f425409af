#pragma once

#include "app/desktop/code/codebrowser.h"

namespace proofdeck {

/// Threads, draft comments and permalinks in the code pane. Comments are for the head and the base under review.
class ListingComments : public QObject
{
    Q_OBJECT

public:
    ListingComments(ReviewPage &page, CodeBrowser &browser);

    /// Says why if those lines take no comment.
    [[nodiscard]] std::optional<LineAnchor> anchorOf(const SelectedLines &lines);

private:
    [[nodiscard]] bool showsVersionUnderReview() const;
    void showPins();
    void comment(const SelectedLines &lines);
    void link(const SelectedLines &lines, bool opensBrowser);

    ReviewPage &m_page;
    ReviewDocument &m_document;
    CodeBrowser &m_browser;
};

} // namespace proofdeck
