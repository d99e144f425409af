#include "app/agent/streamjson.h"

#include "models/domain/text.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace proofdeck {

namespace {

TranscriptEntry readStreamedToolCall(const QJsonObject &event)
{
    using Status = TranscriptEntry::Status;
    const QJsonObject calls = event["tool_call"_L1].toObject();
    const QStringList names = calls.keys();
    const QString name = names.filter(u"ToolCall"_s).value(0, names.value(0));
    const QJsonValue call = calls[name];
    const QJsonValue arguments = call["args"_L1];
    const QString subject =
        arguments["command"_L1].toString(arguments["path"_L1].toString(arguments["name"_L1].toString()));
    const QJsonObject result = call["result"_L1].toObject();
    const Status status = event["subtype"_L1] != "completed"_L1 ? Status::Running
        : result.isEmpty() || result.contains("success"_L1)     ? Status::Done
                                                                : Status::Failed;
    return {TranscriptEntry::Kind::Tool, QString(QString(name).remove("ToolCall"_L1) + u' ' + subject).trimmed(),
            QString::fromUtf8(QJsonDocument(call.toObject()).toJson()).trimmed(), event["call_id"_L1].toString(),
            status};
}

} // namespace

QList<TranscriptEntry> StreamJson::read(const QJsonObject &event)
{
    using Kind = TranscriptEntry::Kind;
    m_hasEvents = true;
    const QString type = event["type"_L1].toString();
    QList<TranscriptEntry> parts;
    if (type == "assistant"_L1) {
        ++m_messages;
        for (const QJsonValue part : event["message"_L1]["content"_L1].toArray())
            parts.append(
                {.kind = Kind::Message, .text = part["text"_L1].toString(), .key = QString::number(m_messages)});
    } else if (type == "thinking"_L1 && event["text"_L1].isString()) {
        parts.append({Kind::Thought, event["text"_L1].toString()});
    } else if (type == "tool_call"_L1) {
        parts.append(readStreamedToolCall(event));
    } else if (type == "result"_L1 && event["is_error"_L1].toBool()) {
        m_reportedError = event["result"_L1].toString();
    } else if (type == "result"_L1 && m_messages == 0) {
        // Otherwise it only repeats the messages, joined.
        parts.append({Kind::Message, event["result"_L1].toString()});
    }
    return parts;
}

} // namespace proofdeck
