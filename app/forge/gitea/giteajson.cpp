#include "app/forge/gitea/giteajson.h"

#include "app/git/git.h"
#include "models/domain/agentmark.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace proofdeck::gitea {

namespace {

/// Gitea takes any other word, `APPROVE` too, for a pending review, and answers 200.
QString wireName(Verdict verdict)
{
    return verdict == Verdict::Approve ? u"APPROVED"_s : verdictName(verdict);
}

} // namespace

InlineComment readInlineComment(const QJsonObject &json, const QJsonObject &review, const Revision &now,
                                bool tracesLines)
{
    // "Original" means the old side here. The numbers are never updated after a push.
    const int oldLine = json["original_position"_L1].toInt();
    const Side side = oldLine > 0 ? Side::Old : Side::New;
    const int line = oldLine > 0 ? oldLine : json["position"_L1].toInt();

    // On Gitea the comment's own `commit_id` is only the line's blame, and no field holds an older merge base. A
    // Forgejo that traces lines counts in that commit. A name that a server does not know would give the default
    // branch's file.
    const bool isTraced = tracesLines || json.contains("extra_lines_count"_L1);
    const QString counted = (isTraced ? json : review)["commit_id"_L1].toString();
    QString commit;
    if ((isTraced || side == Side::New) && isCommitId(counted))
        commit = counted;
    else if (side == Side::Old && counted == now.head)
        commit = now.mergeBase;

    InlineComment onLine{readComment(json, Comment::Kind::Inline),
                         {commit,
                          {json["path"_L1].toString(), side, line, line + json["extra_lines_count"_L1].toInt()},
                          readExcerpt(json["diff_hunk"_L1].toString(), side)},
                         readUser(json["resolver"_L1]).login,
                         readAgentMark(json["body"_L1].toString()).value_or(AgentMark()).thread};
    onLine.comment.reviewId = idOf(review);
    onLine.isTraced = isTraced;
    return onLine;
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
    } else if (type == "review_request"_L1) {
        event.kind = json["removed_assignee"_L1].toBool() ? Kind::ReviewRequestRemoved : Kind::ReviewRequested;
        event.reviewer =
            json["assignee"_L1]["login"_L1].toString(json["assignee_team"_L1]["name"_L1].toString().prepend(u'/'));
    } else if (type == "change_target_branch"_L1) {
        event.kind = Kind::BaseChanged;
        event.formerBase = json["old_ref"_L1].toString();
        event.base = json["new_ref"_L1].toString();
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

QJsonObject writeReview(const OutgoingReview &review, bool tracesLines)
{
    QJsonArray comments;
    for (const auto &[range, body, formerPath] : review.comments) {
        // Gitea hides a comment under a renamed file's old path; a server that traces lines finds an old one only
        // there.
        const bool isOld = range.side == Side::Old;
        // These are line numbers in the file. `line` and `side` would be accepted and ignored.
        QJsonObject comment{{u"path"_s, tracesLines && isOld && !formerPath.isEmpty() ? formerPath : range.path},
                            {isOld ? u"old_position"_s : u"new_position"_s, range.first},
                            {u"body"_s, body}};
        if (range.count() > 1)
            comment.insert(u"extra_lines_count"_s, range.count() - 1);
        comments.append(comment);
    }
    return {{u"event"_s, wireName(review.verdict)},
            {u"body"_s, review.body},
            {u"commit_id"_s, review.head},
            {u"comments"_s, comments}};
}

} // namespace proofdeck::gitea
