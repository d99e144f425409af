#include "views/discussion/forecastline.h"

namespace proofdeck {

Chip forecastChip(const Forecast &forecast)
{
    if (forecast.isSoft())
        return {forecast.badge(), u"agent"_s, &Theme::faint, nullptr, forecast.explanation};
    return {forecast.badge(), u"agent"_s, &Theme::merged, &Theme::mergedSoft, forecast.explanation};
}

QString forecastSentence(const Forecast &forecast, const QString &agent)
{
    const QString lead = forecast.isSoft() ? Tr::tr("Sending may start %1.")
        : forecast.reason                  ? Tr::tr("Sending starts %1.")
                                           : Tr::tr("Sending does not start %1.");
    return lead.arg(agent) + u' ' + forecast.explanation;
}

ForecastLine::ForecastLine() : m_icon(new IconLabel(15)), m_text(wrappingLabel())
{
    QHBoxLayout *layout = row(this, {2, 0, 0, 0}, 7);
    layout->addWidget(m_icon, 0, Qt::AlignTop);
    layout->addWidget(m_text, 1);
    hide();
}

void ForecastLine::showText(const QString &text, const Forecast &forecast)
{
    const bool isHard = forecast.reason && !forecast.isSoft();
    m_icon->setIcon(u"agent"_s, isHard ? &Theme::merged : forecast.hasRawMention ? &Theme::warning : &Theme::faint);
    setLook(m_text, isHard ? "agent" : "muted");
    m_text->setText(text);
    setVisible(!text.isEmpty());
}

} // namespace proofdeck
