#include "models/rules/botrequest.h"

#include "models/rules/labelrules.h"
#include "models/rules/prose.h"

namespace proofdeck {

namespace {

/// The label that starts that kind of run now. Empty if there is none, or it is applied already or excluded.
QString usableTriggerLabel(const RunKind *kind, const Topic &topic, const RepoConfig &config)
{
    using Role = LabelRole::Kind;
    const QHash<const RunKind *, Role> roles{{runkinds::review(), Role::Review},
                                             {runkinds::triage(), Role::Triage},
                                             {runkinds::plan(), Role::Planning},
                                             {runkinds::implement(), Role::Intake}};
    if (!roles.contains(kind))
        return {};
    const bool isReview = kind == runkinds::review();
    const QString label = config.labelFor(roles[kind]);
    const auto isInTheWay = [&](const Label &applied) {
        const auto excludes = [&](const LabelRole &role) {
            return role.kind == LabelRole::Kind::ReviewExclusion && isSameLabel(role.label, applied.name);
        };
        return isSameLabel(applied.name, label) || (isReview && std::ranges::any_of(config.roles, excludes));
    };
    return std::ranges::any_of(topic.labels, isInTheWay) ? QString() : label;
}

} // namespace

Result<BotRequest> planBotRequest(const ReviewSnapshot &snapshot, const RepoConfig &config, const SeedRequest &request)
{
    const AgentTask &task = request.task;
    const QString instruction = request.instruction.trimmed();
    const QString label = usableTriggerLabel(task.kind, snapshot.topic, config);
    if (!label.isEmpty() && instruction.isEmpty())
        return BotRequest{.label = label};
    if (request.agent.isEmpty())
        return failure(Error::Kind::BadInput, Tr::tr("Proofdeck does not know which account is the bot."),
                       Tr::tr("Choose the agent first."));

    BotRequest asked;
    QString plea = u"please %1."_s.arg(task.kind->prompt.request);
    if (task.kind->isAboutComment()) {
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
