#pragma once

#include "app/review/services.h"
#include "models/diff/snapshot.h"
#include "models/items/commitmodel.h"
#include "models/items/conversationmodel.h"
#include "models/items/diffrowmodel.h"
#include "views/common/discussionhub.h"

namespace proofdeck {

/// The state of one open pull request or issue. Each thing that can be done with it is a controller of its own.
struct TopicDocument
{
    Services services;
    TopicRef ref;
    DiscussionHub hub;
    /// Null until the first load ends.
    SnapshotPtr snapshot;
    /// Of the diff in `rows`, which streams in before there is a snapshot.
    Revision revision;
    DiffRowModel rows;
    ConversationModel conversation;
    CommitModel commits;
};

} // namespace proofdeck
