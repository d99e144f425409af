#include "models/domain/run.h"

namespace proofdeck {

const RunKind *runkinds::address()
{
    static const RunKind kind{
        .name = u"address"_s,
        .subject = RunKind::Subject::Threads,
        .slotId = RunKind::ownSlots - 1,
        .policies = {.onPullRequest = runpolicies::pullRequest(), .onAgentsPullRequest = runpolicies::implementer()},
        .prompt = {.taskTemplate = u"address"_s,
                   .replyTemplate = u"reply"_s,
                   .request = u"address the review of this pull request"_s},
        .texts = {.title = [](const Run &) { return Tr::tr("Address the review"); },
                  .heading = Tr::tr("Agent: address the review"),
                  .help = Tr::tr("Deal with every open thread of the pull request, and answer in each."),
                  .wrongTopic = Tr::tr("%1 is an issue, and has no review to address.")},
        .asksForChanges = true,
        .continuesConversation = true,
        .commitOccasion = [](const Run &) { return u"the review"_s; },
    };
    return &kind;
}

} // namespace proofdeck
