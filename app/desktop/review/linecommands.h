#pragma once

#include "app/desktop/review/draftcontroller.h"
#include "app/desktop/review/scopecontroller.h"

namespace proofdeck {

/// Acts on the lines selected in the diff, whichever changes it shows: a comment or a suggestion.
/// A composer opens at once, since the next key is meant for it. Whatever takes the network follows.
class LineCommands : public QObject
{
    Q_OBJECT

public:
    LineCommands(ReviewDocument &document, DraftController &drafts, ScopeController &scope, DiffView &view);

    /// On the whole diff's version if they are lines of that, and else on the one that is shown.
    [[nodiscard]] LineAnchor anchorOf(const SelectedLines &lines) const;
    /// Files are shown before the snapshot confirms their commits. The comments that were begun meanwhile get theirs
    /// now.
    void confirmEarlyComments();

signals:
    void failed(const proofdeck::Error &error);

private:
    struct EarlyComment
    {
        LineAnchor anchor;
        FilePtr file;
    };

    /// They are lines of the pull request's own diff, whichever changes are shown.
    [[nodiscard]] bool showsOwnLines(const SelectedLines &lines) const;
    void comment(const SelectedLines &lines, bool suggests);
    std::optional<qint64> commentOnWholeDiff(const SelectedLines &lines);
    std::optional<qint64> commentOnComparison(const SelectedLines &lines);
    void compose(qint64 id, const LineRange &shown, bool suggests);

    ReviewDocument &m_document;
    DraftController &m_drafts;
    ScopeController &m_scope;
    DiffView &m_view;
    /// By id, the comments that were begun before the commits were known.
    QHash<qint64, EarlyComment> m_earlyComments;
};

} // namespace proofdeck
