#pragma once

#include "models/domain/draft.h"

namespace proofdeck {

/// A private conversation with the agent about some lines, a file or the whole change. What was said is in its run.
struct Question
{
    qint64 id = 0;
    /// Without a path, it is about the whole change.
    LineAnchor anchor;
    /// The text of the draft comment that it is about. Usually empty.
    QString draftComment;
    /// 0 until it is first asked.
    qint64 runId = 0;
    /// The thread on which it asks for the agent's opinion. Usually 0.
    qint64 threadId = 0;

    [[nodiscard]] bool isAboutWholeChange() const { return anchor.range.path.isEmpty(); }
    /// Where its first text and each follow-up are typed.
    [[nodiscard]] TextSlot slot() const { return {TextSlot::Kind::Question, id}; }
    bool operator==(const Question &) const = default;
};

/// One turn of such a conversation.
struct Exchange
{
    QString question;
    /// Empty if the turn did not finish.
    QString answer;

    bool operator==(const Exchange &) const = default;
};

} // namespace proofdeck
