#include "app/automation/briefing.h"

#include "app/review/open.h"
#include "app/store/historystore.h"

#include <QFileInfo>

namespace proofdeck {

namespace {

Result<QByteArray> readSettingsFile(const Services &services)
{
    return QFileInfo::exists(settingsPath(services)) ? readInputFile(settingsPath(services)) : QByteArray();
}

} // namespace

SeedRequest Briefing::seedRequest(const AgentTask &task, const RepoConfig &config) const
{
    const bool hasForecast = forecaster && task.kind == AgentTask::Kind::Comment;
    return {task, settings.agent, hasForecast ? forecaster->posted().value(task.commentId) : Forecast(),
            settings.seedLimits, config.triagePrompt};
}

Result<EditHistory> noteComments(const Services &services, const PullSnapshot &snapshot)
{
    QHash<qint64, QString> texts;
    for (const Entry &entry : entriesOf(snapshot))
        texts.insert(entry.comment.id, entry.comment.body);
    return HistoryStore(services.database, snapshot.topic.ref).note(texts);
}

Result<Briefing> briefOn(const Services &services, const SnapshotPtr &snapshot, const Briefing &earlier)
{
    const auto file = readSettingsFile(services);
    const auto settings = file ? readSettings(*file, snapshot->topic.ref.repo) : failure(file);
    if (!settings)
        return failure(settings.error().kind,
                       Tr::tr("%1 cannot be used. %2").arg(settingsPath(services), settings.error().message),
                       settings.error().advice);

    const auto history = earlier.snapshot == snapshot ? earlier.history : noteComments(services, *snapshot);
    if (!history)
        return failure(history);
    return Briefing{snapshot, *settings, *history,
                    settings->agent.isEmpty() ? nullptr
                                              : std::make_shared<Forecaster>(snapshot, settings->agent, *history)};
}

Result<> chooseAgent(const Services &services, const QString &login)
{
    const auto saved = readSettingsFile(services);
    const auto changed = saved ? withAgentLogin(*saved, login) : saved;
    if (!changed)
        return failure(changed.error().kind,
                       Tr::tr("%1 was not changed. %2").arg(settingsPath(services), changed.error().message),
                       changed.error().advice);
    return savePrivateFile(settingsPath(services), *changed);
}

QString settingsPath(const Services &services)
{
    return services.folders.config + "/config.yaml"_L1;
}

} // namespace proofdeck
