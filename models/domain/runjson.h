#pragma once

#include "models/domain/run.h"

#include <QJsonArray>
#include <QJsonObject>

// A run as it is stored, and as the command line prints it. Keys may be added, and never changed.

namespace proofdeck {

template<typename Enum, size_t Count>
[[nodiscard]] QString nameIn(const std::array<QLatin1StringView, Count> &names, Enum value)
{
    return names[static_cast<size_t>(value)];
}

/// The enum's first value for a name that is not listed.
template<typename Enum, size_t Count>
[[nodiscard]] Enum valueIn(const std::array<QLatin1StringView, Count> &names, const QJsonValue &name)
{
    return static_cast<Enum>((std::ranges::find(names, name.toString()) - names.begin()) % Count);
}

/// Without transcript and patch.
[[nodiscard]] QJsonObject runJson(const Run &run);
[[nodiscard]] Run readRun(const QJsonObject &json);

/// A step or a warning, for a log.
[[nodiscard]] QJsonObject eventJson(const Run &run, const TranscriptEntry &entry);
[[nodiscard]] QJsonArray transcriptJson(const Transcript &transcript);
[[nodiscard]] Transcript readTranscript(const QJsonArray &json);

} // namespace proofdeck
