#include "models/domain/job.h"

#include "models/domain/enumnames.h"
#include "models/domain/json.h"

#include <QJsonArray>

namespace proofdeck {

namespace {

constexpr std::array commentKindNames{"opening-post"_L1, "conversation"_L1, "inline"_L1, "review-summary"_L1};
constexpr std::array claimNames{""_L1, "ours"_L1, "theirs"_L1};

QJsonObject requestJson(const Comment &comment)
{
    return {{u"id"_s, comment.id},
            {u"forge_id"_s, comment.forgeId},
            {u"kind"_s, nameIn(commentKindNames, comment.kind)},
            {u"author"_s, comment.author.login},
            {u"body"_s, comment.body},
            {u"created"_s, comment.created.toUTC().toString(Qt::ISODate)},
            {u"url"_s, comment.url.toString()}};
}

Comment readRequest(const QJsonValue &json, NameReader &names)
{
    return {json["id"_L1].toInteger(),
            names.read<Comment::Kind>(commentKindNames, json["kind"_L1].toString()),
            {json["author"_L1].toString()},
            json["body"_L1].toString(),
            QDateTime::fromString(json["created"_L1].toString(), Qt::ISODate),
            QUrl(json["url"_L1].toString()),
            json["forge_id"_L1].toInteger()};
}

} // namespace

QString Wake::reasonText() const
{
    if (reason)
        return reasonName(*reason);
    if (task.kind->subject == RunKind::Subject::Checks)
        return u"checks"_s;
    return key.startsWith("label"_L1) ? u"label"_s : u"review-request"_s;
}

QString Wake::summary() const
{
    return reason ? request.author.login + ": "_L1 + request.body.left(200).simplified() : explanation;
}

QString jobStateText(Job::State state)
{
    const std::array texts{Tr::tr("Waits for you"),      Tr::tr("Queued"),   Tr::tr("Running"), Tr::tr("Publishing"),
                           Tr::tr("Waits for approval"), Tr::tr("Done"),     Tr::tr("Failed"),  Tr::tr("Cancelled"),
                           Tr::tr("Replaced"),           Tr::tr("Dismissed")};
    return texts[static_cast<size_t>(state)];
}

QJsonObject jobJson(const Job &job)
{
    QJsonArray companions;
    for (const qint64 id : job.wake.companions)
        companions.append(id);
    QJsonObject clearedTexts;
    for (const auto &[id, print] : job.clearedTexts.asKeyValueRange())
        clearedTexts.insert(QString::number(id), print);
    return withTopicRef(job.ref,
                        {{u"id"_s, job.id},
                         {u"title"_s, job.title},
                         {u"trigger"_s, job.wake.key},
                         {u"task"_s, job.wake.task.kind->name},
                         {u"reason"_s, job.wake.reasonText()},
                         {u"explanation"_s, job.wake.explanation},
                         {u"request"_s, requestJson(job.wake.request)},
                         {u"companions"_s, companions},
                         {u"root"_s, job.root ? QJsonValue(*job.root) : QJsonValue()},
                         {u"memory"_s, job.memory},
                         {u"superseded"_s, job.superseded ? QJsonValue(requestJson(*job.superseded)) : QJsonValue()},
                         {u"unattended"_s, job.isCleared},
                         {u"state"_s, nameIn(jobStateNames, job.state)},
                         {u"note"_s, job.note},
                         {u"handed_over"_s, job.isHandedOver},
                         {u"run"_s, job.runId == 0 ? QJsonValue() : job.runId},
                         {u"attempts"_s, job.attempts},
                         {u"not_before"_s, job.notBefore.toString(Qt::ISODateWithMs)},
                         {u"notice"_s, job.notice},
                         {u"superseded_run"_s, job.supersededRunId == 0 ? QJsonValue() : job.supersededRunId},
                         {u"cleared_texts"_s, clearedTexts},
                         {u"claim"_s, nameIn(claimNames, job.claim)},
                         {u"retried"_s, job.isRetried}});
}

Result<Job> parseJob(const QJsonObject &json)
{
    const auto kind = runKindNamed(json["task"_L1].toString());
    if (!kind)
        return failure(kind);

    NameReader names;
    const Comment request = readRequest(json["request"_L1], names);
    Job job{.id = json["id"_L1].toInteger(),
            .ref = readTopicRef(json),
            .title = json["title"_L1].toString(),
            .wake = {json["trigger"_L1].toString(),
                     {*kind, request.id},
                     parseReason(json["reason"_L1].toString()),
                     json["explanation"_L1].toString(),
                     request},
            .root = json["root"_L1].isDouble() ? std::optional(json["root"_L1].toInteger()) : std::nullopt,
            .memory = json["memory"_L1].toString(),
            .superseded = json["superseded"_L1].isObject() ? std::optional(readRequest(json["superseded"_L1], names))
                                                           : std::nullopt,
            .isCleared = json["unattended"_L1].toBool(),
            .state = names.read<Job::State>(jobStateNames, json["state"_L1].toString()),
            .note = json["note"_L1].toString(),
            .isHandedOver = json["handed_over"_L1].toBool(),
            .runId = json["run"_L1].toInteger(),
            .attempts = json["attempts"_L1].toInt(),
            .notBefore = QDateTime::fromString(json["not_before"_L1].toString(), Qt::ISODateWithMs),
            .notice = json["notice"_L1].toString(),
            .supersededRunId = json["superseded_run"_L1].toInteger(),
            .claim = names.read<Job::Claim>(claimNames, json["claim"_L1].toString()),
            .isRetried = json["retried"_L1].toBool()};
    const QJsonObject clearedTexts = json["cleared_texts"_L1].toObject();
    for (const QString &id : clearedTexts.keys())
        job.clearedTexts.insert(id.toLongLong(), clearedTexts[id].toString());
    for (const auto &id : json["companions"_L1].toArray())
        job.wake.companions.append(id.toInteger());
    return names.checked(job);
}

} // namespace proofdeck
