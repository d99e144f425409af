#include "models/rules/agentwork.h"

#include "models/domain/agentmark.h"
#include "models/rules/prose.h"
#include "models/rules/wakes.h"
#include "models/rules/watchdog.h"

namespace proofdeck {

namespace {

constexpr auto pullLinkStart = "The pull request: "_L1;

} // namespace

bool isByAgent(const Comment &comment, const User &viewer, const QString &agent)
{
    return isSameAccount(comment.author.login, agent)
        || (viewer.is(comment.author.login) && readAgentMark(comment.body));
}

bool isAgentsTopic(const Topic &topic, const User &viewer, const QString &agent)
{
    return isByAgent(openingPost(topic), viewer, agent);
}

QString conversationKey(const Topic &topic, const User &viewer, const QString &agent)
{
    if (!topic.pull || topic.pull->isFromFork || !isAgentsTopic(topic, viewer, agent))
        return topic.ref.key();
    return TopicRef{topic.ref.repo, issueOfBranch(topic.pull->headRef).value_or(topic.ref.number)}.key();
}

std::optional<Comment> latestPlan(const ReviewSnapshot &snapshot, const QString &agent)
{
    // The seed for a comment on a plan asks for this heading on a revised one.
    static const QRegularExpression heading(uR"(\A\s*#+ *Plan\b)"_s);
    for (Comment comment : snapshot.discussion.comments | std::views::reverse) {
        const bool isMarked = readAgentMark(comment.body).value_or(AgentMark()).key.startsWith(planKeyPrefix);
        const bool isAgents = isByAgent(comment, snapshot.viewer, agent);
        comment.body = withoutAgentMark(comment.body);
        if (!snapshot.topic.pull && isAgents && (isMarked || comment.body.contains(heading)))
            return comment;
    }
    return std::nullopt;
}

bool hasOpenedPull(const ReviewSnapshot &snapshot, const QString &agent)
{
    const qint64 plan = latestPlan(snapshot, agent).value_or(Comment()).id;
    return std::ranges::any_of(snapshot.discussion.comments, [&](const Comment &comment) {
        return comment.id > plan && isByAgent(comment, snapshot.viewer, agent)
            && comment.body.contains(u'\n' + QString(pullLinkStart));
    });
}

QString pullLinkParagraph(const QUrl &pull)
{
    return pullLinkStart + pull.toString(QUrl::FullyEncoded);
}

QString triggerOf(const ReviewSnapshot &snapshot, const AgentTask &task, const QString &agent)
{
    if (task.kind->subject == RunKind::Subject::Checks)
        return checksKey(snapshot.topic.revision().head);
    if (task.kind->subject != RunKind::Subject::Threads || agent.isEmpty())
        return {};
    // It is given every open thread, so it answers all the reviews since the agent last spoke.
    QStringList keys;
    for (const Wake &wake : findCommentWakes(std::make_shared<ReviewSnapshot>(snapshot), agent, {}, true)) {
        if (wake.request.kind == Comment::Kind::Inline || wake.request.kind == Comment::Kind::ReviewSummary)
            keys.append(wake.key);
    }
    return keys.join(u'.');
}

} // namespace proofdeck
