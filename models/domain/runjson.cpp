#include "models/domain/runjson.h"

#include "models/domain/enumnames.h"
#include "models/domain/json.h"
#include "models/domain/proposaljson.h"

namespace proofdeck {

namespace {

constexpr std::array entryKindNames{"prompt"_L1, "message"_L1, "thought"_L1, "tool"_L1,
                                    "step"_L1,   "warning"_L1, "noise"_L1};
constexpr std::array entryStatusNames{""_L1, "running"_L1, "done"_L1, "failed"_L1};

QJsonObject reportJson(const AgentReport &report)
{
    QJsonArray plan;
    for (const PlanStep &step : report.plan)
        plan.append(QJsonObject{{u"text"_s, step.text}, {u"state"_s, nameIn(planStateNames, step.state)}});
    return {{u"plan"_s, plan},
            {u"model"_s, report.model},
            {u"tokens"_s, report.tokens == 0 ? QJsonValue() : report.tokens},
            {u"cost"_s, report.currency.isEmpty() ? QJsonValue() : report.cost},
            {u"currency"_s, report.currency}};
}

AgentReport readReport(const QJsonValue &json, NameReader &names)
{
    AgentReport report{{},
                       json["model"_L1].toString(),
                       json["tokens"_L1].toInteger(),
                       json["cost"_L1].toDouble(),
                       json["currency"_L1].toString()};
    for (const QJsonValue step : json["plan"_L1].toArray())
        report.plan.append(
            {step["text"_L1].toString(), names.read<PlanStep::State>(planStateNames, step["state"_L1].toString())});
    return report;
}

QJsonValue unfinishedJson(const StoredChanges &changes)
{
    if (changes.commit.isEmpty())
        return {};
    return QJsonObject{{u"commit"_s, changes.commit}, {u"secrets"_s, QJsonArray::fromStringList(changes.secrets)}};
}

QJsonObject exchangeJson(const Exchange &exchange)
{
    return {{u"question"_s, exchange.question}, {u"answer"_s, exchange.answer}};
}

Exchange readExchange(const QJsonValue &json)
{
    return {json["question"_L1].toString(), json["answer"_L1].toString()};
}

QJsonObject openThreadJson(const OpenThread &thread)
{
    return {{u"id"_s, thread.id},
            {u"path"_s, thread.range.path},
            {u"side"_s, sideName(thread.range.side)},
            {u"start_line"_s, thread.range.first},
            {u"line"_s, thread.range.last},
            {u"author"_s, thread.author},
            {u"comment"_s, thread.comment},
            {u"asked"_s, thread.isAsked}};
}

OpenThread readOpenThread(const QJsonValue &json, NameReader &names)
{
    return {json["id"_L1].toInteger(),
            {json["path"_L1].toString(), names.read(parseSide, json["side"_L1].toString()),
             json["start_line"_L1].toInt(), json["line"_L1].toInt()},
            json["author"_L1].toString(),
            json["comment"_L1].toString(),
            json["asked"_L1].toBool()};
}

QJsonObject entryJson(const TranscriptEntry &entry)
{
    return {{u"kind"_s, nameIn(entryKindNames, entry.kind)},
            {u"text"_s, entry.text},
            {u"detail"_s, entry.detail},
            {u"key"_s, entry.key},
            {u"status"_s, nameIn(entryStatusNames, entry.status)},
            {u"time"_s, entry.time.toString(Qt::ISODateWithMs)},
            {u"serial"_s, entry.serial}};
}

} // namespace

QJsonObject runJson(const Run &run)
{
    return withTopicRef(run.ref,
                        {{u"id"_s, run.id},
                         {u"task"_s, run.task.kind->name},
                         {u"comment"_s, run.task.kind->namesComment() ? QJsonValue(run.task.commentId) : QJsonValue()},
                         {u"question"_s, run.isQuestion() ? QJsonValue(run.task.questionId) : QJsonValue()},
                         {u"checkout"_s, run.checkout ? QJsonValue(run.checkout->key()) : QJsonValue()},
                         {u"exchanges"_s, jsonList(run.exchanges, exchangeJson)},
                         {u"threads"_s, jsonList(run.threads, openThreadJson)},
                         {u"policy"_s, run.policy->name},
                         {u"agent"_s, run.agent},
                         {u"seed"_s, run.seed},
                         {u"head"_s, run.head},
                         {u"requester"_s, run.requester},
                         {u"request_url"_s, run.requestUrl.toString()},
                         {u"trigger"_s, run.trigger},
                         {u"memory"_s, run.memory},
                         {u"branch_accepted"_s, run.isBranchAccepted},
                         {u"created"_s, run.created.toString(Qt::ISODate)},
                         {u"state"_s, nameIn(runStateNames, run.state)},
                         {u"problem"_s, run.problem},
                         {u"unattended"_s, run.isUnattended},
                         {u"model"_s, run.model},
                         {u"unfinished"_s, unfinishedJson(run.unfinished)},
                         {u"refused_hosts"_s, QJsonArray::fromStringList(run.refusedHosts)},
                         {u"report"_s, reportJson(run.report)},
                         {u"proposals"_s, jsonList(run.proposals, proposalJson)}});
}

Result<Run> parseRun(const QJsonObject &json)
{
    const auto kind = runKindNamed(json["task"_L1].toString());
    if (!kind)
        return failure(kind);
    const auto policy = runPolicyNamed(json["policy"_L1].toString());
    if (!policy)
        return failure(policy);

    NameReader names;
    Run run{.id = json["id"_L1].toInteger(),
            .ref = readTopicRef(json),
            .task = {*kind, json["comment"_L1].toInteger(), json["question"_L1].toInteger()},
            .policy = *policy,
            .agent = json["agent"_L1].toString(),
            .seed = json["seed"_L1].toString(),
            .head = json["head"_L1].toString(),
            .requester = json["requester"_L1].toString(),
            .requestUrl = QUrl(json["request_url"_L1].toString()),
            .trigger = json["trigger"_L1].toString(),
            .memory = json["memory"_L1].toString(),
            .isBranchAccepted = json["branch_accepted"_L1].toBool(),
            .created = QDateTime::fromString(json["created"_L1].toString(), Qt::ISODate),
            .isUnattended = json["unattended"_L1].toBool(),
            .model = json["model"_L1].toString(),
            .state = names.read<Run::State>(runStateNames, json["state"_L1].toString()),
            .problem = json["problem"_L1].toString(),
            .unfinished = {.commit = json["unfinished"_L1]["commit"_L1].toString(),
                           .secrets = json["unfinished"_L1]["secrets"_L1].toVariant().toStringList()},
            .refusedHosts = json["refused_hosts"_L1].toVariant().toStringList(),
            .report = readReport(json["report"_L1], names),
            .exchanges = readJsonList(json["exchanges"_L1], readExchange)};
    if (const QString key = json["checkout"_L1].toString(); !key.isEmpty()) {
        const auto target = parseTarget(key, {});
        if (!target || !target->checkout())
            return unknownStoredName(key);
        run.checkout = *target->checkout();
    }
    for (const QJsonValue thread : json["threads"_L1].toArray())
        run.threads.append(readOpenThread(thread, names));
    for (const auto &record : json["proposals"_L1].toArray()) {
        const auto proposal = parseProposal(record.toObject());
        if (!proposal)
            return failure(proposal);
        run.proposals.append(*proposal);
    }
    return names.checked(run);
}

QJsonObject eventJson(const Run &run, const TranscriptEntry &entry)
{
    return {{u"time"_s, QDateTime::currentDateTimeUtc().toString(Qt::ISODateWithMs)},
            {u"level"_s, entry.kind == TranscriptEntry::Kind::Warning ? u"warning"_s : u"info"_s},
            {u"event"_s, entry.key},
            {u"run"_s, run.id},
            {u"topic"_s, run.review().label()},
            {u"message"_s, QString(entry.text + u' ' + entry.detail).trimmed()}};
}

QJsonArray transcriptJson(const Transcript &transcript)
{
    QJsonArray entries;
    for (const TranscriptEntry &entry : transcript.entries())
        entries.append(entryJson(entry));
    return entries;
}

Result<Transcript> parseTranscript(const QJsonArray &json)
{
    NameReader names;
    QList<TranscriptEntry> entries;
    for (const QJsonValue entry : json)
        entries.append({names.read<TranscriptEntry::Kind>(entryKindNames, entry["kind"_L1].toString()),
                        entry["text"_L1].toString(), entry["detail"_L1].toString(), entry["key"_L1].toString(),
                        names.read<TranscriptEntry::Status>(entryStatusNames, entry["status"_L1].toString()),
                        QDateTime::fromString(entry["time"_L1].toString(), Qt::ISODateWithMs),
                        entry["serial"_L1].toInt()});
    return names.checked(Transcript(entries));
}

} // namespace proofdeck
