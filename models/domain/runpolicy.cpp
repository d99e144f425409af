#include "models/domain/runpolicy.h"

#include "models/domain/text.h"

namespace proofdeck::runpolicies {

namespace {

QStringList readingAndCommentingTools()
{
    return readingTools() + QStringList{u"post_comment"_s, u"edit_comment"_s};
}

} // namespace

QStringList readingTools()
{
    return {u"list_labels"_s,         u"search_issues"_s, u"get_issue"_s,   u"get_diff"_s,
            u"get_review_comments"_s, u"get_checks"_s,    u"get_run_logs"_s};
}

const RunPolicy *conversation()
{
    static const RunPolicy policy{
        .name = u"conversation"_s,
        .tools = readingAndCommentingTools() + QStringList{u"create_issue"_s, u"update_issue_labels"_s},
        .checkout = RunPolicy::Checkout::Scratch,
        .codeRule = u"Change no code: nothing that you edit here is committed or pushed."_s,
    };
    return &policy;
}

const RunPolicy *pullRequest()
{
    static const RunPolicy policy{
        .name = u"pull-request"_s,
        .tools = readingAndCommentingTools() + QStringList{u"create_issue"_s, u"submit_review"_s},
        .checkout = RunPolicy::Checkout::Tracked,
        .codeRule =
            u"Changes that you make in your working folder are pushed only if a person approves them. Do not push."_s,
    };
    return &policy;
}

const RunPolicy *implementer()
{
    static const RunPolicy policy{
        .name = u"implementer"_s,
        .tools = readingAndCommentingTools(),
        .checkout = RunPolicy::Checkout::Tracked,
        .ownsBranch = true,
        .codeRule =
            u"This pull request is yours. Edit the files in your working folder; they are committed and pushed for you."_s,
    };
    return &policy;
}

} // namespace proofdeck::runpolicies
