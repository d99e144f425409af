#include "models/domain/run.h"

namespace proofdeck {

namespace {

QString commentRunTitle(const Run &run)
{
    return Tr::tr("Answer to %1").arg(run.requester);
}

QString commentRunCommitSubject(const Run &run)
{
    const QString number = QString::number(run.ref.number);
    if (run.task.commentId == 0)
        return u"Address the description of #%1"_s.arg(number);
    return u"Address comment %1 by %2 on #%3"_s.arg(QString::number(run.task.commentId), run.requester, number);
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
        .commitSubject = commentRunCommitSubject,
    };
    return &kind;
}

} // namespace proofdeck
