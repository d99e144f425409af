#include "views/agent/refusalbanner.h"

#include "models/domain/text.h"

namespace proofdeck {

RefusalBanner::RefusalBanner() : Banner(true)
{
    m_choice->setAccessibleName(tr("Refused host"));
    m_choice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_forAgent->setToolTip(tr("In every repository"));
    QPushButton *forRepository = pushButton(tr("Allow for this repository"));
    forRepository->setToolTip(tr("For every agent here, and for the prepare command"));
    auto *answers = new QWidget;
    answers->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    QHBoxLayout *buttons = row(nullptr, {}, 6);
    buttons->addWidget(m_forAgent);
    buttons->addWidget(forRepository);
    buttons->addStretch();
    QVBoxLayout *layout = column(answers, {0, 0, 0, 4}, 6);
    layout->addWidget(m_choice);
    layout->addLayout(buttons);
    addDetail(answers);
    connect(m_forAgent, &QPushButton::clicked, this, [this] { emit allowed(m_choice->currentText(), Scope::Agent); });
    connect(forRepository, &QPushButton::clicked, this,
            [this] { emit allowed(m_choice->currentText(), Scope::Repository); });
}

void RefusalBanner::showHosts(const QStringList &hosts, const QString &agent)
{
    m_forAgent->setText(tr("Allow for %1").arg(withoutMnemonic(agent)));
    if (std::exchange(m_hosts, hosts) == hosts)
        return;
    // A new refusal must not move the choice under a click.
    const QString chosen = m_choice->currentText();
    m_choice->clear();
    m_choice->addItems(hosts);
    m_choice->setCurrentText(chosen);
    m_choice->setVisible(hosts.size() > 1);
    if (hosts.isEmpty()) {
        releaseFocus(this);
        hide();
    } else {
        showMessage(Tone::Warning,
                    hosts.size() == 1 ? tr("The sandbox refused %1.").arg(hosts.first())
                                      : tr("The sandbox refused %1 hosts.").arg(hosts.size()));
    }
}

} // namespace proofdeck
