#include "models/rules/botrequest.h"

#include "models/rules/labelrules.h"
#include "models/rules/prose.h"

namespace proofdeck {

Result<BotRequest> planBotRequest(const PullSnapshot &snapshot, const RepoConfig &config, const SeedRequest &request)
{
    const AgentTask &task = request.task;
    const bool isReview = task.kind == AgentTask::Kind::Review;
    const QString instruction = request.instruction.trimmed();
    if (task.kind != AgentTask::Kind::Comment && instruction.isEmpty()) {
        const QString label = config.labelFor(isReview ? LabelRole::Kind::Review : LabelRole::Kind::Triage);
        const auto isInTheWay = [&](const Label &applied) {
            const auto excludes = [&](const LabelRole &role) {
                return role.kind == LabelRole::Kind::ReviewExclusion && isSameLabel(role.label, applied.name);
            };
            return isSameLabel(applied.name, label) || (isReview && std::ranges::any_of(config.roles, excludes));
        };
        if (!label.isEmpty() && std::ranges::none_of(snapshot.topic.labels, isInTheWay))
            return BotRequest{.label = label};
    }
    if (request.agent.isEmpty())
        return failure(Error::Kind::BadInput, Tr::tr("Proofdeck does not know which account is the bot."),
                       Tr::tr("Choose the agent first."));

    BotRequest asked;
    QString plea = isReview ? u"please review this pull request."_s : u"please triage this issue."_s;
    if (task.kind == AgentTask::Kind::Comment) {
        const Thread *thread = findThread(snapshot.threads, task.commentId);
        const auto comment = findComment(snapshot.topic, snapshot.discussion, task.commentId);
        if (thread && thread->takesReply())
            asked.threadId = thread->id();
        plea = u"please see to [this comment](<%1>)."_s.arg(comment ? comment->url.toString(QUrl::FullyEncoded)
                                                                    : QString());
    }
    asked.text = QString(u'@' + mentionName(request.agent) + u' ' + plea + "\n\n"_L1 + instruction).trimmed();
    return asked;
}

} // namespace proofdeck
