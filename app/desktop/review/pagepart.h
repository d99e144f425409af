#pragma once

#include "app/review/load/open.h"
#include "views/widgets/pagecommands.h"

namespace proofdeck {

/// What some kinds of review add to their `ReviewPage`. A part puts its views into the page when it is made, and the
/// page calls its parts in the order in which they were made.
class PagePart : public QObject
{
    Q_OBJECT

public:
    /// Its share of each menu.
    [[nodiscard]] virtual PageCommands commands() const = 0;
    [[nodiscard]] virtual bool isLoading() const { return false; }
    /// What closing the page now would lose or hide, as a warning. Empty if nothing.
    [[nodiscard]] virtual QString closingRisk() { return {}; }

    /// The page has come to the front again.
    virtual void wake() {}
    /// Another program has written to the store.
    virtual void storeChanged() {}
    /// `previous` is null after the first load.
    virtual void showLoaded(const OpenReview & /*opened*/, const SnapshotPtr & /*previous*/) {}
    /// A load has failed, and the earlier one stays on screen. True if this part has told the reader.
    virtual bool handleRefreshError(const Error & /*error*/) { return false; }
    /// A link in a comment was clicked. True if this part has opened it.
    virtual bool followLink(const QUrl & /*url*/) { return false; }
    /// See `Page::pickFile`.
    virtual bool pickFile() { return false; }

    /// Adds its keys to `Page::place`, and gets that back after the first load of a later run.
    virtual void savePlace(QJsonObject & /*place*/) const {}
    virtual void restorePlace(const QJsonObject & /*place*/) {}
};

} // namespace proofdeck
