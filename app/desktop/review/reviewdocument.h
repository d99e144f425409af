#pragma once

#include "app/source/changesource.h"
#include "models/diff/authorchange.h"
#include "models/items/commitmodel.h"
#include "models/items/conversationmodel.h"
#include "models/items/diffrowmodel.h"
#include "views/discussion/cardcontext.h"

namespace proofdeck {

/// The state of one open review. Each thing that can be done with it is a controller of its own.
struct ReviewDocument
{
    ReviewDocument(Services services, ReviewId id, Highlighter &highlighter);

    Services services;
    ReviewId id;
    std::unique_ptr<ChangeSource> source;

    CardContext cards;
    DiscussionState &discussion = cards.discussion();
    DraftEditor &editor = cards.editor();
    DiscussionActions &actions = cards.actions();

    /// Null until the first load ends.
    SnapshotPtr snapshot;
    /// Of the whole diff, which streams into `rows` before there is a snapshot.
    Revision revision;
    /// What `rows` show in place of that diff.
    std::optional<Comparison> comparison;
    DiffRowModel rows;
    ConversationModel conversation;
    CommitModel commits;
    /// By thread, once the checklist has been shown.
    QHash<qint64, AuthorChange> authorChanges;
    /// Whether a file of the whole diff is marked, whatever `rows` show.
    std::function<bool(const FileDiff &)> isViewed;

    /// Whose draft and marks it shows. Empty until somebody is signed in, and never changed after that.
    QString owner;

    /// Sets `owner`, if somebody has signed in.
    void noteOwner();
    /// Of that draft and those marks. It changes when somebody signs in, and when the repository turns out renamed.
    [[nodiscard]] Result<QString> storeKey() const;
    /// Only for the parts that a topic's page has.
    [[nodiscard]] const TopicRef &topicRef() const { return std::get<TopicRef>(id); }

    [[nodiscard]] const Diff &wholeDiff() const { return comparison ? snapshot->diff : rows.givenDiff(); }
    /// For lines of the whole diff's own version.
    [[nodiscard]] Placement placeShown(const LineAnchor &anchor) const;
    /// Every thread, draft comment, question and finding, where it lies in the whole diff.
    [[nodiscard]] QList<Pin> pins() const;
    /// What somebody who approves should know, each in a few words.
    [[nodiscard]] QStringList openPoints() const;
    /// The commits of the two sides of `rows`.
    [[nodiscard]] Revision shownRevision() const;
    /// Whoever has read what `rows` show of a file has read all of its change.
    [[nodiscard]] bool showsAllThatIsNew() const;
    [[nodiscard]] bool showsHead() const { return shownRevision().head == revision.head; }
};

} // namespace proofdeck
