#include "models/domain/agentmark.h"

namespace proofdeck {

namespace {

const QRegularExpression &markPattern()
{
    static const QRegularExpression pattern(
        uR"((?:\A|\r?\n\r?\n)<!-- proofdeck-agent key=([\w-]*) answers=([\w.-]*) thread=(\d*) -->\s*\z)"_s);
    return pattern;
}

} // namespace

QString withAgentMark(const QString &body, const AgentMark &mark, const QString &agentName)
{
    // The attribution comes first, where nothing that the agent writes can hide it.
    const QString attribution = agentName.isEmpty()
        ? QString()
        : u"_Written by the agent %1, sent through Proofdeck:_\n\n"_s.arg(codeSpan(agentName));
    return attribution + body
        + u"\n\n<!-- proofdeck-agent key=%1 answers=%2 thread=%3 -->"_s.arg(
            mark.key, mark.trigger, mark.thread ? QString::number(*mark.thread) : QString());
}

std::optional<AgentMark> readAgentMark(const QString &body)
{
    const auto match = markPattern().match(body);
    if (!match.hasMatch())
        return std::nullopt;
    return AgentMark{match.captured(1), match.captured(2),
                     match.capturedLength(3) > 0 ? std::optional(match.captured(3).toLongLong()) : std::nullopt};
}

qsizetype agentMarkStart(const QString &body)
{
    const auto match = markPattern().match(body);
    return match.hasMatch() ? match.capturedStart() : body.size();
}

QString withoutAgentMark(QString body)
{
    static const QRegularExpression attribution(uR"(\A_Written by the agent .*, sent through Proofdeck:_\s*)"_s);
    return readAgentMark(body) ? body.remove(markPattern()).remove(attribution) : body;
}

} // namespace proofdeck
