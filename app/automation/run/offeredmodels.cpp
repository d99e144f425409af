#include "app/automation/run/offeredmodels.h"

#include "app/store/statestore.h"

#include <QJsonArray>

namespace proofdeck {

QStringList offeredModels(const Services &services, const QString &agent)
{
    return StateStore(services.database).value("models/"_L1 + agent.toLower()).toVariant().toStringList();
}

void noteOfferedModels(const Services &services, const QString &agent, const QStringList &models)
{
    constexpr qsizetype mostModels = 1000;
    if (!models.isEmpty())
        StateStore(services.database)
            .setValue("models/"_L1 + agent.toLower(), QJsonArray::fromStringList(models.mid(0, mostModels)));
}

} // namespace proofdeck
