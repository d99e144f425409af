#include "models/domain/proposaljson.h"

#include "models/domain/enumnames.h"
#include "models/domain/json.h"

namespace proofdeck {

namespace {

constexpr std::array proposalStateNames{"waiting"_L1, "tried"_L1, "done"_L1, "drafted"_L1};
constexpr std::array issueStageNames{"planned"_L1, "started"_L1, "opened"_L1, "stopped"_L1, "blocked"_L1};
constexpr std::array replyOutcomeNames{""_L1, "fixed"_L1, "declined"_L1, "pushed"_L1, "opened"_L1};

/// The keys that all kinds share out among their fields.
struct ActionRecord
{
    QString subject;
    QString body;
    std::optional<qint64> target;
    QStringList labels;
    std::optional<Verdict> verdict;
    QList<DraftComment> comments;
    ProposedReply::Outcome outcome = ProposedReply::Outcome::None;
};

struct WriteAction
{
    ActionRecord operator()(const ProposedChanges &changes) const
    {
        return {.subject = changes.commit, .body = changes.message};
    }
    ActionRecord operator()(const ProposedPull &pull) const { return {.subject = pull.branch, .body = pull.text}; }
    ActionRecord operator()(const ProposedStage &move) const
    {
        return {.subject = nameIn(issueStageNames, move.stage)};
    }
    ActionRecord operator()(const ProposedLabelRemoval &removal) const { return {.subject = removal.label}; }
    ActionRecord operator()(const ProposedLabelAddition &addition) const
    {
        return {.subject = addition.label, .body = addition.sideEffects};
    }
    ActionRecord operator()(const ProposedIssue &issue) const
    {
        return {.subject = issue.title, .body = issue.body, .labels = issue.labels};
    }
    ActionRecord operator()(const ProposedEdit &edit) const { return {.body = edit.body, .target = edit.commentId}; }
    ActionRecord operator()(const ProposedReview &review) const
    {
        return {.body = review.summary, .verdict = review.verdict, .comments = review.comments};
    }
    ActionRecord operator()(const ProposedComment &comment) const
    {
        return {.subject = comment.place.lines, .body = comment.body, .target = comment.place.threadId};
    }
    ActionRecord operator()(const ProposedReply &reply) const
    {
        return {
            .subject = reply.place.lines, .body = reply.body, .target = reply.place.threadId, .outcome = reply.outcome};
    }
};

/// Each takes an empty action only to say which kind is wanted.
struct ReadAction
{
    ActionRecord record;

    Result<ProposedAction> operator()(const ProposedChanges & /*kind*/) const
    {
        return ProposedChanges{.commit = record.subject, .message = record.body};
    }
    Result<ProposedAction> operator()(const ProposedPull & /*kind*/) const
    {
        return ProposedPull{.branch = record.subject, .text = record.body};
    }
    Result<ProposedAction> operator()(const ProposedStage & /*kind*/) const
    {
        const auto stage = valueNamed<IssueStage>(issueStageNames, record.subject);
        return stage ? Result<ProposedAction>(ProposedStage{*stage}) : failure(stage);
    }
    Result<ProposedAction> operator()(const ProposedLabelRemoval & /*kind*/) const
    {
        return ProposedLabelRemoval{.label = record.subject};
    }
    Result<ProposedAction> operator()(const ProposedLabelAddition & /*kind*/) const
    {
        return ProposedLabelAddition{.label = record.subject, .sideEffects = record.body};
    }
    Result<ProposedAction> operator()(const ProposedIssue & /*kind*/) const
    {
        return ProposedIssue{.title = record.subject, .body = record.body, .labels = record.labels};
    }
    Result<ProposedAction> operator()(const ProposedEdit & /*kind*/) const
    {
        if (!record.target)
            return unknownStoredName(u"null"_s);
        return ProposedEdit{.commentId = *record.target, .body = record.body};
    }
    Result<ProposedAction> operator()(const ProposedReview & /*kind*/) const
    {
        if (!record.verdict)
            return unknownStoredName(u"null"_s);
        return ProposedReview{.verdict = *record.verdict, .summary = record.body, .comments = record.comments};
    }
    Result<ProposedAction> operator()(const ProposedComment & /*kind*/) const
    {
        return ProposedComment{.place = {record.target, record.subject}, .body = record.body};
    }
    Result<ProposedAction> operator()(const ProposedReply & /*kind*/) const
    {
        return ProposedReply{.place = {record.target, record.subject}, .body = record.body, .outcome = record.outcome};
    }
};

/// Tries each alternative of the variant, from `Index` on.
template<size_t Index = 0>
Result<ProposedAction> readAction(const QString &kindName, const ActionRecord &record)
{
    if constexpr (Index == std::variant_size_v<ProposedAction>) {
        return unknownStoredName(kindName);
    } else {
        using Action = std::variant_alternative_t<Index, ProposedAction>;
        if (Action::kind.name == kindName)
            return ReadAction{record}(Action());
        return readAction<Index + 1>(kindName, record);
    }
}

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

ActionRecord readActionRecord(const QJsonObject &json, NameReader &names)
{
    ActionRecord record{.subject = json["subject"_L1].toString(),
                        .body = json["body"_L1].toString(),
                        .labels = json["labels"_L1].toVariant().toStringList(),
                        .outcome =
                            names.read<ProposedReply::Outcome>(replyOutcomeNames, json["outcome"_L1].toString())};
    if (json["target"_L1].isDouble())
        record.target = json["target"_L1].toInteger();
    if (json["verdict"_L1].isString())
        record.verdict = names.read(parseVerdict, json["verdict"_L1].toString());
    for (const auto &comment : json["comments"_L1].toArray())
        record.comments.append(readLineComment(comment, names));
    return record;
}

} // namespace

QJsonObject proposalJson(const Proposal &proposal)
{
    const ActionRecord record = std::visit(WriteAction(), proposal.action);
    return {{u"kind"_s, proposal.kind().name},
            {u"subject"_s, record.subject},
            {u"body"_s, record.body},
            {u"target"_s, record.target ? QJsonValue(*record.target) : QJsonValue()},
            {u"labels"_s, QJsonArray::fromStringList(record.labels)},
            {u"verdict"_s, record.verdict ? verdictName(*record.verdict) : QJsonValue()},
            {u"comments"_s, jsonList(record.comments, lineCommentJson)},
            {u"outcome"_s, nameIn(replyOutcomeNames, record.outcome)},
            {u"key"_s, proposal.key},
            {u"kept"_s, proposal.isKept},
            {u"amended"_s, proposal.isAmended},
            {u"state"_s, nameIn(proposalStateNames, proposal.state)},
            {u"url"_s, proposal.url.toString()},
            {u"secrets"_s, QJsonArray::fromStringList(proposal.secrets)}};
}

Result<Proposal> parseProposal(const QJsonObject &json)
{
    NameReader names;
    const auto action = readAction(json["kind"_L1].toString(), readActionRecord(json, names));
    if (!action)
        return failure(action);
    const Proposal proposal{.action = *action,
                            .key = json["key"_L1].toString(),
                            .isKept = json["kept"_L1].toBool(),
                            .isAmended = json["amended"_L1].toBool(),
                            .state = names.read<Proposal::State>(proposalStateNames, json["state"_L1].toString()),
                            .url = QUrl(json["url"_L1].toString()),
                            .secrets = json["secrets"_L1].toVariant().toStringList()};
    return names.checked(proposal);
}

} // namespace proofdeck
