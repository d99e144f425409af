#pragma once

#include "models/domain/transcript.h"

#include <QJsonObject>

#include <optional>

namespace proofdeck {

/// Reads the events of Cursor's `stream-json`.
class StreamJson
{
public:
    /// What the event adds to the transcript. The parts of one message have the same key.
    [[nodiscard]] QList<TranscriptEntry> read(const QJsonObject &event);

    [[nodiscard]] bool hasEvents() const { return m_hasEvents; }
    [[nodiscard]] const std::optional<QString> &reportedError() const { return m_reportedError; }

private:
    int m_messages = 0;
    bool m_hasEvents = false;
    std::optional<QString> m_reportedError;
};

} // namespace proofdeck
