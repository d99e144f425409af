#include "models/domain/run.h"

namespace proofdeck {

namespace {

QString commentRunTitle(const Run &run)
{
    return Tr::tr("Answer to %1").arg(run.requester);
}

QString commentRunOccasion(const Run &run)
{
    if (run.task.commentId == 0)
        return u"the description"_s;
    return u"comment %1 by %2"_s.arg(QString::number(run.task.commentId), run.requester);
}

} // namespace

const RunKind *runkinds::comment()
{
    static const RunKind kind{
        .name = u"comment"_s,
        .subject = RunKind::Subject::Comment,
        .policies = {.onIssue = runpolicies::conversation(),
                     .onPullRequest = runpolicies::pullRequest(),
                     .onAgentsPullRequest = runpolicies::implementer()},
        .prompt = {.taskTemplate = u"comment"_s, .replyTemplate = u"reply"_s},
        .texts = {.title = commentRunTitle,
                  .heading = Tr::tr("Agent: answer this comment"),
                  .help = Tr::tr("Answer this comment. 0 is the opening post.")},
        .asksForChanges = true,
        .commitOccasion = commentRunOccasion,
    };
    return &kind;
}

} // namespace proofdeck
