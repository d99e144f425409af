#include "models/domain/run.h"

namespace proofdeck {

const RunKind *runkinds::review()
{
    static const RunKind kind{
        .name = u"review"_s,
        .subject = RunKind::Subject::Diff,
        .policies = {.onPullRequest = runpolicies::pullRequest(), .onAgentsPullRequest = runpolicies::pullRequest()},
        .prompt = {.taskTemplate = u"review"_s,
                   .replyTemplate = u"reply-review"_s,
                   .request = u"review this pull request"_s},
        .texts = {.title = [](const Run &) { return Tr::tr("Review"); },
                  .heading = Tr::tr("Agent: review this pull request"),
                  .help = Tr::tr("Review the pull request."),
                  .chip = Tr::tr("review"),
                  .wrongTopic = Tr::tr("%1 is an issue, which is triaged and not reviewed.")},
        .needsTools = true,
        .commitOccasion = [](const Run &) { return u"its own review"_s; },
    };
    return &kind;
}

} // namespace proofdeck
