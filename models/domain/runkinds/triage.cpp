#include "models/domain/run.h"

namespace proofdeck {

const RunKind *runkinds::triage()
{
    static const RunKind kind{
        .name = u"triage"_s,
        .subject = RunKind::Subject::OpeningPost,
        .policies = {.onIssue = runpolicies::conversation()},
        .prompt = {.taskTemplate = u"triage"_s,
                   .replyTemplate = u"reply"_s,
                   .request = u"triage this issue"_s,
                   .takesRepositoryPrompt = true},
        .texts = {.title = [](const Run &) { return Tr::tr("Triage"); },
                  .heading = Tr::tr("Agent: triage this issue"),
                  .help = Tr::tr("Triage the issue."),
                  .chip = Tr::tr("triage"),
                  .wrongTopic = Tr::tr("%1 is a pull request, which is reviewed and not triaged.")},
        .needsTools = true,
    };
    return &kind;
}

} // namespace proofdeck
