#pragma once

#include "app/agent/agentrunner.h"
#include "app/agent/jsonlines.h"
#include "app/agent/streamjson.h"

#include <QStringDecoder>

namespace proofdeck {

/// Runs a program that takes a prompt, prints text or Cursor's `stream-json`, and ends. It keeps no conversation.
class CommandRunner final : public AgentRunner
{
public:
    explicit CommandRunner(Turn turn);

private:
    Result<> launch() override;
    void read(const QByteArray &bytes) override;
    Result<> judgeEnding() override;

    [[nodiscard]] Result<QString> writeToolConfig() const;
    void noteEvent(const QJsonObject &event);
    JsonLines m_lines;
    StreamJson m_stream;
    /// A character may be split between two reads.
    QStringDecoder m_decoder{QStringDecoder::Utf8};
};

} // namespace proofdeck
