#include "app/cli/command.h"
#include "app/review/send/relabel.h"
#include "app/system/console.h"

#include <QJsonArray>
#include <QJsonObject>

namespace proofdeck {

namespace {

void printLabels(const LabelState &state, bool json)
{
    QJsonArray list;
    QStringList applied;
    for (const Label &label : state.available) {
        list.append(QJsonObject{{u"name"_s, label.name},
                                {u"description"_s, label.description},
                                {u"org"_s, label.org},
                                {u"automation"_s, isAutomationLabel(state.config, label.name)},
                                {u"applied"_s, state.isApplied(label)}});
        if (state.isApplied(label))
            applied.append(label.name);
    }
    if (json) {
        console::printJson(QJsonDocument(list));
        if (state.config.source == RepoConfig::Source::Fallback)
            console::warn(state.config.origin());
        return;
    }
    console::print(labelListing(state));
    if (!list.isEmpty())
        console::print(Tr::tr("\nOn %1: %2")
                           .arg(state.topic.ref.label(), applied.isEmpty() ? Tr::tr("none") : applied.join(", "_L1)));
}

Task<> editLabels(Services services, QString target, QStringList addNames, QStringList removeNames, bool agrees,
                  bool json)
{
    const auto topic = co_await connectToTopic(services, target);
    if (!topic)
        co_return failure(topic);
    auto state = co_await loadLabelStateWithDuties(services, topic->forge, topic->ref);
    if (state && !(addNames + removeNames).isEmpty()) {
        const auto add = findLabels(*state, addNames, false);
        const auto remove = findLabels(*state, removeNames, true);
        if (!add || !remove)
            co_return failure(add ? remove : add);
        const QStringList replaced = exclusionEffects(planLabelChange(*state, *add, *remove).value_or(LabelChange()));
        state = co_await changeLabels(services, *state, *add, *remove, [agrees](const QStringList &effects) {
            if (agrees)
                console::warn(effects.join(u'\n'));
            return agrees;
        });
        if (state && !replaced.isEmpty())
            console::warn(replaced.join(u'\n'));
    }
    if (!state && state.error().kind == Error::Kind::NeedsConsent)
        state.error().advice = Tr::tr("Nothing was changed. Pass --yes to go ahead.");
    if (!state)
        co_return failure(state);
    printLabels(*state, json);
    co_return Result<>();
}

CommandJob prepareLabels(const Arguments &arguments)
{
    return [target = arguments.words({Tr::tr("target")}).first(), add = arguments.all(u"add"_s),
            remove = arguments.all(u"remove"_s), agrees = arguments.has(u"yes"_s), json = arguments.has(u"json"_s)](
               const Services &services) { return editLabels(services, target, add, remove, agrees, json); };
}

} // namespace

Command labelsCommand()
{
    return {u"labels"_s,
            Tr::tr("List or change the labels of a pull request or an issue. Labels that control the bot are marked."),
            {u"TARGET [--add L]... [--remove L]... [--yes]"_s},
            {u"'acme/parser#7'"_s, u"'acme/parser#7' --add kind/bug --remove kind/feature"_s,
             u"'acme/parser#7' --add agent/review --yes"_s},
            {{u"add"_s, Tr::tr("Add this label."), u"L"_s},
             {u"remove"_s, Tr::tr("Remove this label."), u"L"_s},
             {u"yes"_s, Tr::tr("Go ahead even if an automation label is added, removed or pushed out.")}},
            prepareLabels};
}

} // namespace proofdeck
