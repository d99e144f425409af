#include "models/domain/run.h"

namespace proofdeck {

const RunKind *runkinds::round()
{
    static const RunPolicy policy{
        .name = u"checkout"_s,
        .tools = {u"get_diff"_s, u"get_review_comments"_s},
        .checkout = RunPolicy::Checkout::Tracked,
        .codeRule =
            u"Your working folder is a copy of the reviewer's files, without those that git ignores. Edit them "
            "there. The reviewer reads your changes before they reach their own files. Do not commit or push."_s,
    };
    static const RunKind kind{
        .name = u"round"_s,
        .subject = RunKind::Subject::Round,
        .policies = {.onCheckout = &policy},
        .prompt = {.taskTemplate = u"round"_s},
        .texts = {.title = [](const Run &) { return Tr::tr("Work on your review"); },
                  .heading = Tr::tr("Agent: work on your review"),
                  .wrongTopic = Tr::tr("%1 is no checkout, so the agent has no files to work on.")},
        .asksForChanges = true,
        .commitOccasion = [](const Run &) { return u"the review"_s; },
    };
    return &kind;
}

} // namespace proofdeck
