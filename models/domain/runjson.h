#pragma once

#include "models/domain/result.h"
#include "models/domain/run.h"

#include <QJsonArray>
#include <QJsonObject>

// A run as it is stored, and as the command line prints it. Keys may be added, and never changed.

namespace proofdeck {

/// Without transcript and patch.
[[nodiscard]] QJsonObject runJson(const Run &run);
/// Fails for a damaged record, and for a kind or a state that this version does not know.
[[nodiscard]] Result<Run> parseRun(const QJsonObject &json);

/// A step or a warning, for a log.
[[nodiscard]] QJsonObject eventJson(const Run &run, const TranscriptEntry &entry);
[[nodiscard]] QJsonArray transcriptJson(const Transcript &transcript);
[[nodiscard]] Result<Transcript> parseTranscript(const QJsonArray &json);

} // namespace proofdeck
