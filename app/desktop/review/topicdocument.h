#pragma once

#include "app/review/account/ownership.h"
#include "app/review/services.h"
#include "models/diff/versions.h"
#include "models/items/commitmodel.h"
#include "models/items/conversationmodel.h"
#include "models/items/diffrowmodel.h"
#include "views/discussion/discussionhub.h"

namespace proofdeck {

/// The state of one open pull request or issue. Each thing that can be done with it is a controller of its own.
struct TopicDocument
{
    Services services;
    TopicRef ref;
    DiscussionHub hub;
    /// Null until the first load ends.
    SnapshotPtr snapshot;
    /// Of the pull request's diff, which streams into `rows` before there is a snapshot.
    Revision revision;
    /// What `rows` show in place of that diff.
    std::optional<Comparison> comparison;
    DiffRowModel rows;
    ConversationModel conversation;
    CommitModel commits;

    /// Whose draft and marks it shows. Empty until somebody is signed in, and never changed after that.
    QString owner;

    /// Of that draft and those marks. It changes when somebody signs in, and when the repository turns out renamed.
    [[nodiscard]] Result<QString> storeKey() const { return ownKey(services, ref, owner); }
    [[nodiscard]] const Diff &pullDiff() const { return comparison ? snapshot->diff : rows.givenDiff(); }
    /// The commits of the two sides of `rows`.
    [[nodiscard]] Revision shownRevision() const
    {
        return comparison ? Revision{comparison->scope.from, comparison->scope.to} : revision;
    }
    /// Whoever has read what `rows` show of a file has read all of its change.
    [[nodiscard]] bool showsAllThatIsNew() const
    {
        return !comparison || comparison->scope.kind == DiffScope::Kind::SinceReview;
    }
    [[nodiscard]] bool showsHead() const { return shownRevision().head == revision.head; }
};

} // namespace proofdeck
