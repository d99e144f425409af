#include "app/agent/acpmessages.h"

#include "app/agent/mcp.h"
#include "models/diff/editpreview.h"

#include <QJsonDocument>

namespace proofdeck::acp {

namespace {

constexpr qsizetype longestReportedText = 200;

/// The values may stand in groups.
QStringList optionValues(const QJsonArray &options)
{
    QStringList values;
    for (const QJsonValue option : options) {
        values += option["options"_L1].isArray() ? optionValues(option["options"_L1].toArray())
                                                 : QStringList{option["value"_L1].toString()};
    }
    return values;
}

QList<PlanStep> readPlan(const QJsonArray &entries)
{
    constexpr qsizetype mostSteps = 50;
    QList<PlanStep> plan;
    for (qsizetype at = 0; at < std::min(entries.size(), mostSteps); ++at) {
        const QJsonValue status = entries[at]["status"_L1];
        plan.append({entries[at]["content"_L1].toString().simplified().left(longestReportedText),
                     status == "completed"_L1         ? PlanStep::State::Completed
                         : status == "in_progress"_L1 ? PlanStep::State::InProgress
                                                      : PlanStep::State::Pending});
    }
    return plan;
}

} // namespace

ModelChoice readModelChoice(const QJsonObject &session)
{
    for (const QJsonValue option : session["configOptions"_L1].toArray()) {
        if (option["category"_L1] == "model"_L1 || option["id"_L1] == "model"_L1)
            return {option["currentValue"_L1].toString().left(longestReportedText),
                    optionValues(option["options"_L1].toArray()), option["id"_L1].toString()};
    }
    ModelChoice choice{session["models"_L1]["currentModelId"_L1].toString().left(longestReportedText)};
    for (const QJsonValue model : session["models"_L1]["availableModels"_L1].toArray())
        choice.offered.append(model["modelId"_L1].toString());
    return choice;
}

bool readReport(const QJsonObject &update, AgentReport &report)
{
    const QJsonValue kind = update["sessionUpdate"_L1];
    const QJsonValue cost = update["cost"_L1];
    if (kind == "plan"_L1)
        report.plan = readPlan(update["entries"_L1].toArray());
    if (kind == "usage_update"_L1)
        report.tokens = update["used"_L1].toInteger(report.tokens);
    if (kind == "usage_update"_L1 && cost["amount"_L1].isDouble()) {
        report.cost = cost["amount"_L1].toDouble();
        report.currency = cost["currency"_L1].toString().left(3);
    }
    return kind == "plan"_L1 || kind == "usage_update"_L1;
}

QJsonObject updatedToolCall(QJsonObject call, const QJsonObject &update)
{
    for (const QLatin1StringView key : {"title"_L1, "kind"_L1, "rawInput"_L1, "content"_L1, "_meta"_L1}) {
        const QJsonValue value = update[key];
        if (!value.toString().isEmpty() || !value.toObject().isEmpty() || !value.toArray().isEmpty())
            call.insert(key, value);
    }
    // What a finished call printed is not needed again.
    if (update["status"_L1] == "completed"_L1 || update["status"_L1] == "failed"_L1)
        call.remove("content"_L1);
    return call;
}

QString toolInputText(const QJsonObject &call)
{
    const QJsonValue input = call["rawInput"_L1];
    if (input["command"_L1].isString())
        return input["command"_L1].toString();
    return input.toObject().isEmpty() ? QString()
                                      : QString::fromUtf8(QJsonDocument(input.toObject()).toJson()).trimmed();
}

bool callsOwnTool(const QJsonObject &call, const QStringList &names)
{
    if (const QJsonValue origin = call["_meta"_L1]["gemini-cli"_L1]["mcp"_L1]; origin.isObject())
        return origin["server_name"_L1] == toolServerName && names.contains(origin["tool_name"_L1].toString());
    // As Claude Code, omp, opencode and Codex name them.
    static const QRegularExpression title(uR"(\A(?|(?:mcp__)?%1__?(\w+)|%1: (\w+))\z)"_s.arg(toolServerName));
    const QString kind = call["kind"_L1].toString(u"other"_s);
    const QJsonValue input = call["rawInput"_L1];
    // The model chooses the title of a command or an edit. Codex gives a tool the kind of a command, but names the
    // server.
    const bool isTool = kind == "other"_L1 || input["server"_L1] == toolServerName;
    return isTool && input["command"_L1].isUndefined()
        && names.contains(title.match(call["title"_L1].toString()).captured(1));
}

PermissionRequest readPermissionRequest(const QJsonObject &call, const QJsonArray &options, const QString &checkout)
{
    QStringList edits;
    for (const QJsonValue item : call["content"_L1].toArray()) {
        if (item["type"_L1] == "diff"_L1)
            edits.append(item["path"_L1].toString().remove(checkout + u'/') + u'\n'
                         + editPreview(item["oldText"_L1].toString(), item["newText"_L1].toString()));
    }
    // A command is shown as what it is, whatever else comes with it.
    const bool isEdit = !edits.isEmpty() && call["rawInput"_L1]["command"_L1].isUndefined();
    PermissionRequest request{.title = call["title"_L1].toString().remove(checkout + u'/'),
                              .detail = isEdit ? edits.join("\n\n"_L1) : toolInputText(call),
                              .isEdit = isEdit};
    for (const QJsonValue option : options) {
        const QString kind = option["kind"_L1].toString();
        request.options.append({option["optionId"_L1].toString(), option["name"_L1].toString(),
                                kind.startsWith("allow"_L1), kind.endsWith("always"_L1)});
    }
    return request;
}

QString toolResultText(const QJsonArray &content)
{
    QStringList parts;
    for (const QJsonValue item : content)
        parts.append(item["type"_L1] == "diff"_L1 ? item["path"_L1].toString()
                                                  : item["content"_L1]["text"_L1].toString());
    return withoutTerminalCodes(parts.join(u'\n').trimmed());
}

TranscriptEntry::Status toolStatus(const QString &status)
{
    using Status = TranscriptEntry::Status;
    static const QHash<QString, Status> statuses{{u"pending"_s, Status::Running},
                                                 {u"in_progress"_s, Status::Running},
                                                 {u"completed"_s, Status::Done},
                                                 {u"failed"_s, Status::Failed}};
    return statuses.value(status, Status::None);
}

Result<> judgeStop(const QString &agent, const QString &reason)
{
    if (reason == "end_turn"_L1)
        return {};
    const QHash<QString, QString> causes{{u"max_tokens"_s, Tr::tr("it ran out of tokens")},
                                         {u"max_turn_requests"_s, Tr::tr("it used up its requests to the model")},
                                         {u"refusal"_s, Tr::tr("it refused the task")}};
    return failure(Error::Kind::Agent,
                   Tr::tr("%1 did not finish: %2.").arg(agent, causes.value(reason, reason.left(100))));
}

} // namespace proofdeck::acp
