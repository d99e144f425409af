#pragma once

#include "app/forge/api/subjectapi.h"
#include "models/domain/discussion.h"

namespace proofdeck {

/// The emoji under a comment.
class ReactionsApi : public SubjectApi
{
public:
    virtual Task<QList<Reaction>> list(const TopicRef &ref, const Comment &comment) const = 0;
    /// The viewer's. Safe to repeat.
    virtual Task<> setReaction(const TopicRef &ref, const Comment &comment, const QString &content,
                               bool isSet) const = 0;
    /// The same, and says whether it is new. Of two programs that add it at once, only one is told so.
    virtual Task<bool> addReaction(const TopicRef &ref, const Comment &comment, const QString &content) const = 0;
};

} // namespace proofdeck
