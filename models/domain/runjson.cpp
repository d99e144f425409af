#include "models/domain/runjson.h"

#include "models/domain/enumnames.h"
#include "models/domain/json.h"

namespace proofdeck {

namespace {

constexpr std::array proposalStateNames{"waiting"_L1, "tried"_L1, "done"_L1, "drafted"_L1};
constexpr std::array entryKindNames{"prompt"_L1, "message"_L1, "thought"_L1, "tool"_L1,
                                    "step"_L1,   "warning"_L1, "noise"_L1};
constexpr std::array entryStatusNames{""_L1, "running"_L1, "done"_L1, "failed"_L1};

QJsonObject lineCommentJson(const DraftComment &comment)
{
    const LineRange &range = comment.anchor.range;
    return {{u"path"_s, range.path},
            {u"side"_s, sideName(range.side)},
            {u"start_line"_s, range.first},
            {u"line"_s, range.last},
            {u"commit"_s, comment.anchor.commit},
            {u"excerpt"_s, QJsonArray::fromStringList(comment.anchor.excerpt)},
            {u"body"_s, comment.body}};
}

DraftComment readLineComment(const QJsonValue &json, NameReader &names)
{
    const LineRange range{json["path"_L1].toString(), names.read(parseSide, json["side"_L1].toString()),
                          json["start_line"_L1].toInt(), json["line"_L1].toInt()};
    return {0,
            {json["commit"_L1].toString(), range, json["excerpt"_L1].toVariant().toStringList()},
            json["body"_L1].toString()};
}

QJsonObject proposalJson(const Proposal &proposal)
{
    QJsonArray comments;
    for (const DraftComment &comment : proposal.comments)
        comments.append(lineCommentJson(comment));
    return {{u"kind"_s, nameIn(proposalKindNames, proposal.kind)},
            {u"subject"_s, proposal.subject},
            {u"body"_s, proposal.body},
            {u"target"_s, proposal.target ? QJsonValue(*proposal.target) : QJsonValue()},
            {u"labels"_s, QJsonArray::fromStringList(proposal.labels)},
            {u"verdict"_s, proposal.kind == Proposal::Kind::Review ? verdictName(proposal.verdict) : QJsonValue()},
            {u"comments"_s, comments},
            {u"key"_s, proposal.key},
            {u"kept"_s, proposal.isKept},
            {u"amended"_s, proposal.isAmended},
            {u"state"_s, nameIn(proposalStateNames, proposal.state)},
            {u"url"_s, proposal.url.toString()},
            {u"secrets"_s, QJsonArray::fromStringList(proposal.secrets)}};
}

Proposal readProposal(const QJsonValue &json, NameReader &names)
{
    Proposal proposal{.kind = names.read<Proposal::Kind>(proposalKindNames, json["kind"_L1].toString()),
                      .subject = json["subject"_L1].toString(),
                      .body = json["body"_L1].toString(),
                      .target =
                          json["target"_L1].isDouble() ? std::optional(json["target"_L1].toInteger()) : std::nullopt,
                      .labels = json["labels"_L1].toVariant().toStringList(),
                      .verdict = json["verdict"_L1].isString() ? names.read(parseVerdict, json["verdict"_L1].toString())
                                                               : Verdict::Comment,
                      .key = json["key"_L1].toString(),
                      .isKept = json["kept"_L1].toBool(),
                      .isAmended = json["amended"_L1].toBool(),
                      .state = names.read<Proposal::State>(proposalStateNames, json["state"_L1].toString()),
                      .url = QUrl(json["url"_L1].toString()),
                      .secrets = json["secrets"_L1].toVariant().toStringList()};
    for (const auto &comment : json["comments"_L1].toArray())
        proposal.comments.append(readLineComment(comment, names));
    return proposal;
}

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

QJsonValue unfinishedJson(const UnfinishedChanges &changes)
{
    if (changes.commit.isEmpty())
        return {};
    return QJsonObject{{u"commit"_s, changes.commit}, {u"secrets"_s, QJsonArray::fromStringList(changes.secrets)}};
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
    QJsonArray proposals;
    for (const Proposal &proposal : run.proposals)
        proposals.append(proposalJson(proposal));
    return withTopicRef(
        run.ref,
        {{u"id"_s, run.id},
         {u"task"_s, nameIn(taskKindNames, run.task.kind)},
         {u"comment"_s, run.task.kind == AgentTask::Kind::Comment ? QJsonValue(run.task.commentId) : QJsonValue()},
         {u"policy"_s, nameIn(runKindNames, run.kind)},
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
         {u"proposals"_s, proposals}});
}

Result<Run> parseRun(const QJsonObject &json)
{
    NameReader names;
    Run run{.id = json["id"_L1].toInteger(),
            .ref = readTopicRef(json),
            .task = {names.read<AgentTask::Kind>(taskKindNames, json["task"_L1].toString()),
                     json["comment"_L1].toInteger()},
            .kind = names.read<RunKind>(runKindNames, json["policy"_L1].toString()),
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
            .report = readReport(json["report"_L1], names)};
    for (const auto &proposal : json["proposals"_L1].toArray())
        run.proposals.append(readProposal(proposal, names));
    return names.checked(run);
}

QJsonObject eventJson(const Run &run, const TranscriptEntry &entry)
{
    return {{u"time"_s, QDateTime::currentDateTimeUtc().toString(Qt::ISODateWithMs)},
            {u"level"_s, entry.kind == TranscriptEntry::Kind::Warning ? u"warning"_s : u"info"_s},
            {u"event"_s, entry.key},
            {u"run"_s, run.id},
            {u"topic"_s, run.ref.label()},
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
