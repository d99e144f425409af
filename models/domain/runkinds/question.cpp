#include "models/domain/run.h"

namespace proofdeck {

namespace {

RunPolicy readingPolicy(const QString &name, const QStringList &tools)
{
    return {.name = name,
            .tools = tools,
            .checkout = RunPolicy::Checkout::ReadOnly,
            .codeRule =
                u"Your working folder holds the new version of all files. You can read it, and not change it."_s};
}

} // namespace

const RunKind *runkinds::question()
{
    static const RunPolicy onForge = readingPolicy(
        u"reader"_s, {u"search_issues"_s, u"get_issue"_s, u"get_diff"_s, u"get_review_comments"_s, u"get_checks"_s});
    static const RunPolicy onCheckout = readingPolicy(u"checkout-reader"_s, {u"get_diff"_s, u"get_review_comments"_s});
    static const RunKind kind{
        .name = u"question"_s,
        .subject = RunKind::Subject::Question,
        .policies = {.onPullRequest = &onForge, .onAgentsPullRequest = &onForge, .onCheckout = &onCheckout},
        .prompt = {.taskTemplate = u"question"_s},
        .texts = {.title = [](const Run &) { return Tr::tr("Private question"); },
                  .heading = Tr::tr("Agent: answer in private"),
                  .wrongTopic =
                      Tr::tr("The agent answers questions on a pull request or a checkout, and %1 is neither.")},
    };
    return &kind;
}

} // namespace proofdeck
