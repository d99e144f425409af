#pragma once

#include "models/domain/secrets.h"

#include <QDateTime>

namespace proofdeck {

struct TranscriptEntry
{
    enum class Kind { Prompt, Message, Thought, Tool, Step, Warning, Noise };
    enum class Status { None, Running, Done, Failed };

    Kind kind = Kind::Step;
    /// For a tool, its title.
    QString text;
    /// Shown on request: a tool's input and result, or a whole seed.
    QString detail;
    /// Joins the parts of one message or tool call. For a step or a warning, its name in logs.
    QString key;
    Status status = Status::None;
    QDateTime time;
    /// Set by the transcript, and rising.
    int serial = 0;

    void mask(const Secrets &secrets);
    bool operator==(const TranscriptEntry &) const = default;
};

/// What happened in a run. It stays small whatever the agent prints: long texts lose their start, and a long run its
/// oldest entries by the agent.
class Transcript
{
public:
    Transcript() = default;
    explicit Transcript(QList<TranscriptEntry> entries) : m_entries(std::move(entries)) {}

    [[nodiscard]] const QList<TranscriptEntry> &entries() const { return m_entries; }

    /// Text continues the last entry if that has the same kind and key. A tool call of this turn takes over what the
    /// update gives. `secrets` are masked, also one that arrives in two parts.
    void add(TranscriptEntry part, const Secrets &secrets = {});
    /// For secrets that became known after the entries were added.
    void mask(const Secrets &secrets);
    /// Marks the tool calls that never ended.
    void endTurn();

private:
    [[nodiscard]] TranscriptEntry *continuedBy(const TranscriptEntry &part);
    void makeRoom();

    QList<TranscriptEntry> m_entries;
};

} // namespace proofdeck
