#pragma once

#include "models/domain/discussion.h"

#include <algorithm>

namespace proofdeck {

/// Times have whole seconds, and a change within the same second counts.
[[nodiscard]] inline bool hasBaseChangedSince(const Discussion &discussion, const QDateTime &time)
{
    return std::ranges::any_of(discussion.events, [&](const TopicEvent &event) {
        return event.kind == TopicEvent::Kind::BaseChanged
            && event.created.toSecsSinceEpoch() >= time.toSecsSinceEpoch();
    });
}

} // namespace proofdeck
