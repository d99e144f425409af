#include "models/rules/labelrules.h"

#include "models/diff/commonruns.h"

#include <QRegularExpression>

namespace proofdeck {

namespace {

QString foldLabel(const QString &name)
{
    static const QRegularExpression separators(uR"([-_\s]+)"_s);
    return name.trimmed().toLower().replace(separators, u" "_s);
}

bool holdsLabel(const QList<Label> &labels, const Label &label)
{
    return std::ranges::count(labels, label.id, &Label::id) > 0;
}

std::unexpected<Error> unknownLabel(const LabelState &state, const QString &name)
{
    const QString wanted = foldLabel(name);
    QList<std::pair<double, QString>> near;
    for (const Label &label : state.available) {
        const QString folded = foldLabel(label.name);
        const double likeness = likenessOf(wanted, folded);
        if (likeness >= 0.65 || (wanted.size() > 1 && folded.contains(wanted)))
            near.append({-likeness, label.name});
    }
    std::ranges::sort(near);
    QStringList names;
    for (const auto &[likeness, nearName] : near.mid(0, 5))
        names.append(nearName);
    names.removeDuplicates();
    return failure(Error::Kind::BadInput, Tr::tr("%1 has no label “%2”.").arg(state.topic.ref.repo.fullName(), name),
                   names.isEmpty() ? Tr::tr("None has a name like it.")
                                   : Tr::tr("Near ones: %1.").arg(names.join(", "_L1)));
}

/// Why a label that would start something does not, on the topic as it will be. Empty if it does.
QString hindrance(const LabelState &state, const QList<Label> &after, LabelRole::Kind kind)
{
    using Kind = LabelRole::Kind;
    const bool isForPulls = kind == Kind::Review || kind == Kind::Watchdog;
    if ((kind == Kind::Triage || kind == Kind::Intake || kind == Kind::Planning) && state.topic.pull)
        return Tr::tr("this is a pull request");
    if (!isForPulls)
        return {};
    if (!state.topic.pull)
        return Tr::tr("this is an issue");
    for (const LabelRole &role : state.config.roles) {
        const auto isRoles = [&](const Label &label) { return isSameLabel(label.name, role.label); };
        if (role.kind == (kind == Kind::Review ? Kind::ReviewExclusion : Kind::WatchdogExclusion)
            && std::ranges::any_of(after, isRoles))
            return Tr::tr("%1 is on it").arg(role.label);
    }
    return {};
}

/// With `after`, also says where that effect will not come about.
QString effectsOf(const LabelState &state, const Label &label, const std::optional<QList<Label>> &after = {})
{
    QStringList effects;
    for (const LabelRole &role : state.config.roles) {
        if (!isSameLabel(role.label, label.name))
            continue;
        const QString reason = after ? hindrance(state, *after, role.kind) : QString();
        effects.append(reason.isEmpty()
                           ? state.config.effectOf(role.kind)
                           : Tr::tr("normally %1, but not while %2").arg(state.config.effectOf(role.kind), reason));
    }
    return effects.isEmpty() ? Tr::tr("may control the bot, whose config cannot be used")
                             : effects.join(Tr::tr(", and "));
}

QString pusherOf(const LabelChange &change, const Label &pushedOut)
{
    return std::ranges::find_if(change.added, [&](const Label &added) { return excludeEachOther(added, pushedOut); })
        ->name;
}

} // namespace

bool isSameLabel(const QString &first, const QString &second)
{
    return foldLabel(first) == foldLabel(second);
}

bool excludeEachOther(const Label &first, const Label &second)
{
    const auto scope = [](const Label &label) {
        return label.exclusive && !label.name.endsWith(u'/')
            ? label.name.first(std::max<qsizetype>(0, label.name.lastIndexOf(u'/')))
            : QString();
    };
    return first.id != second.id && !scope(first).isEmpty() && scope(first) == scope(second);
}

bool isAutomationLabel(const RepoConfig &config, const QString &name)
{
    return (config.source == RepoConfig::Source::Fallback && foldLabel(name).startsWith("agent/"_L1))
        || std::ranges::any_of(config.roles, [&](const LabelRole &role) { return isSameLabel(role.label, name); });
}

bool hasLabelOf(const QList<Label> &labels, const RepoConfig &config, LabelRole::Kind kind)
{
    return std::ranges::any_of(config.roles, [&](const LabelRole &role) {
        return role.kind == kind && std::ranges::any_of(labels, std::bind_front(isSameLabel, role.label), &Label::name);
    });
}

bool LabelState::isApplied(const Label &label) const
{
    return holdsLabel(topic.labels, label);
}

Result<QList<Label>> findLabels(const LabelState &state, const QStringList &names, bool toRemove)
{
    QList<Label> found;
    for (const QString &name : names) {
        QList<Label> matches = state.available;
        matches.removeIf([&](const Label &label) { return !isSameLabel(label.name, name); });
        if (std::ranges::count(matches, name.trimmed(), &Label::name) > 0)
            matches.removeIf([&](const Label &label) { return label.name != name.trimmed(); });
        if (matches.isEmpty())
            return unknownLabel(state, name);
        const auto applied = std::ranges::find_if(matches, [&](const Label &label) { return state.isApplied(label); });
        found += toRemove ? matches : QList{applied == matches.end() ? matches.first() : *applied};
    }
    return found;
}

Result<LabelChange> planLabelChange(const LabelState &state, const QList<Label> &add, const QList<Label> &remove)
{
    LabelChange change;
    for (const Label &label : add) {
        if (holdsLabel(remove, label))
            return failure(Error::Kind::BadInput, Tr::tr("%1 is to be both added and removed.").arg(label.name));
        for (const Label &other : add) {
            if (excludeEachOther(label, other))
                return failure(Error::Kind::BadInput,
                               Tr::tr("%1 and %2 exclude each other.").arg(label.name, other.name),
                               Tr::tr("Choose one."));
        }
        if (!state.isApplied(label) && !holdsLabel(change.added, label))
            change.added.append(label);
    }
    for (const Label &applied : state.topic.labels) {
        if (std::ranges::any_of(change.added, [&](const Label &added) { return excludeEachOther(added, applied); }))
            change.pushedOut.append(applied);
        else if (holdsLabel(remove, applied))
            change.removed.append(applied);
    }
    return change;
}

StageMove planStageMove(const LabelState &state, IssueStage stage)
{
    using Kind = LabelRole::Kind;
    QList<Kind> removed{Kind::Progress};
    std::optional<Kind> added;
    if (stage == IssueStage::Planned) {
        removed = {Kind::Planning};
        added = Kind::Planned;
    } else if (stage == IssueStage::Started) {
        removed = {Kind::Intake, Kind::Planning, Kind::Planned, Kind::Blocked};
        added = Kind::Progress;
    } else if (stage == IssueStage::Opened) {
        removed.append(Kind::Intake);
    } else if (stage == IssueStage::Blocked) {
        removed += {Kind::Intake, Kind::Planning};
        added = Kind::Blocked;
    }
    StageMove move;
    if (const QString name = added ? state.config.labelFor(*added) : QString(); !name.isEmpty()) {
        const auto found = findLabels(state, {name}, false);
        move.add = found.value_or(QList<Label>());
        move.missing = found ? QString() : name;
    }
    for (const Label &label : state.topic.labels) {
        const auto isIts = [&](Kind kind) { return hasLabelOf({label}, state.config, kind); };
        if (std::ranges::any_of(removed, isIts) && !holdsLabel(move.add, label))
            move.remove.append(label);
    }
    return move;
}

QStringList automationEffects(const LabelState &state, const LabelChange &change)
{
    QList<Label> after = state.topic.labels + change.added;
    after.removeIf([&](const Label &label) { return holdsLabel(change.removed + change.pushedOut, label); });
    QStringList sentences;
    for (const Label &label : change.added + change.removed + change.pushedOut) {
        if (!isAutomationLabel(state.config, label.name))
            continue;
        if (holdsLabel(change.added, label))
            sentences.append(Tr::tr("Adding %1 %2.").arg(label.name, effectsOf(state, label, after)));
        else if (holdsLabel(change.removed, label))
            sentences.append(
                Tr::tr("Removing %1 takes back a label that %2.").arg(label.name, effectsOf(state, label)));
        else
            sentences.append(Tr::tr("Adding %1 pushes out %2, a label that %3.")
                                 .arg(pusherOf(change, label), label.name, effectsOf(state, label)));
    }
    LabelChange free = change;
    free.pushedOut.removeIf([&](const Label &label) { return isAutomationLabel(state.config, label.name); });
    return sentences.isEmpty() ? sentences : sentences + exclusionEffects(free);
}

QStringList exclusionEffects(const LabelChange &change)
{
    QStringList sentences;
    for (const Label &label : change.pushedOut)
        sentences.append(Tr::tr("%1 replaces %2.").arg(pusherOf(change, label), label.name));
    return sentences;
}

QString agentLabelRefusal(const RepoConfig &config, const LabelChange &change, bool onNewIssue)
{
    for (const Label &label : change.added + change.removed + change.pushedOut) {
        if (!isAutomationLabel(config, label.name))
            continue;
        const QString cause = holdsLabel(change.pushedOut, label)
            ? u"Adding %1 would push out %2, which"_s.arg(pusherOf(change, label), label.name)
            : label.name;
        return cause + u" is an automation label, and only a person may change one. "_s
            + (onNewIssue ? u"Create the issue without it."_s : u"Propose the change in a comment."_s);
    }
    return {};
}

QString labelListing(const LabelState &state)
{
    const QString repository = state.topic.ref.repo.fullName();
    if (state.available.isEmpty())
        return Tr::tr("%1 has no labels.").arg(repository);
    QStringList lines{Tr::tr("%1 in %2:").arg(Tr::tr("%n labels", nullptr, int(state.available.size())), repository)};
    bool hasAutomation = false;
    for (const Label &label : state.available) {
        const bool isAutomation = isAutomationLabel(state.config, label.name);
        hasAutomation = hasAutomation || isAutomation;
        lines.append("- "_L1 + label.name.simplified()
                     + (isBlank(label.description) ? QString() : ": "_L1 + label.description.simplified())
                     + (label.org ? u" [org]"_s : QString()) + (isAutomation ? u" [automation]"_s : QString()));
    }
    if (hasAutomation)
        lines.append(Tr::tr(
            "[automation] marks a label that controls the repository's bot. Only a person may add or remove one."));
    if (state.config.source == RepoConfig::Source::Fallback)
        lines.append(state.config.origin());
    return lines.join(u'\n');
}

} // namespace proofdeck
