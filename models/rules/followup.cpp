#include "models/rules/followup.h"

#include "models/rules/seedtext.h"

namespace proofdeck {

FollowUpPrompts buildFollowUp(const Run &run, const QString &message)
{
    const QString standing = !run.unfinished.commit.isEmpty()
        ? u"Your last turn did not finish. What you changed is still in your working folder, and is not published yet."_s
        : run.state == Run::State::Waiting
        ? u"What you proposed is not published yet, and your changes are still in your working folder. A new reply replaces the earlier one."_s
        : u"Nothing of yours waits to be published, and your working folder shows the branch as it is now."_s;
    const QString name = run.task.kind->isPrivate() ? QString(run.task.kind->name + "-follow-up"_L1) : u"follow-up"_s;
    const QString prompt = fillTemplate(name, {{u"message"_s, message.trimmed()}, {u"standing"_s, standing}});

    QStringList exchange;
    const QList<TranscriptEntry> &entries = run.transcript.entries();
    QString answer;
    const auto addAnswer = [&] {
        if (!answer.isEmpty())
            exchange.append("You answered:\n"_L1 + fenced(asData(std::exchange(answer, {}))));
    };
    for (const TranscriptEntry &entry : entries) {
        if (entry.kind == TranscriptEntry::Kind::Message) {
            answer = entry.text;
        } else if (entry.kind == TranscriptEntry::Kind::Prompt && entry.key == "follow-up"_L1) {
            addAnswer();
            exchange.append("The person wrote:\n\n"_L1 + entry.text);
        }
    }
    addAnswer();
    exchange.append(prompt);
    return {prompt,
            fillTemplate(u"recap"_s, {{u"seed"_s, run.seed.trimmed()}, {u"exchange"_s, exchange.join("\n\n"_L1)}})};
}

} // namespace proofdeck
