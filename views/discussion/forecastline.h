#pragma once

#include "models/domain/forecast.h"
#include "views/widgets/chiprow.h"
#include "views/widgets/widgets.h"

namespace proofdeck {

/// Filled for a hard trigger and bare for a soft one. Without a reason, its text is empty.
[[nodiscard]] Chip forecastChip(const Forecast &forecast);

/// What sending would do, as in “Sending wakes omp-deck. It mentions @omp-deck.”
[[nodiscard]] QString forecastSentence(const Forecast &forecast, const QString &agent);

/// A line of text behind the agent's icon, in the colour of its forecast. Hidden while it has no text.
class ForecastLine : public QWidget
{
public:
    ForecastLine();

    void showText(const QString &text, const Forecast &forecast);

private:
    IconLabel *m_icon;
    QLabel *m_text;
};

} // namespace proofdeck
