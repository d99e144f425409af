#include "views/discussion/linefindings.h"

namespace proofdeck {

void LineFindings::setFindings(const QList<Finding> &findings)
{
    QMap<qint64, QList<Finding>> byLine;
    for (const Finding &finding : findings) {
        qint64 &id = m_ids[{finding.path, finding.line}];
        if (id == 0)
            id = m_ids.size();
        // Each job of a matrix says the same.
        if (QList<Finding> &onLine = byLine[id]; std::ranges::count(onLine, finding.message, &Finding::message) == 0)
            onLine.append(finding);
    }
    if (std::exchange(m_byLine, byLine) != byLine)
        emit changed();
}

} // namespace proofdeck
