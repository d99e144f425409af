#include "app/forge/github/githubjson.h"

#include <QJsonArray>

namespace proofdeck::github {
namespace {

/// A `diff_hunk` starts where its hunk does, which can be far above.
constexpr int linesAboveComment = 3;

QString wireSide(Side side)
{
    return side == Side::Old ? u"LEFT"_s : u"RIGHT"_s;
}

/// The line that a `diff_hunk` ends at, for a comment that comes without one.
LineRange endOfHunk(const QString &path, const QString &hunk)
{
    static const QRegularExpression header(uR"(\A@@ -(\d+)(?:,\d+)? \+(\d+))"_s);
    const auto starts = header.match(hunk);
    const Side side = hunk.section(u'\n', -1).startsWith(u'-') ? Side::Old : Side::New;
    const int line =
        starts.captured(side == Side::Old ? 1 : 2).toInt() + static_cast<int>(readExcerpt(hunk, side).size()) - 1;
    return {path, side, std::max(line, 0), std::max(line, 0)};
}

/// A range that starts on the other side counts as its last line.
LineRange readRange(const QJsonObject &json, const QString &prefix)
{
    const int last = json[prefix + "line"_L1].toInt();
    const int first = json["start_side"_L1] == json["side"_L1] ? json[prefix + "start_line"_L1].toInt(last) : last;
    return {json["path"_L1].toString(), json["side"_L1] == wireSide(Side::Old) ? Side::Old : Side::New,
            std::min(first, last), last};
}

} // namespace

Check readCheckRun(const QJsonObject &json)
{
    using State = Check::State;
    static const QHash<QString, State> conclusions{{u"success"_s, State::Passed},
                                                   {u"neutral"_s, State::Skipped},
                                                   {u"skipped"_s, State::Skipped},
                                                   {u"stale"_s, State::Warning},
                                                   {u"action_required"_s, State::Warning}};
    return {json["name"_L1].toString(),
            json["output"_L1]["title"_L1].toString(),
            json["status"_L1] == "completed"_L1 ? conclusions.value(json["conclusion"_L1].toString(), State::Failed)
                                                : State::Pending,
            QUrl(json["html_url"_L1].toString()),
            json["app"_L1]["slug"_L1] == "github-actions"_L1,
            idOf(json),
            json["output"_L1]["annotations_count"_L1].toInt() > 0};
}

InlineComment readLineComment(const QJsonObject &json, const Revision &now)
{
    const QString path = json["path"_L1].toString();
    const QString hunk = json["diff_hunk"_L1].toString();
    InlineComment onLine{.comment = readComment(json, Comment::Kind::Inline),
                         .inReplyTo = json["in_reply_to_id"_L1].toInteger(idOf(json))};
    if (json["subject_type"_L1] == "file"_L1) {
        onLine.anchor.range.path = path;
        onLine.placed = onLine.anchor.range;
        return onLine;
    }
    const LineRange range =
        json["original_line"_L1].isDouble() ? readRange(json, u"original_"_s) : endOfHunk(path, hunk);
    // No field holds an older merge base.
    const QString commit = json["original_commit_id"_L1].toString();
    onLine.anchor = {range.side == Side::New  ? commit
                         : commit == now.head ? now.mergeBase
                                              : QString(),
                     range, readExcerpt(hunk, range.side, range.count() + linesAboveComment)};
    if (json["line"_L1].isDouble() && json["commit_id"_L1] == now.head)
        onLine.placed = readRange(json, {});
    return onLine;
}

std::optional<TopicEvent> readTimelineEvent(const QJsonObject &json)
{
    using Kind = TopicEvent::Kind;
    static const QHash<QString, Kind> kinds{{u"labeled"_s, Kind::LabelAdded},
                                            {u"unlabeled"_s, Kind::LabelRemoved},
                                            {u"head_ref_force_pushed"_s, Kind::ForcePushed},
                                            {u"base_ref_changed"_s, Kind::BaseChanged},
                                            {u"automatic_base_change_succeeded"_s, Kind::BaseChanged},
                                            {u"closed"_s, Kind::Closed},
                                            {u"reopened"_s, Kind::Reopened},
                                            {u"merged"_s, Kind::Merged},
                                            {u"review_requested"_s, Kind::ReviewRequested},
                                            {u"review_request_removed"_s, Kind::ReviewRequestRemoved}};
    const auto kind = kinds.find(json["event"_L1].toString());
    if (kind == kinds.end())
        return std::nullopt;
    return TopicEvent{.id = idOf(json),
                      .kind = *kind,
                      .actor = readUser(json["actor"_L1]),
                      .created = readTime(json["created_at"_L1]),
                      .label = readLabel(json["label"_L1].toObject()),
                      .commits =
                          *kind == Kind::ForcePushed ? QStringList{json["commit_id"_L1].toString()} : QStringList(),
                      .reviewer = json["requested_reviewer"_L1]["login"_L1].toString(
                          json["requested_team"_L1]["name"_L1].toString().prepend(u'/'))};
}

std::optional<Verdict> readReviewState(const QJsonValue &state)
{
    static const QHash<QString, Verdict> verdicts{{u"APPROVED"_s, Verdict::Approve},
                                                  {u"CHANGES_REQUESTED"_s, Verdict::RequestChanges},
                                                  {u"COMMENTED"_s, Verdict::Comment}};
    const auto verdict = verdicts.find(state.toString().toUpper());
    return verdict == verdicts.end() ? std::nullopt : std::optional(*verdict);
}

QJsonObject writeReview(const OutgoingReview &review)
{
    QJsonArray comments;
    for (const OutgoingComment &comment : review.comments) {
        const LineRange &range = comment.range;
        QJsonObject json{{u"path"_s, range.path},
                         {u"line"_s, range.last},
                         {u"side"_s, wireSide(range.side)},
                         {u"body"_s, comment.body}};
        if (range.count() > 1) {
            json.insert(u"start_line"_s, range.first);
            json.insert(u"start_side"_s, wireSide(range.side));
        }
        comments.append(json);
    }
    return {{u"event"_s, verdictName(review.verdict)},
            {u"body"_s, review.body},
            {u"commit_id"_s, review.head},
            {u"comments"_s, comments}};
}

} // namespace proofdeck::github
