#include "models/rules/eventpayload.h"

#include "models/rules/clearedtexts.h"
#include "models/rules/jsonfile.h"

#include <QJsonDocument>

namespace proofdeck {

namespace {

ForgeEvent::Kind eventKindOf(const QJsonDocument &json)
{
    using Kind = ForgeEvent::Kind;
    const QString action = json["action"_L1].toString();
    if (action == "edited"_L1)
        return json["changes"_L1]["body"_L1].isObject() ? Kind::Edit : Kind::Other;
    if (json["comment"_L1].isObject())
        return action == "created"_L1 ? Kind::Comment : Kind::Other;
    static const QHash<QString, Kind> kinds{{u"opened"_s, Kind::Opened},   {u"submitted"_s, Kind::Review},
                                            {u"reviewed"_s, Kind::Review}, {u"review_requested"_s, Kind::ReviewRequest},
                                            {u"labeled"_s, Kind::Label},   {u"label_updated"_s, Kind::Label}};
    return kinds.value(action, Kind::Other);
}

/// Empty unless the payload says that a check has ended.
QString checkedCommitOf(const QJsonDocument &json)
{
    for (const auto subject : {"workflow_run"_L1, "check_suite"_L1, "check_run"_L1}) {
        if (json["action"_L1] == "completed"_L1 && json[subject].isObject())
            return json[subject]["head_sha"_L1].toString();
    }
    return json["context"_L1].isString() && json["state"_L1] != "pending"_L1 ? json["sha"_L1].toString() : QString();
}

} // namespace

Result<ForgeEvent> parseForgeEvent(const QByteArray &saved)
{
    const auto json = parseJsonObject(saved);
    if (!json)
        return failure(Error::Kind::BadInput, Tr::tr("The event is wrong: %1.").arg(json.error().message));
    const QJsonDocument payload(*json);
    const QJsonValue topic = payload["pull_request"_L1].isObject() ? payload["pull_request"_L1] : payload["issue"_L1];
    const QJsonValue comment = payload["comment"_L1];
    const QJsonValue review = payload["review"_L1];
    if (!payload["repository"_L1]["full_name"_L1].isString())
        return failure(Error::Kind::BadInput, Tr::tr("The event names no repository."),
                       Tr::tr("Give the payload of a webhook or a workflow, such as $GITHUB_EVENT_PATH."));
    const QString head = checkedCommitOf(payload);
    const auto withoutTopic = head.isEmpty() ? ForgeEvent::Kind::Other : ForgeEvent::Kind::Checks;
    return ForgeEvent{.kind = topic["number"_L1].toInt() > 0 ? eventKindOf(payload) : withoutTopic,
                      .repository = payload["repository"_L1]["full_name"_L1].toString(),
                      .repositoryUrl = QUrl(payload["repository"_L1]["html_url"_L1].toString()),
                      .number = topic["number"_L1].toInt(),
                      .sender = payload["sender"_L1]["login"_L1].toString(),
                      .id = (comment.isObject() ? comment : review)["id"_L1].toInteger(),
                      .commentKind = comment["path"_L1].isString() ? Comment::Kind::Inline
                          : comment.isObject()                     ? Comment::Kind::Conversation
                          : review.isObject()                      ? Comment::Kind::ReviewSummary
                                                                   : Comment::Kind::OpeningPost,
                      .formerBody = payload["changes"_L1]["body"_L1]["from"_L1].toString(),
                      .openingPrint = topic["title"_L1].isString() && !topic["body"_L1].isUndefined()
                          ? openingPrint(topic["title"_L1].toString(), topic["body"_L1].toString())
                          : QString(),
                      .head = head};
}

std::optional<Comment> commentOf(const ForgeEvent &event, const Topic &topic, const Discussion &discussion)
{
    if (event.commentKind == Comment::Kind::OpeningPost)
        return openingPost(topic);
    std::optional<Comment> found;
    for (const Comment &comment : allComments(topic, discussion)) {
        if (comment.forgeId == event.id && event.id != 0 && (!found || comment.kind == event.commentKind))
            found = comment;
    }
    return found;
}

bool isWakeOf(const ForgeEvent &event, const Wake &wake, const Topic &topic, const Discussion &discussion)
{
    using Kind = ForgeEvent::Kind;
    if (!wake.reason)
        return event.kind == Kind::Label || event.kind == Kind::ReviewRequest || event.kind == Kind::Opened;
    if (event.kind == Kind::Review && event.id != 0)
        return wake.key == u"review-%1"_s.arg(event.id);
    if (event.kind == Kind::Review) {
        // Without an id, it is the sender's latest.
        const auto latest = std::find_if(discussion.reviews.rbegin(), discussion.reviews.rend(),
                                         [&](const Review &review) { return review.summary.author.is(event.sender); });
        return latest != discussion.reviews.rend() && wake.key == u"review-%1"_s.arg(latest->id);
    }
    const auto comment =
        event.kind == Kind::Comment || event.kind == Kind::Opened ? commentOf(event, topic, discussion) : std::nullopt;
    return comment && (wake.request.id == comment->id || wake.companions.contains(comment->id));
}

} // namespace proofdeck
