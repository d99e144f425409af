#include "views/widgets/relativetime.h"

#include "models/domain/text.h"

#include <QLocale>

namespace proofdeck {

QString relativeTime(const QDateTime &time, const QDateTime &now)
{
    const qint64 minutes = time.secsTo(now) / 60;
    const qint64 hours = minutes / 60;
    const qint64 days = hours / 24;
    if (!time.isValid())
        return {};
    if (minutes < 1)
        return Tr::tr("just now");
    if (hours < 1)
        return Tr::tr("%n minutes ago", nullptr, int(minutes));
    if (days < 1)
        return Tr::tr("%n hours ago", nullptr, int(hours));
    if (days <= 30)
        return Tr::tr("%n days ago", nullptr, int(days));
    return Tr::tr("on %1").arg(QLocale().toString(time.toLocalTime().date(), u"d MMM yyyy"_s));
}

QString exactTime(const QDateTime &time)
{
    return QLocale().toString(time.toLocalTime(), QLocale::LongFormat);
}

} // namespace proofdeck
