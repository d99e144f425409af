#include "app/automation/publish/publishaction.h"

#include "app/review/send/relabel.h"

namespace proofdeck {

namespace {

Task<QUrl> changeOneLabel(Publication item, QString name, bool removes)
{
    const auto state = co_await loadLabelState(item.poster.forge, item.run.ref);
    if (!state)
        co_return failure(state);
    const auto labels = findLabels(*state, {name}, removes);
    if (!labels)
        co_return failure(labels);
    const QList<Label> added = removes ? QList<Label>() : *labels;
    const QList<Label> removed = removes ? *labels : QList<Label>();

    // The labels or the config may have changed since the agent asked.
    const auto refuse = [](const QStringList &) { return false; };
    const auto changed = co_await changeLabels(item.poster.services, *state, added, removed, refuse);
    if (!changed && changed.error().kind == Error::Kind::NeedsConsent)
        co_return failure(Error::Kind::Forbidden, changed.error().message,
                          Tr::tr("The agent may not do that; drop this change."));
    if (!changed)
        co_return failure(changed);
    co_return changed->topic.url;
}

} // namespace

Task<QUrl> publishAction(Publication item, ProposedLabelRemoval removal)
{
    return changeOneLabel(std::move(item), removal.label, true);
}

Task<QUrl> publishAction(Publication item, ProposedLabelAddition addition)
{
    return changeOneLabel(std::move(item), addition.label, false);
}

} // namespace proofdeck
