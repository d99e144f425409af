#pragma once

#include "models/domain/finding.h"

#include <QHash>
#include <QList>
#include <QMap>
#include <QObject>

namespace proofdeck {

/// What the checks say of a page's lines, as the cards show it.
class LineFindings : public QObject
{
    Q_OBJECT

public:
    /// By an id that stays the same for a line. Each list is of one line, and not empty.
    [[nodiscard]] const QMap<qint64, QList<Finding>> &byLine() const { return m_byLine; }

    void setFindings(const QList<Finding> &findings);
    [[nodiscard]] qint64 idOf(const Finding &finding) const { return m_ids.value({finding.path, finding.line}); }

signals:
    void changed();
    void logRequested(const proofdeck::Finding &finding);

private:
    QMap<qint64, QList<Finding>> m_byLine;
    QHash<std::pair<QString, int>, qint64> m_ids;
};

} // namespace proofdeck
