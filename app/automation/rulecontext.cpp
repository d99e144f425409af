#include "app/automation/rulecontext.h"

#include "app/review/account/ownership.h"
#include "app/review/settingsfile.h"
#include "app/store/historystore.h"
#include "models/rules/prose.h"

#include <ranges>

namespace proofdeck {

namespace {

using CommentTexts = QList<std::pair<qint64, QString>>;

CommentTexts textsToNote(const ReviewSnapshot &snapshot)
{
    QMap<qint64, QString> texts;
    // A text from the cache may be older than the last one that was noted.
    for (const Entry &entry : snapshot.isCached ? QList<Entry>() : entriesOf(snapshot))
        texts.insert(entry.comment.id, entry.comment.body);
    return {texts.constKeyValueBegin(), texts.constKeyValueEnd()};
}

HistoryStore historyOf(const Services &services, const ReviewSnapshot &snapshot)
{
    return {services.database, TopicIndex(services.database).sharedKey(snapshot.topic.ref)};
}

Task<EditHistory> noteCommentsInSteps(Services services, LifetimePtr lifetime, SnapshotPtr snapshot)
{
    // Each step looks through all of the topic's rows, so their number is bounded.
    constexpr qsizetype mostSteps = 10;
    constexpr qsizetype leastPerStep = 500;
    const CommentTexts texts = textsToNote(*snapshot);
    const qsizetype perStep = std::max(leastPerStep, texts.size() / mostSteps + 1);
    const HistoryStore store = historyOf(services, *snapshot);
    for (qsizetype first = 0; first < texts.size(); first += perStep) {
        if (const auto paused = co_await sleepFor(lifetime, {}); !paused)
            co_return failure(paused);
        if (const auto noted = store.note(texts.mid(first, perStep)); !noted)
            co_return failure(noted);
    }
    co_return store.edited();
}

} // namespace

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
    const HistoryStore store = historyOf(services, snapshot);
    const auto noted = store.note(textsToNote(snapshot));
    return noted ? store.edited() : failure(noted);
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
    // The delay counts from when the caller is done, which can take as long.
    for (const std::chrono::milliseconds pause : std::array{std::chrono::milliseconds(), delay}) {
        if (const auto paused = co_await sleepFor(lifetime, pause); !paused)
            co_return failure(paused);
    }
    const auto settings = loadSettings(services, snapshot->topic.ref.repo);
    if (!settings)
        co_return failure(settings);
    const auto history = co_await noteCommentsInSteps(services, lifetime, snapshot);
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
