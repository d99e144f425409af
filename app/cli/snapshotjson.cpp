#include "app/cli/snapshotjson.h"

#include "models/diff/filenotice.h"
#include "models/domain/json.h"

#include <QJsonArray>

namespace proofdeck {

namespace {

QJsonObject lineJson(const FileDiff &file, int index)
{
    const DiffLine &line = file.lines[index];
    const auto number = [](int value) { return value > 0 ? QJsonValue(value) : QJsonValue(); };
    const QString kind = line.kind == LineKind::Added ? u"added"_s
        : line.kind == LineKind::Removed              ? u"removed"_s
                                                      : u"context"_s;
    QJsonObject json{{u"kind"_s, kind},
                     {u"old"_s, number(line.oldNumber)},
                     {u"new"_s, number(line.newNumber)},
                     {u"text"_s, file.text(index)}};
    if (line.lacksNewline)
        json.insert(u"no_newline"_s, true);
    return json;
}

QJsonObject fileJson(const FilePtr &file)
{
    const auto hunkJson = [&](const Hunk &hunk) {
        QJsonArray lines;
        for (int index = hunk.begin; index < hunk.end; ++index)
            lines.append(lineJson(*file, index));
        return QJsonObject{{u"header"_s, hunk.header()}, {u"lines"_s, lines}};
    };
    const QString notice = fileNotice(*file);
    return {{u"path"_s, file->path},
            {u"old_path"_s, file->hasSide(Side::Old) ? QJsonValue(file->oldPath) : QJsonValue()},
            {u"status"_s, statusName(file->status)},
            {u"binary"_s, file->isBinary},
            {u"encoding"_s, file->encodings.after.label()},
            {u"notice"_s, notice.isEmpty() ? QJsonValue() : notice},
            {u"additions"_s, file->additions},
            {u"deletions"_s, file->deletions},
            {u"hunks"_s, jsonList(file->hunks, hunkJson)}};
}

QJsonObject commentJson(const Comment &comment)
{
    return {{u"id"_s, comment.id}, {u"author"_s, comment.author.login}, {u"body"_s, comment.body}};
}

QJsonObject reviewJson(const Review &review)
{
    QJsonObject json = commentJson(review.summary);
    json.insert(u"id"_s, review.id);
    json.insert(u"comment_id"_s, review.summary.id);
    json.insert(u"verdict"_s, verdictName(review.verdict));
    json.insert(u"dismissed"_s, review.dismissed);
    return json;
}

QJsonObject threadJson(const ShowFacts &facts, const Thread &thread)
{
    QJsonObject json = rangeJson(thread.placement.range);
    json.insert(u"outdated"_s, thread.placement.isOutdated());
    json.insert(u"resolved"_s, thread.isResolved());
    json.insert(u"code"_s, nameIn(codeStateNames, facts.changes.value(thread.id()).code));
    json.insert(u"comments"_s, jsonList(thread.comments, commentJson));
    return json;
}

QJsonObject commitJson(const Commit &commit)
{
    return {{u"id"_s, commit.id}, {u"author"_s, commit.author.login}, {u"message"_s, commit.message}};
}

/// Each is null where it does not apply or is not known.
void addLandingKeys(QJsonObject &json, const ReviewSnapshot &snapshot, const std::optional<Landing> &landing)
{
    const auto &pull = snapshot.local ? std::nullopt : snapshot.topic.pull;
    const auto number = [](const Topic &topic) { return topic.ref.number; };
    json.insert(u"draft"_s, pull ? QJsonValue(pull->isDraft) : QJsonValue());
    json.insert(u"assignees"_s, pull ? QJsonArray::fromStringList(pull->assignees) : QJsonValue());
    json.insert(u"mergeable"_s, landing && landing->hasConflicts ? QJsonValue(!*landing->hasConflicts) : QJsonValue());
    json.insert(u"reviewers"_s, landing ? QJsonArray::fromStringList(landing->reviewers) : QJsonValue());
    json.insert(u"stack"_s, landing ? jsonList(landing->stack, number) : QJsonValue());
}

} // namespace

QJsonObject snapshotJson(const ReviewSnapshot &snapshot, const ShowFacts &facts)
{
    const Topic &topic = snapshot.topic;
    const QList<Comment> conversation = QList{openingPost(topic)} + snapshot.discussion.comments;
    QJsonObject json{{u"title"_s, topic.title},
                     {u"author"_s, topic.author.login},
                     {u"state"_s, stateName(topic.state)},
                     {u"head"_s, topic.pull ? QJsonValue(topic.revision().head) : QJsonValue()},
                     {u"labels"_s, jsonList(topic.labels, &Label::name)},
                     {u"files"_s, jsonList(snapshot.diff.files(), fileJson)},
                     {u"commits"_s, jsonList(snapshot.commits, commitJson)},
                     {u"conversation"_s, jsonList(conversation, commentJson)},
                     {u"reviews"_s, jsonList(snapshot.discussion.reviews, reviewJson)},
                     {u"threads"_s, jsonList(snapshot.threads, std::bind_front(threadJson, facts))}};
    addLandingKeys(json, snapshot, facts.landing);
    if (!snapshot.local)
        return json;

    json.insert(u"author"_s, QJsonValue());
    json.insert(u"state"_s, QJsonValue());
    json.insert(u"conversation"_s, QJsonArray());
    if (topic.pull) {
        json.insert(u"base"_s, topic.pull->baseBranch.isEmpty() ? QJsonValue() : topic.pull->baseBranch);
        json.insert(u"merge_base"_s, topic.revision().mergeBase);
    }
    return json;
}

QJsonObject rangeJson(const LineRange &range)
{
    return {{u"path"_s, range.path},
            {u"side"_s, sideName(range.side)},
            {u"line"_s, !range.isWholeFile() ? QJsonValue(range.last) : QJsonValue()},
            {u"start_line"_s, range.count() > 1 ? QJsonValue(range.first) : QJsonValue()}};
}

} // namespace proofdeck
