#include "models/rules/tools.h"

#include "models/domain/text.h"

namespace proofdeck {

QList<Tool> toolsFor(RunKind kind)
{
    const QList all{RunKind::Conversation, RunKind::PullRequest, RunKind::Implementer};
    QList<Tool> tools{
        {"list_labels"_L1, "the repository's labels, with the automation labels marked"_L1, all},
        {"search_issues"_L1, "find issues and pull requests by their words"_L1, all},
        {"get_issue"_L1, "read an issue or a pull request with its comments"_L1, all},
        {"get_diff"_L1, "read a pull request's whole diff"_L1, all},
        {"get_review_comments"_L1, "read a pull request's threads"_L1, all},
        {"get_checks"_L1, "read the state of a pull request's checks"_L1, all},
        {"post_comment"_L1, "comment, in a thread if you wish, on this number only"_L1, all},
        {"edit_comment"_L1, "change a comment of your own, on this number only"_L1, all},
        {"create_issue"_L1,
         "open an issue, without any automation label"_L1,
         {RunKind::Conversation, RunKind::PullRequest}},
        {"update_issue_labels"_L1,
         "change this issue's labels; never add, remove or push out an automation label"_L1,
         {RunKind::Conversation}},
        {"submit_review"_L1,
         "review this pull request; every line that you name must be in its diff"_L1,
         {RunKind::PullRequest}},
    };
    tools.removeIf([&](const Tool &tool) { return !tool.offeredTo.contains(kind); });
    return tools;
}

QString codeRule(RunKind kind)
{
    switch (kind) {
    case RunKind::Implementer:
        return u"This pull request is yours. Edit the files in your working folder; they are committed and pushed for you."_s;
    case RunKind::PullRequest:
        return u"Changes that you make in your working folder are pushed only if a person approves them. Do not push."_s;
    case RunKind::Conversation:
        break;
    }
    return u"Change no code: nothing that you edit here is committed or pushed."_s;
}

} // namespace proofdeck
