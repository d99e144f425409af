#include "app/forge/gitea/giteajson.h"

#include "models/domain/agentmark.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

namespace proofdeck::gitea {

namespace {

QDateTime readTime(const QJsonValue &json)
{
    return QDateTime::fromString(json.toString(), Qt::ISODate);
}

/// Gitea takes any other word, `APPROVE` too, for a pending review, and answers 200.
QString wireName(Verdict verdict)
{
    return verdict == Verdict::Approve ? u"APPROVED"_s : verdictName(verdict);
}

/// One side's lines of a `diff_hunk`, which ends at the commented line.
QStringList readExcerpt(const QString &hunk, Side side)
{
    const QChar sign = side == Side::Old ? u'-' : u'+';
    QStringList excerpt;
    bool inHunk = false;
    for (const QString &line : hunk.split(u'\n')) {
        if (line.startsWith("@@"_L1)) {
            inHunk = true;
            excerpt.clear();
        } else if (inHunk && (line.startsWith(sign) || line.startsWith(u' '))) {
            excerpt.append(line.sliced(1));
        }
    }
    return excerpt;
}

Topic::Pull readPull(const QJsonObject &json, const QUrl &server)
{
    const QJsonValue head = json["head"_L1];
    const QJsonValue base = json["base"_L1];
    // `label` keeps the branch's name after the branch is deleted; `ref` does not.
    QString headBranch = head["label"_L1].toString(head["ref"_L1].toString());
    const QString headRef = headBranch;
    std::optional<RepoRef> headRepo;
    if (head["repo"_L1].isObject())
        headRepo = {server, head["repo"_L1]["owner"_L1]["login"_L1].toString(), head["repo"_L1]["name"_L1].toString()};
    if (headRepo && head["repo_id"_L1] != base["repo_id"_L1])
        headBranch.prepend(headRepo->owner + u':');
    return {{json["merge_base"_L1].toString(), head["sha"_L1].toString()},
            base["ref"_L1].toString(),
            headBranch,
            json["draft"_L1].toBool(),
            headRepo,
            headRef,
            head["repo_id"_L1] != base["repo_id"_L1]};
}

} // namespace

qint64 idOf(const QJsonObject &json)
{
    return json["id"_L1].toInteger();
}

User readUser(const QJsonValue &json)
{
    return {json["login"_L1].toString(), QUrl(json["avatar_url"_L1].toString())};
}

Label readLabel(const QJsonObject &json)
{
    return {idOf(json),
            json["name"_L1].toString(),
            json["description"_L1].toString(),
            u'#' + json["color"_L1].toString().remove(u'#'),
            json["exclusive"_L1].toBool(),
            json["url"_L1].toString().contains("/api/v1/orgs/"_L1)};
}

Check readCheck(const QJsonObject &json, const QUrl &server)
{
    static const QHash<QString, Check::State> states{{u"success"_s, Check::State::Passed},
                                                     {u"failure"_s, Check::State::Failed},
                                                     {u"error"_s, Check::State::Failed},
                                                     {u"warning"_s, Check::State::Warning},
                                                     {u"skipped"_s, Check::State::Skipped}};
    const QUrl target(json["target_url"_L1].toString());
    return {json["context"_L1].toString(), json["description"_L1].toString(),
            states.value(json["status"_L1].toString(), Check::State::Pending),
            target.isEmpty() ? QUrl() : server.resolved(target)};
}

Commit readCommit(const QJsonObject &json)
{
    const QJsonValue commit = json["commit"_L1];
    User author = readUser(json["author"_L1]);
    if (author.login.isEmpty())
        author.login = commit["author"_L1]["name"_L1].toString();
    return {json["sha"_L1].toString(), commit["message"_L1].toString().trimmed(), author,
            readTime(commit["author"_L1]["date"_L1]), QUrl(json["html_url"_L1].toString())};
}

Topic readTopic(const QJsonObject &json, const TopicRef &ref)
{
    Topic topic{.ref = ref,
                .title = json["title"_L1].toString(),
                .body = json["body"_L1].toString(),
                .author = readUser(json["user"_L1]),
                .created = readTime(json["created_at"_L1]),
                .url = QUrl(json["html_url"_L1].toString())};
    if (json["merged"_L1].toBool())
        topic.state = Topic::State::Merged;
    else if (json["state"_L1] == "closed"_L1)
        topic.state = Topic::State::Closed;
    for (const auto &label : json["labels"_L1].toArray())
        topic.labels.append(readLabel(label.toObject()));
    if (json.contains("head"_L1))
        topic.pull = readPull(json, ref.repo.server);
    return topic;
}

ListedTopic readListedTopic(const QJsonObject &json, const RepoRef &repo)
{
    ListedTopic listed{readTopic(json, {repo, json["number"_L1].toInt()}), json["pull_request"_L1].isObject(),
                       readTime(json["updated_at"_L1])};
    if (json["pull_request"_L1]["merged"_L1].toBool())
        listed.topic.state = Topic::State::Merged;
    return listed;
}

Comment readComment(const QJsonObject &json, Comment::Kind kind)
{
    return {idOf(json),
            kind,
            readUser(json["user"_L1]),
            json["body"_L1].toString(),
            readTime(json[json.contains("created_at"_L1) ? "created_at"_L1 : "submitted_at"_L1]),
            QUrl(json["html_url"_L1].toString())};
}

InlineComment readInlineComment(const QJsonObject &json, const QJsonObject &review, const Revision &now)
{
    // "Original" means the old side here. The numbers are never updated after a push.
    const int oldLine = json["original_position"_L1].toInt();
    const Side side = oldLine > 0 ? Side::Old : Side::New;
    const int line = oldLine > 0 ? oldLine : json["position"_L1].toInt();

    // The comment's own `commit_id` is only the line's blame. The review's is stored as it was sent, and asked for a
    // file at a name that it does not know, Gitea answers with the default branch's. No field holds an older merge
    // base.
    static const QRegularExpression fullId(u"^[0-9a-f]{40}([0-9a-f]{24})?$"_s);
    const QString reviewed = review["commit_id"_L1].toString();
    QString commit;
    if (side == Side::New && reviewed.contains(fullId))
        commit = reviewed;
    else if (side == Side::Old && reviewed == now.head)
        commit = now.mergeBase;

    return {
        readComment(json, Comment::Kind::Inline), idOf(review),
        LineAnchor{
            commit, {json["path"_L1].toString(), side, line, line}, readExcerpt(json["diff_hunk"_L1].toString(), side)},
        readUser(json["resolver"_L1]).login, readAgentMark(json["body"_L1].toString()).value_or(AgentMark()).thread};
}

std::optional<TopicEvent> readEvent(const QJsonObject &json)
{
    using Kind = TopicEvent::Kind;
    const QString type = json["type"_L1].toString();
    const QString body = json["body"_L1].toString();
    TopicEvent event{.id = idOf(json), .actor = readUser(json["user"_L1]), .created = readTime(json["created_at"_L1])};
    if (type == "label"_L1 && json["label"_L1].isObject()) {
        event.kind = body == "1"_L1 ? Kind::LabelAdded : Kind::LabelRemoved;
        event.label = readLabel(json["label"_L1].toObject());
    } else if (type == "pull_push"_L1) {
        const QJsonDocument push = QJsonDocument::fromJson(body.toUtf8());
        event.kind = push["is_force_push"_L1].toBool() ? Kind::ForcePushed : Kind::Pushed;
        event.commits = push["commit_ids"_L1].toVariant().toStringList();
    } else if (type == "close"_L1) {
        event.kind = Kind::Closed;
    } else if (type == "reopen"_L1) {
        event.kind = Kind::Reopened;
    } else if (type == "merge_pull"_L1) {
        event.kind = Kind::Merged;
    } else {
        return std::nullopt;
    }
    return event;
}

std::optional<Verdict> readVerdict(const QJsonObject &review)
{
    for (const Verdict verdict : allVerdicts) {
        if (review["state"_L1] == wireName(verdict))
            return verdict;
    }
    return std::nullopt;
}

QJsonObject writeReview(const OutgoingReview &review)
{
    QJsonArray comments;
    for (const auto &[range, body] : review.comments) {
        // These are line numbers in the file. `line` and `side` would be accepted and ignored.
        const QString position = range.side == Side::Old ? u"old_position"_s : u"new_position"_s;
        comments.append(QJsonObject{{u"path"_s, range.path}, {position, range.last}, {u"body"_s, body}});
    }
    return {{u"event"_s, wireName(review.verdict)},
            {u"body"_s, review.body},
            {u"commit_id"_s, review.head},
            {u"comments"_s, comments}};
}

} // namespace proofdeck::gitea
