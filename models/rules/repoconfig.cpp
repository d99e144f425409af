#include "models/rules/repoconfig.h"

#include "models/rules/yamlfile.h"

namespace proofdeck {

namespace {

using RoleKind = LabelRole::Kind;

LabelRole blockedRole()
{
    return {RoleKind::Blocked, u"Status/Blocked"_s, {}};
}

RepoConfig understoodConfig(const YamlValue &root)
{
    RepoConfig config;
    const auto add = [&](RoleKind kind, const QString &key, const QString &usual = {}) {
        // A YAML node is a handle that assignment would write through, so each step gets its own.
        std::vector<YamlValue> path{root};
        for (const QString &step : key.split(u'.'))
            path.push_back((path.size() == 1 ? root : path.back().section())[step.toUtf8().constData()]);
        const QStringList given = path.back().texts();
        for (const QString &label : given.isEmpty() && !usual.isEmpty() ? QStringList{usual} : given)
            config.roles.append({kind, label, key});
    };
    add(RoleKind::Triage, u"issue_handler.label"_s);
    add(RoleKind::Intake, u"implementation.intake_label"_s, u"agent/ready"_s);
    add(RoleKind::Planning, u"implementation.planning_label"_s, u"agent/planning"_s);
    add(RoleKind::Progress, u"implementation.progress_label"_s, u"agent/in progress"_s);
    add(RoleKind::Planned, u"implementation.planned_label"_s, u"agent/planned"_s);
    add(RoleKind::Review, u"review.label"_s);
    add(RoleKind::ReviewExclusion, u"review.exclude_labels"_s);
    add(RoleKind::Watchdog, u"ci_watchdog.others_prs.label"_s);
    add(RoleKind::WatchdogExclusion, u"ci_watchdog.others_prs.exclude_labels"_s);
    config.roles.append(blockedRole());
    config.triagePrompt = root["issue_handler"].section()["prompt"].text();
    return config;
}

} // namespace

QString Duties::whoAnswers() const
{
    if (!isWatched)
        return Tr::tr("Proofdeck does not watch this repository, so that is up to the repository's bot.");
    return isUnattended ? Tr::tr("Proofdeck runs it unattended, if its author has write access.")
                        : Tr::tr("Proofdeck puts it in your queue.");
}

QString RepoConfig::effectOf(LabelRole::Kind kind) const
{
    using Kind = LabelRole::Kind;
    const auto ours = [this](const QString &work) {
        return (duties.isUnattended ? Tr::tr("has Proofdeck %1, unattended")
                                    : Tr::tr("queues a job for Proofdeck to %1"))
            .arg(work);
    };
    const bool implements = duties.isWatched && duties.implements;
    switch (kind) {
    case Kind::Triage:
        return duties.isWatched ? ours(Tr::tr("triage an issue"))
                                : Tr::tr("starts triage of an issue by the repository's bot");
    case Kind::Intake:
        return implements ? ours(Tr::tr("implement an issue"))
                          : Tr::tr("hands an issue to the repository's bot to implement");
    case Kind::Planning:
        return implements ? ours(Tr::tr("plan an issue")) : Tr::tr("hands an issue to the repository's bot to plan");
    case Kind::Progress:
        return Tr::tr("tells the bot that it is already working on this");
    case Kind::Planned:
        return Tr::tr("tells the bot that it has already planned this");
    case Kind::Review:
        return duties.isWatched ? ours(Tr::tr("review a pull request"))
                                : Tr::tr("starts a review of a pull request by the repository's bot");
    case Kind::ReviewExclusion:
        return Tr::tr("keeps the bot from reviewing");
    case Kind::Watchdog:
        return duties.isWatched && duties.watchesCi ? ours(Tr::tr("explain a pull request's failed checks"))
                                                    : Tr::tr("lets the repository's bot watch a pull request's CI");
    case Kind::WatchdogExclusion:
        return Tr::tr("keeps the bot from watching CI");
    case Kind::Blocked:
        break;
    }
    return Tr::tr("tells the bot that this is blocked");
}

QString RepoConfig::labelFor(LabelRole::Kind kind) const
{
    const auto role = std::ranges::find(roles, kind, &LabelRole::kind);
    return role == roles.end() ? QString() : role->label;
}

QString RepoConfig::origin() const
{
    switch (source) {
    case Source::File:
        return Tr::tr("From %1 on the default branch.").arg(repoConfigPath);
    case Source::Defaults:
        return Tr::tr("The default branch has no %1, so the defaults apply.").arg(repoConfigPath);
    case Source::Fallback:
        break;
    }
    return Tr::tr("%1 cannot be used. %2 So Status/Blocked and every label that starts with agent/ count as automation "
                  "labels.")
        .arg(repoConfigPath, problem);
}

RepoConfig readRepoConfig(const Result<QByteArray> &file)
{
    if (!file && file.error().kind == Error::Kind::NotFound)
        return understoodConfig(YamlValue());
    RepoConfig config;
    const Result<> read =
        file ? readYaml(*file, [&](const YamlValue &root) { config = understoodConfig(root); }) : failure(file);
    if (!read)
        return {RepoConfig::Source::Fallback, read.error().message, {blockedRole()}, {}};
    config.source = RepoConfig::Source::File;
    return config;
}

} // namespace proofdeck
