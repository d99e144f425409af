#include "app/automation/rulecontext.h"

#include "app/review/account/ownership.h"
#include "app/review/settingsfile.h"
#include "app/store/historystore.h"
#include "models/rules/prose.h"

#include <ranges>

namespace proofdeck {

SeedRequest RuleContext::seedRequest(const AgentTask &task, const TaskFacts &facts, const QString &programName) const
{
    const bool hasForecast = forecaster && task.kind->isAboutComment();
    const auto program = settings.program(programName);
    return {.task = task,
            .agent = settings.agent,
            .forecast = hasForecast ? forecaster->posted().value(task.commentId) : Forecast(),
            .limits = settings.seedLimits,
            .triagePrompt = facts.config.triagePrompt,
            .hasTools = !program || program->takesTools(),
            .strangers = strangers,
            .failures = facts.failures};
}

QStringList otherAuthorsIn(const RuleContext &ruleContext)
{
    QStringList logins{ruleContext.snapshot->topic.author.login};
    const QList<Entry> entries = entriesOf(*ruleContext.snapshot);
    for (const Entry &entry : entries | std::views::reverse)
        logins.append(entry.comment.author.login);
    logins.removeDuplicates();
    logins.removeIf([&](const QString &login) {
        return ruleContext.snapshot->viewer.is(login) || isSameAccount(login, ruleContext.settings.agent);
    });
    return logins;
}

Task<QStringList> findStrangers(ForgePtr forge, RuleContext ruleContext)
{
    constexpr qsizetype mostAsked = 30;
    QStringList strangers = otherAuthorsIn(ruleContext);
    std::vector<std::pair<QString, Task<bool>>> questions;
    for (const QString &login : strangers.mid(0, mostAsked)) {
        if (!login.isEmpty())
            questions.emplace_back(login,
                                   forge->repositories().hasWriteAccess(ruleContext.snapshot->topic.ref.repo, login));
    }
    for (auto &question : questions) {
        const auto mayWrite = co_await question.second;
        if (!mayWrite)
            co_return failure(mayWrite);
        if (*mayWrite)
            strangers.removeOne(question.first);
    }
    co_return strangers;
}

Result<EditHistory> noteComments(const Services &services, const ReviewSnapshot &snapshot)
{
    QHash<qint64, QString> texts;
    // A text from the cache may be older than the last one that was noted.
    for (const Entry &entry : snapshot.isCached ? QList<Entry>() : entriesOf(snapshot))
        texts.insert(entry.comment.id, entry.comment.body);
    return HistoryStore(services.database, TopicIndex(services.database).sharedKey(snapshot.topic.ref)).note(texts);
}

Result<RuleContext> makeRuleContext(const Services &services, const SnapshotPtr &snapshot, const RuleContext &earlier)
{
    const auto settings = loadSettings(services, snapshot->topic.ref.repo);
    if (!settings)
        return failure(settings);
    const auto history = earlier.snapshot == snapshot ? earlier.history : noteComments(services, *snapshot);
    if (!history)
        return failure(history);
    if (settings->agent.isEmpty())
        return RuleContext{snapshot, *settings, *history};
    const bool isKnown =
        earlier.snapshot == snapshot && earlier.forecaster && earlier.settings.agent == settings->agent;
    return RuleContext{snapshot, *settings, *history,
                       isKnown ? earlier.forecaster
                               : std::make_shared<Forecaster>(snapshot, settings->agent, *history)};
}

Task<RuleContext> makeRuleContextInSteps(Services services, LifetimePtr lifetime, SnapshotPtr snapshot)
{
    constexpr std::chrono::milliseconds step(10);
    // Noting thousands of comments takes a few frames, so the one that shows them goes first.
    const std::chrono::milliseconds delay(snapshot->discussion.inlineComments.size() / 100);
    if (const auto paused = co_await sleepFor(lifetime, delay); !paused)
        co_return failure(paused);
    const auto settings = loadSettings(services, snapshot->topic.ref.repo);
    if (!settings)
        co_return failure(settings);
    const auto history = noteComments(services, *snapshot);
    if (!history)
        co_return failure(history);

    std::shared_ptr<Forecaster> forecaster;
    for (bool isDone = settings->agent.isEmpty(); !isDone;) {
        if (const auto paused = co_await sleepFor(lifetime, {}); !paused)
            co_return failure(paused);
        if (forecaster)
            isDone = forecaster->advance(step);
        else
            forecaster = std::make_shared<Forecaster>(snapshot, settings->agent, *history, QDeadlineTimer());
    }
    co_return RuleContext{snapshot, *settings, *history, forecaster};
}

} // namespace proofdeck
