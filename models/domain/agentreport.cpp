#include "models/domain/agentreport.h"

#include <QLocale>

namespace proofdeck {

QString AgentReport::usageText() const
{
    QStringList parts;
    if (tokens > 0)
        parts.append(Tr::tr("%1 tokens").arg(QLocale().toString(tokens)));
    if (!currency.isEmpty())
        parts.append(QLocale().toString(cost, 'f', cost > 0 && cost < 0.01 ? 4 : 2) + u' ' + currency);
    return parts.join(u" · "_s);
}

QString AgentReport::planText() const
{
    static constexpr std::array marks{u'○', u'◐', u'●'};
    QStringList lines;
    for (const PlanStep &step : plan)
        lines.append(QChar(marks[static_cast<size_t>(step.state)]) + u" "_s + step.text);
    return lines.join(u'\n');
}

} // namespace proofdeck
