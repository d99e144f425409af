#pragma once

#include "views/widgets/banner.h"

#include <QComboBox>

namespace proofdeck {

/// Offers to allow a host that the sandbox refused.
class RefusalBanner : public Banner
{
    Q_OBJECT

public:
    enum class Scope { Agent, Repository };

    RefusalBanner();

    /// Those that are still not allowed. With none, it hides.
    void showHosts(const QStringList &hosts, const QString &agent);

signals:
    void allowed(const QString &host, proofdeck::RefusalBanner::Scope scope);

private:
    QStringList m_hosts;
    QComboBox *m_choice = new QComboBox;
    QPushButton *m_forAgent = pushButton({});
};

} // namespace proofdeck
