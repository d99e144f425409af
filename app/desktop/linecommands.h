#pragma once

#include "app/desktop/draftkeeper.h"
#include "app/desktop/scopecontroller.h"

namespace proofdeck {

/// Acts on the lines selected in the diff, whichever changes it shows: a comment, a suggestion, a permalink.
class LineCommands : public QObject
{
    Q_OBJECT

public:
    LineCommands(TopicDocument &document, DraftKeeper &drafts, ScopeController &scope, DiffView &view);

    /// Files can arrive before the topic names their commits. A comment that was asked for meanwhile opens now.
    void noteRevision();

signals:
    void linkCopied(const QUrl &url);
    void linkActivated(const QUrl &url);
    void failed(const proofdeck::Error &error);

private:
    void comment(const SelectedLines &lines, bool suggests);
    void compose(const LineAnchor &anchor, const LineRange &shown, bool suggests);
    void link(const SelectedLines &lines, bool opensBrowser);

    TopicDocument &m_document;
    DraftKeeper &m_drafts;
    ScopeController &m_scope;
    DiffView &m_view;
    /// The lines, and whether it is a suggestion.
    std::optional<std::pair<SelectedLines, bool>> m_earlyComment;
};

} // namespace proofdeck
