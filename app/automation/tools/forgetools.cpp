#include "app/automation/tools/forgetools.h"

#include "app/automation/tools/logtool.h"
#include "app/automation/tools/proposingtools.h"
#include "app/review/load/snapshotload.h"
#include "app/review/send/relabel.h"
#include "models/rules/clearedtexts.h"
#include "models/rules/tools.h"
#include "models/rules/tooltext.h"

namespace proofdeck {

namespace {

Task<QString> listLabels(ToolContextPtr context, QJsonObject /*arguments*/)
{
    const auto state = co_await loadLabelState(context->forge, context->snapshot->topic.ref);
    if (!state)
        co_return failure(state);
    co_return labelListing(*state);
}

Task<QString> searchIssues(ToolContextPtr context, QJsonObject arguments)
{
    constexpr int mostFound = 30;
    const TopicRef own = context->snapshot->topic.ref;
    const auto found =
        co_await context->forge->search().searchTopics(own.repo, arguments["query"_L1].toString(), mostFound);
    if (!found)
        co_return failure(found);
    co_return searchText(*found, own.number);
}

Result<QString> answerOfReadingTool(const QString &tool, const ReviewSnapshot &snapshot, const QJsonObject &arguments)
{
    if (tool == "get_diff"_L1)
        return diffText(snapshot.diff, arguments["path"_L1].toString());
    if (tool == "get_checks"_L1)
        return checksText(snapshot);
    if (tool == "get_issue"_L1)
        return topicText(snapshot);
    return threadsText(snapshot);
}

/// Afresh, so that the agent sees what was said while it worked, but no edit of what its run was cleared on.
Task<QString> readTopic(ToolContextPtr context, QString tool, QJsonObject arguments)
{
    const SnapshotPtr own = context->snapshot;
    const TopicRef ref{own->topic.ref.repo, arguments["number"_L1].toInt(own->topic.ref.number)};
    const bool isOwn = ref.number == own->topic.ref.number;
    // The diff must be the one that a review's lines are checked against.
    Result<SnapshotPtr> loaded = own;
    if (own->local && !isOwn)
        co_return failure(Error::Kind::BadInput, u"This review is on no forge. Leave out the number."_s);
    if (!own->local && (!isOwn || tool != "get_diff"_L1)) {
        const SnapshotPtr earlier = isOwn ? own : nullptr;
        loaded = co_await loadSnapshot(context->forge, ref, earlier);
    }
    if (!loaded)
        co_return failure(loaded);
    const ReviewSnapshot snapshot = isOwn ? withTextsOf(*own, **loaded) : **loaded;
    if (!snapshot.topic.pull && tool != "get_issue"_L1)
        co_return failure(Error::Kind::BadInput,
                          u"#%1 is an issue. Give the number of a pull request, or use get_issue."_s.arg(ref.number));
    const auto text = answerOfReadingTool(tool, snapshot, arguments);
    if (!text)
        co_return text;
    co_return pageOf(*text, arguments["offset"_L1].toInteger());
}

} // namespace

Task<QString> callTool(ToolContextPtr context, QString name, QJsonObject arguments)
{
    using Handler = Task<QString> (*)(ToolContextPtr, QJsonObject);
    static const QHash<QString, Handler> handlers{
        {u"list_labels"_s, listLabels},      {u"search_issues"_s, searchIssues},
        {u"post_comment"_s, proposeComment}, {u"edit_comment"_s, proposeEdit},
        {u"create_issue"_s, proposeIssue},   {u"update_issue_labels"_s, proposeLabels},
        {u"submit_review"_s, proposeReview}};
    const auto checked = checkToolCall(*context->policy, name, arguments);
    if (!checked)
        co_return failure(checked);
    if (name == "get_run_logs"_L1)
        co_return co_await readRunLog(context, *checked);
    const Handler handler = handlers.value(name);
    if (!handler)
        co_return co_await readTopic(context, name, *checked);
    if (const int own = context->snapshot->topic.ref.number; checked->value("number"_L1).toInteger(own) != own)
        co_return failure(
            Error::Kind::Forbidden,
            u"%1 works only on #%2. Say in your reply what should happen elsewhere."_s.arg(name, QString::number(own)));
    co_return co_await handler(context, *checked);
}

} // namespace proofdeck
