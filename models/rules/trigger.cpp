#include "models/rules/trigger.h"

#include "models/rules/prose.h"

namespace proofdeck {

namespace {

/// Shorter quotes, such as “yes”, are in everybody's words.
constexpr qsizetype shortestTellingQuote = 12;

QList<TextRange> quotesOfAgent(const QString &body, std::span<const QString> agentWords)
{
    QList<TextRange> ranges;
    if (agentWords.empty() || !body.contains(u'>'))
        return ranges;
    const auto isAgents = [&](const QString &text) {
        const QString words = foldWords(text);
        const bool isTelling = text.simplified().size() >= shortestTellingQuote;
        const auto isQuoted = [&](const QString &entry) { return isTelling ? entry.contains(words) : entry == words; };
        return !words.isEmpty() && std::ranges::any_of(agentWords, isQuoted);
    };
    for (const Quote &quote : readWording(body).quotes) {
        // A mail has the forge's own lines above and below what the agent wrote.
        if (isAgents(quote.text)
            || std::ranges::any_of(paragraphsOfQuotedMail(body.mid(quote.range.offset, quote.range.length)), isAgents))
            ranges.append(quote.range);
    }
    return ranges;
}

Forecast ownComment(const TriggerContext &context)
{
    return {std::nullopt, Tr::tr("%1 wrote it, and its own comments never start it.").arg(context.agent)};
}

Forecast withRawWarning(Forecast forecast, const Mentions &mentions, const TriggerContext &context)
{
    forecast.hasRawMention = mentions.ranges.isEmpty() && mentions.hasOthers;
    if (forecast.hasRawMention)
        forecast.explanation += u' '
            + Tr::tr("@%1 appears only in code, a quote, an HTML comment, an address or a longer word. A bot that "
                     "matches raw text may still take that for a mention.")
                  .arg(mentionName(context.agent));
    return forecast;
}

Forecast withoutMention(const QString &body, const TriggerContext &context)
{
    const QString &agent = context.agent;
    if (const QList<TextRange> quotes = quotesOfAgent(body, context.agentWords); !quotes.isEmpty())
        return {TriggerReason::QuotedReply, Tr::tr("It quotes what %1 wrote.").arg(agent), quotes};
    if (isSameAccount(context.previousAuthor, agent))
        return {TriggerReason::FollowsAgent, Tr::tr("It comes straight after what %1 wrote.").arg(agent)};
    if (isSameAccount(context.opener, agent))
        return {TriggerReason::AgentArtifact,
                (context.isPull ? Tr::tr("%1 opened this pull request, so it reads every comment and may answer.")
                                : Tr::tr("%1 opened this issue, so it reads every comment and may answer."))
                    .arg(agent)};
    return {std::nullopt, Tr::tr("It does not mention, quote or follow %1, and %1 did not open this.").arg(agent)};
}

} // namespace

Forecast detectTrigger(const QString &body, const TriggerContext &context)
{
    if (isSameAccount(context.author, context.agent))
        return ownComment(context);
    const Mentions mentions = findMentions(body, context.agent);
    if (!mentions.ranges.isEmpty())
        return {TriggerReason::Mention, Tr::tr("It mentions @%1.").arg(mentionName(context.agent)), mentions.ranges};
    return withRawWarning(withoutMention(body, context), mentions, context);
}

Forecast detectEditTrigger(const QString &before, const QString &body, const TriggerContext &context)
{
    if (isSameAccount(context.author, context.agent))
        return ownComment(context);
    const Mentions mentions = findMentions(body, context.agent);
    if (!mentions.ranges.isEmpty() && findMentions(before, context.agent).ranges.isEmpty())
        return {TriggerReason::EditedMention, Tr::tr("An edit adds a mention of @%1.").arg(mentionName(context.agent)),
                mentions.ranges};
    return withRawWarning(
        {std::nullopt, Tr::tr("An edit starts %1 only by adding a mention that was not there.").arg(context.agent)},
        mentions, context);
}

Forecast withinReview(const Forecast &forecast, Verdict verdict)
{
    if (verdict != Verdict::Approve || !forecast.reason || forecast.reason <= TriggerReason::Mention)
        return forecast;
    return {std::nullopt, Tr::tr("It is part of an approval, which starts the agent only by a mention.")};
}

} // namespace proofdeck
