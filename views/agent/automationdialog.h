#pragma once

#include "models/rules/repoconfig.h"
#include "views/widgets/banner.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>

namespace proofdeck {

/// Which account is the agent, whether the repository is watched, and the repository's config as it was understood.
class AutomationDialog : public QDialog
{
    Q_OBJECT

public:
    /// `participants` are offered as the agent. With `lockedBecause`, the agent cannot be changed here.
    AutomationDialog(const QString &agent, const QStringList &participants, const QString &lockedBecause,
                     QWidget *parent);

    [[nodiscard]] Banner &banner() const { return *m_banner; }
    void showDuties(const Duties &duties);
    void showConfig(const RepoConfig &config);

signals:
    void agentChosen(const QString &login);
    void dutiesChosen(const proofdeck::Duties &duties);

private:
    [[nodiscard]] QLayout *makeWatching();
    [[nodiscard]] Duties chosenDuties() const;

    QCheckBox *m_watch = new QCheckBox;
    QCheckBox *m_unattended = new QCheckBox;
    QCheckBox *m_implement = new QCheckBox;
    QCheckBox *m_watchCi = new QCheckBox;
    RepoConfig m_config;
    /// Parallel to the config's roles.
    QList<QLabel *> m_effects;
    QComboBox *m_agent = new QComboBox;
    Banner *m_banner = new Banner;
    Banner *m_origin = new Banner;
    QVBoxLayout *m_roles = column(nullptr, {}, 8);
};

} // namespace proofdeck
