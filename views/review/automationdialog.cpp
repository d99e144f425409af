#include "views/review/automationdialog.h"

#include "views/common/chiprow.h"

#include <QLineEdit>

namespace proofdeck {

AutomationDialog::AutomationDialog(const QString &agent, const QStringList &participants, const QString &lockedBecause,
                                   QWidget *parent)
    : QDialog(parent)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Automation"));
    m_agent->setAccessibleName(tr("The agent's account"));
    m_agent->setEditable(true);
    m_agent->addItems(participants);
    m_agent->setCurrentIndex(-1);
    m_agent->setEditText(agent);
    m_agent->lineEdit()->setPlaceholderText(tr("Choose a participant, or type a login"));
    m_agent->setEnabled(lockedBecause.isEmpty());
    QPushButton *save = pushButton(tr("Save"), "primary");
    save->setDefault(true);
    save->setEnabled(lockedBecause.isEmpty());
    QHBoxLayout *choice = row(nullptr, {}, 8);
    choice->addWidget(m_agent, 1);
    choice->addWidget(save);
    m_origin->showMessage(Banner::Tone::Info, tr("Reading %1…").arg(repoConfigPath));

    auto *content = new QWidget;
    QVBoxLayout *scrolled = column(content, {0, 4, 0, 0});
    scrolled->addLayout(m_roles);
    scrolled->addStretch(1);
    QVBoxLayout *layout = column(this, {20, 18, 20, 16}, 8);
    layout->addWidget(headingLabel(tr("The agent's account")));
    layout->addWidget(
        wrappingLabel(lockedBecause.isEmpty()
                          ? tr("Comments are marked when they would wake it. Leave this empty if there is no agent.")
                          : lockedBecause,
                      "muted"));
    layout->addLayout(choice);
    layout->addWidget(m_banner);
    layout->addSpacing(12);
    layout->addWidget(headingLabel(tr("Automation labels")));
    layout->addWidget(m_origin);
    layout->addWidget(scrolling(content), 1);
    resize(QSize(760, 560).boundedTo(parent->window()->size()));
    connect(save, &QPushButton::clicked, this, [this] { emit agentChosen(m_agent->currentText()); });
}

void AutomationDialog::showConfig(const RepoConfig &config)
{
    m_origin->showMessage(config.source == RepoConfig::Source::Fallback ? Banner::Tone::Warning : Banner::Tone::Info,
                          config.origin());
    for (const LabelRole &role : config.roles) {
        auto *line = new ChipRow;
        m_roles->addWidget(line);
        line->setChips({{role.label, {}, &Theme::merged, &Theme::mergedSoft},
                        {.text = role.effect(), .color = &Theme::text},
                        {.text = role.key.isEmpty() ? tr("always") : role.key, .color = &Theme::faint}});
    }
    if (!config.triagePrompt.isEmpty()) {
        m_roles->addWidget(plainLabel(tr("The triage task, from issue_handler.prompt:"), "muted"));
        m_roles->addWidget(wrappingLabel(config.triagePrompt));
    }
}

} // namespace proofdeck
