#pragma once

#include "models/domain/proposal.h"
#include "models/domain/result.h"

#include <QJsonObject>

namespace proofdeck {

/// As it is stored, and as the command line prints it. Every kind has all the keys, and leaves empty those that it
/// does not use. Keys may be added, and never changed.
[[nodiscard]] QJsonObject proposalJson(const Proposal &proposal);
/// Fails for a kind, a state or a verdict that this version does not know.
[[nodiscard]] Result<Proposal> parseProposal(const QJsonObject &json);

} // namespace proofdeck
