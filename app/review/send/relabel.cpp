#include "app/review/send/relabel.h"

#include "app/review/account/accounts.h"
#include "app/review/settingsfile.h"

namespace proofdeck {

namespace {

bool mayStartWork(const RepoConfig &config, const Label &label)
{
    using Kind = LabelRole::Kind;
    bool hasRole = false;
    for (const LabelRole &role : config.roles) {
        if (!isSameLabel(role.label, label.name))
            continue;
        if (role.kind == Kind::Triage || role.kind == Kind::Intake || role.kind == Kind::Planning
            || role.kind == Kind::Review || role.kind == Kind::Watchdog)
            return true;
        hasRole = true;
    }
    return !hasRole && isAutomationLabel(config, label.name);
}

/// Labels change one at a time, and a bot may look in between. So what starts it goes first and comes last, and what
/// holds it back comes before any other such label goes.
QList<Label> inSafeOrder(const RepoConfig &config, const LabelChange &change)
{
    QList<Label> first;
    QList<Label> between;
    QList<Label> last;
    for (const Label &label : change.added)
        (mayStartWork(config, label) ? last : between).append(label);
    for (const Label &label : change.removed)
        (mayStartWork(config, label) ? first : between).append(label);
    return first + between + last;
}

Task<> applyChange(ForgePtr forge, TopicRef ref, RepoConfig config, LabelChange change)
{
    for (const Label &label : inSafeOrder(config, change)) {
        const bool adds = change.added.contains(label);
        const auto done = co_await forge->labels().setLabel(ref, label, adds);
        if (done)
            continue;
        if (done.error().kind != Error::Kind::OutcomeUnknown)
            co_return done;
        const auto topic = co_await forge->topics().topic(ref);
        if (!topic || (std::ranges::count(topic->labels, label.id, &Label::id) > 0) != adds)
            co_return failure(done.error().kind, done.error().message, Tr::tr("Try again."));
    }
    co_return Result<>();
}

} // namespace

QCoro::Task<RepoConfig> loadRepoConfig(ForgePtr forge, RepoRef repo)
{
    co_return readRepoConfig(co_await forge->files().defaultBranchFile(repo, repoConfigPath));
}

Task<RepoConfig> requireRepoConfig(ForgePtr forge, RepoRef repo)
{
    const auto file = co_await forge->files().defaultBranchFile(repo, repoConfigPath);
    if (!file && file.error().kind != Error::Kind::NotFound && file.error().kind != Error::Kind::Forbidden)
        co_return failure(file);
    co_return readRepoConfig(file);
}

Task<LabelState> loadLabelState(ForgePtr forge, TopicRef ref)
{
    auto configTask = loadRepoConfig(forge, ref.repo);
    auto labelsTask = forge->labels().list(ref.repo);
    const auto topic = co_await forge->topics().topic(ref);
    auto available = co_await labelsTask;
    if (!topic || !available)
        co_return topic ? failure(available) : failure(topic);
    // An organisation's label can be on the topic even though we may not list that organisation's.
    LabelState state{*topic, {}, co_await configTask};
    QSet<qint64> seen;
    for (const Label &label : *available + topic->labels) {
        if (!seen.contains(label.id))
            state.available.append(label);
        seen.insert(label.id);
    }
    co_return state;
}

Task<LabelState> loadLabelStateWithDuties(Services services, ForgePtr forge, TopicRef ref)
{
    const auto settings = loadSettings(services, ref.repo);
    if (!settings)
        co_return failure(settings);
    auto state = co_await loadLabelState(forge, ref);
    if (state)
        state->config.duties = settings->duties();
    co_return state;
}

Task<LabelState> changeLabels(Services services, LabelState seen, QList<Label> add, QList<Label> remove,
                              EffectsConsent consents)
{
    const TopicRef ref = seen.topic.ref;
    const auto forge = co_await connectSignedIn(services, ref.repo.server);
    if (!forge)
        co_return failure(forge);
    auto state = co_await loadLabelState(*forge, ref);
    if (!state)
        co_return state;
    state->config.duties = seen.config.duties;
    if (state->config.source == RepoConfig::Source::Fallback)
        state->config.roles = seen.config.roles;
    // A label that was renamed since it was chosen is judged by its name now.
    for (Label &label : add) {
        if (const auto now = std::ranges::find(state->available, label.id, &Label::id); now != state->available.end())
            label = *now;
        else // GitHub would make it anew.
            co_return failure(Error::Kind::Conflict, Tr::tr("The label %1 was deleted.").arg(label.name));
    }
    const auto change = planLabelChange(*state, add, remove);
    if (!change)
        co_return failure(change);
    if (const QStringList effects = automationEffects(*state, *change); !effects.isEmpty() && !consents(effects))
        co_return failure(Error::Kind::NeedsConsent, effects.join(u'\n'));

    if (const auto applied = co_await applyChange(*forge, ref, state->config, *change); !applied)
        co_return failure(applied);
    const auto topic = co_await (*forge)->topics().topic(ref);
    if (!topic)
        co_return failure(topic);
    state->topic = *topic;
    // The forge drops a label that it does not know without a word.
    for (const Label &label : change->removed + change->added) {
        const bool wasAdded = change->added.contains(label);
        if (state->isApplied(label) != wasAdded)
            co_return failure(
                Error::Kind::Refused,
                (wasAdded ? Tr::tr("The server did not add %1.") : Tr::tr("The server did not remove %1."))
                    .arg(label.name),
                Tr::tr("Refresh, and try again."));
    }
    co_return state;
}

} // namespace proofdeck
