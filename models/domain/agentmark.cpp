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

QString attributionTo(const QString &agentName)
{
    return agentName.isEmpty() ? QString()
                               : u"_Written by the agent %1, sent through Proofdeck:_\n\n"_s.arg(codeSpan(agentName));
}

QString readAttribution(const QString &body)
{
    static const QRegularExpression attribution(uR"(\A_Written by the agent .*, sent through Proofdeck:_\s*)"_s);
    return attribution.match(body).captured();
}

QString withAgentMark(const QString &body, const AgentMark &mark, const QString &agentName)
{
    // The attribution comes first, where nothing that the agent writes can hide it.
    return attributionTo(agentName) + body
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
    if (!readAgentMark(body))
        return body;
    body.remove(markPattern());
    return body.sliced(readAttribution(body).size());
}

QString branchOfIssue(int number)
{
    return u"agent/issue-%1"_s.arg(number);
}

std::optional<int> issueOfBranch(const QString &branch)
{
    const int number = branch.section(u'-', -1).toInt();
    return number > 0 && branch == branchOfIssue(number) ? std::optional(number) : std::nullopt;
}

} // namespace proofdeck
