#pragma once

#include "app/automation/tools/forgetools.h"

// The tools that write. Each checks its call, records a proposal and answers at once.

namespace proofdeck {

Task<QString> proposeComment(ToolContextPtr context, QJsonObject arguments);
Task<QString> proposeEdit(ToolContextPtr context, QJsonObject arguments);
Task<QString> proposeIssue(ToolContextPtr context, QJsonObject arguments);
Task<QString> proposeLabels(ToolContextPtr context, QJsonObject arguments);
Task<QString> proposeReview(ToolContextPtr context, QJsonObject arguments);

/// The thread of that comment if it has one, and else the conversation.
[[nodiscard]] PostPlace placeOfAnswerTo(const ReviewSnapshot &snapshot, qint64 commentId);

} // namespace proofdeck
