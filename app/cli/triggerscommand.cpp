#include "app/cli/command.h"
#include "app/review/settingsfile.h"
#include "app/system/console.h"

#include <QJsonArray>
#include <QJsonObject>

namespace proofdeck {

namespace {

Task<> listTriggers(Services services, QString target, std::optional<QString> text, std::optional<qint64> replyTo,
                    bool json)
{
    const auto loaded = co_await loadRuleContext(services, target);
    if (!loaded)
        co_return failure(loaded);
    const RuleContext &ruleContext = loaded->ruleContext;
    if (!ruleContext.forecaster)
        co_return failure(Error::Kind::BadInput, Tr::tr("No agent is set for this repository."),
                          Tr::tr("Name its account as agent_login in %1.").arg(settingsPath(services)));
    if (replyTo && !findThread(ruleContext.snapshot->threads, *replyTo))
        co_return failure(Error::Kind::NotFound, Tr::tr("No thread holds comment %1.").arg(*replyTo));

    QJsonArray list;
    const auto report = [&](std::optional<qint64> id, const QString &author, const QString &body,
                            const Forecast &forecast) {
        const QString reason = forecast.reason ? reasonName(*forecast.reason) : QString();
        list.append(QJsonObject{{u"id"_s, id ? QJsonValue(*id) : QJsonValue()},
                                {u"author"_s, author},
                                {u"reason"_s, forecast.reason ? QJsonValue(reason) : QJsonValue()},
                                {u"soft"_s, forecast.isSoft()},
                                {u"actor"_s, ruleContext.settings.isWatched ? u"proofdeck"_s : u"bot"_s},
                                {u"explanation"_s, forecast.explanation}});
        if (json)
            return;
        console::print(
            u"%1 %2: %3"_s.arg(id ? QString::number(*id) : Tr::tr("unsent"), author, body.simplified().left(70)));
        const QString verdict = forecast.isSoft() ? Tr::tr("may start the agent (%1)").arg(reason)
            : forecast.reason                     ? Tr::tr("starts the agent (%1)").arg(reason)
                                                  : Tr::tr("does not start the agent");
        console::print(u"    %1: %2"_s.arg(verdict, withActor(forecast, ruleContext.settings.duties()).explanation));
    };
    if (text) {
        const TextSlot slot = replyTo ? TextSlot{TextSlot::Kind::Reply, *replyTo} : conversationSlot;
        report(std::nullopt, ruleContext.snapshot->viewer.login, *text, ruleContext.forecaster->unsent(slot, *text));
    } else {
        for (const Entry &entry : ruleContext.forecaster->entries())
            report(entry.comment.id, entry.comment.author.login, entry.comment.body,
                   ruleContext.forecaster->posted().value(entry.comment.id));
    }
    if (json)
        console::printJson(QJsonDocument(list));
    co_return Result<>();
}

CommandJob prepareTriggers(const Arguments &arguments)
{
    const QString target = arguments.words({Tr::tr("target")}).first();
    const auto replyTo = arguments.has(u"reply-to"_s)
        ? std::optional(arguments.number(u"reply-to"_s, 0, std::numeric_limits<qint64>::max()))
        : std::nullopt;
    const auto text = replyTo ? arguments.required(u"text"_s) : arguments.optional(u"text"_s);
    return [=, json = arguments.has(u"json"_s)](const Services &services) {
        return listTriggers(services, target, text, replyTo, json);
    };
}

} // namespace

Command triggersCommand()
{
    return {u"triggers"_s,
            Tr::tr("Say for each comment whether it starts the agent, and why."),
            {u"TARGET [--text T [--reply-to ID]]"_s},
            {u"'acme/parser#7'"_s, u"'acme/parser#7' --text 'Thanks, `@omp-deck` did well.'"_s},
            {{u"text"_s, Tr::tr("Check only this text, as if you posted it."), u"T"_s},
             {u"reply-to"_s, Tr::tr("Check it as a reply in the thread of this comment."), u"ID"_s}},
            prepareTriggers};
}

} // namespace proofdeck
