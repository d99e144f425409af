#include "models/domain/topic.h"

#include <algorithm>

namespace proofdeck {

bool User::is(const QString &other) const
{
    return !login.isEmpty() && login.compare(other, Qt::CaseInsensitive) == 0;
}

QString stateName(Topic::State state)
{
    switch (state) {
    case Topic::State::Open:
        return u"open"_s;
    case Topic::State::Merged:
        return u"merged"_s;
    case Topic::State::Closed:
        break;
    }
    return u"closed"_s;
}

std::pair<Check::State, QString> summariseChecks(const QList<Check> &checks)
{
    if (checks.isEmpty())
        return {Check::State::Skipped, Tr::tr("No checks")};
    const Check::State worst = std::ranges::min(checks, {}, &Check::state).state;
    const qint64 count = std::ranges::count(checks, worst, &Check::state);
    const QString total = Tr::tr("%n checks", nullptr, int(checks.size()));
    const QString which = count == checks.size() ? total : Tr::tr("%1 of %2").arg(QString::number(count), total);
    switch (worst) {
    case Check::State::Failed:
        return {worst, Tr::tr("%1 failed").arg(which)};
    case Check::State::Pending:
        return {worst, Tr::tr("%1 running").arg(which)};
    case Check::State::Warning:
        return {worst, Tr::tr("%1 warned").arg(which)};
    case Check::State::Passed:
        return {worst, Tr::tr("%1 passed").arg(which)};
    case Check::State::Skipped:
        break;
    }
    return {worst, Tr::tr("%1 skipped").arg(which)};
}

} // namespace proofdeck
