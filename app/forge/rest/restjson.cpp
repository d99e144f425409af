#include "app/forge/rest/restjson.h"

#include "models/domain/json.h"

#include <QJsonArray>
#include <QRegularExpression>

namespace proofdeck {

namespace {

Topic::Pull readPull(const QJsonObject &json, const QUrl &server)
{
    const QJsonValue head = json["head"_L1];
    const QJsonValue base = json["base"_L1];
    Topic::Pull pull{.revision = {json["merge_base"_L1].toString(), head["sha"_L1].toString()},
                     .baseBranch = base["ref"_L1].toString(),
                     .isDraft = json["draft"_L1].toBool(),
                     .headRef = head["ref"_L1].toString(),
                     .isFromFork = head["repo"_L1]["id"_L1] != base["repo"_L1]["id"_L1],
                     .baseTip = base["sha"_L1].toString(),
                     .defaultBranch = base["repo"_L1]["default_branch"_L1].toString(),
                     .isBlocked =
                         json["mergeable_state"_L1] == "blocked"_L1 || json["mergeable_state"_L1] == "behind"_L1,
                     .isBeingChecked = json["state"_L1] == "open"_L1 && json["mergeable_state"_L1] == "unknown"_L1,
                     .assignees = readLogins(json["assignees"_L1]),
                     .additions = json["additions"_L1].toInt(),
                     .deletions = json["deletions"_L1].toInt(),
                     .mergeCommit = json["merged"_L1].toBool() ? json["merge_commit_sha"_L1].toString() : QString()};
    // Gitea, which has no `mergeable_state`, calls no draft mergeable, and nothing that it has yet to try.
    const QJsonValue mergeable = json["mergeable"_L1];
    const bool isTold = json.contains("mergeable_state"_L1);
    if (json["state"_L1] == "open"_L1 && mergeable.isBool() && (isTold || !pull.isDraft || !pull.lagsBehindBase()))
        pull.hasConflicts = !mergeable.toBool() && (isTold || pull.lagsBehindBase());
    // A ref in place of a branch: `label` names the branch that was deleted, and is empty if there never was one.
    if (pull.headRef.startsWith("refs/pull/"_L1))
        pull.headRef = head["label"_L1].toString(pull.headRef);
    if (head["repo"_L1].isObject())
        pull.headRepo = {server, head["repo"_L1]["owner"_L1]["login"_L1].toString(),
                         head["repo"_L1]["name"_L1].toString()};
    pull.headBranch = pull.isFromFork && pull.headRepo ? pull.headRepo->owner + u':' + pull.headRef : pull.headRef;
    if (pull.headRef.isEmpty())
        pull.headBranch = head["ref"_L1].toString();
    return pull;
}

/// An issue may give only the repository's address.
RepoRef readRepoOfTopic(const QJsonObject &json, const QJsonValue &repo, const RepoRef &asked)
{
    const QString name = repo["full_name"_L1].toString(json["repository_url"_L1].toString());
    if (!name.contains(u'/'))
        return asked;
    return {asked.server, name.section(u'/', -2, -2), name.section(u'/', -1)};
}

} // namespace

qint64 idOf(const QJsonObject &json)
{
    return json["id"_L1].toInteger();
}

QDateTime readTime(const QJsonValue &json)
{
    return QDateTime::fromString(json.toString(), Qt::ISODate);
}

User readUser(const QJsonValue &json)
{
    return {json["login"_L1].toString(), QUrl(json["avatar_url"_L1].toString())};
}

QStringList readLogins(const QJsonValue &users)
{
    return readJsonList(users, [](const QJsonValue &user) { return readUser(user).login; });
}

Label readLabel(const QJsonObject &json)
{
    static const QRegularExpression ofOrganisation(uR"((?<!/repos)/orgs/[^/]+/labels/\d+\z)"_s);
    return {idOf(json),
            json["name"_L1].toString(),
            json["description"_L1].toString(),
            u'#' + json["color"_L1].toString().remove(u'#'),
            json["exclusive"_L1].toBool(),
            json["url"_L1].toString().contains(ofOrganisation)};
}

Check readStatus(const QJsonObject &json, QLatin1StringView stateKey, const QUrl &server)
{
    static const QHash<QString, Check::State> states{{u"success"_s, Check::State::Passed},
                                                     {u"failure"_s, Check::State::Failed},
                                                     {u"error"_s, Check::State::Failed},
                                                     {u"warning"_s, Check::State::Warning},
                                                     {u"skipped"_s, Check::State::Skipped}};
    const QUrl target(json["target_url"_L1].toString());
    return {json["context"_L1].toString(), json["description"_L1].toString(),
            states.value(json[stateKey].toString(), Check::State::Pending),
            target.isEmpty() ? QUrl() : server.resolved(target)};
}

Commit readCommit(const QJsonObject &json)
{
    const QJsonValue commit = json["commit"_L1];
    User author = readUser(json["author"_L1]);
    if (author.login.isEmpty())
        author.login = commit["author"_L1]["name"_L1].toString();
    QStringList parents;
    for (const QJsonValue parent : json["parents"_L1].toArray())
        parents.append(parent["sha"_L1].toString());
    return {json["sha"_L1].toString(),
            commit["message"_L1].toString().trimmed(),
            author,
            readTime(commit["author"_L1]["date"_L1]),
            QUrl(json["html_url"_L1].toString()),
            parents};
}

Topic readTopic(const QJsonObject &json, const TopicRef &ref)
{
    Topic topic{.ref = ref,
                .title = json["title"_L1].toString(),
                .body = json["body"_L1].toString(),
                .author = readUser(json["user"_L1]),
                .created = readTime(json["created_at"_L1]),
                .url = QUrl(json["html_url"_L1].toString()),
                .stamp = json["updated_at"_L1].toString() + u' ' + QString::number(json["comments"_L1].toInt())};
    if (json["merged"_L1].toBool() || json["pull_request"_L1]["merged_at"_L1].isString())
        topic.state = Topic::State::Merged;
    else if (json["state"_L1] == "closed"_L1)
        topic.state = Topic::State::Closed;
    for (const auto &label : json["labels"_L1].toArray())
        topic.labels.append(readLabel(label.toObject()));
    if (json.contains("head"_L1))
        topic.pull = readPull(json, ref.repo.server);
    const QJsonValue repo = topic.pull ? json["base"_L1]["repo"_L1] : json["repository"_L1];
    topic.repoId = repo["id"_L1].toInteger();
    topic.currentRepo = readRepoOfTopic(json, repo, ref.repo);
    return topic;
}

ListedTopic readListedTopic(const QJsonObject &json, const RepoRef &repo)
{
    return {readTopic(json, {repo, json["number"_L1].toInt()}), json["pull_request"_L1].isObject(),
            readTime(json["updated_at"_L1])};
}

Comment readComment(const QJsonObject &json, Comment::Kind kind)
{
    const User author = readUser(json["user"_L1]);
    return {idOf(json),
            kind,
            author.login.isEmpty() ? User{u"ghost"_s} : author,
            json["body"_L1].toString(),
            readTime(json[json.contains("created_at"_L1) ? "created_at"_L1 : "submitted_at"_L1]),
            QUrl(json["html_url"_L1].toString()),
            idOf(json),
            json["pull_request_review_id"_L1].toInteger(),
            readTime(json["updated_at"_L1]),
            json["reactions"_L1]["total_count"_L1].toInt(1) > 0};
}

Reaction readReaction(const QJsonObject &json)
{
    return {json["content"_L1].toString(), readUser(json["user"_L1]), readTime(json["created_at"_L1])};
}

QStringList readExcerpt(const QString &hunk, Side side, qsizetype most)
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
    return excerpt.last(std::min(most, excerpt.size()));
}

} // namespace proofdeck
