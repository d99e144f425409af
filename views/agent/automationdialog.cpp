#include "views/agent/automationdialog.h"

#include "views/widgets/chiprow.h"
#include "views/widgets/question.h"

#include <QGridLayout>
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
    layout->addWidget(wrappingLabel(
        lockedBecause.isEmpty() ? tr("For all your repositories. Leave it empty if there is no agent.") : lockedBecause,
        "muted"));
    layout->addLayout(choice);
    layout->addLayout(makeWatching());
    layout->addWidget(m_banner);
    layout->addSpacing(12);
    layout->addWidget(headingLabel(tr("Automation labels")));
    layout->addWidget(m_origin);
    layout->addWidget(scrolling(content), 1);
    QPushButton *close = pushButton(tr("Close"));
    connect(close, &QPushButton::clicked, this, &QDialog::reject);
    layout->addWidget(close, 0, Qt::AlignRight);
    resize(QSize(820, 660).boundedTo(parent->window()->size()));
    connect(save, &QPushButton::clicked, this, [this] { emit agentChosen(m_agent->currentText()); });
}

void AutomationDialog::showDuties(const Duties &duties)
{
    m_config.duties = duties;
    for (const auto &[box, isChosen] : {std::pair{m_unattended, duties.isUnattended},
                                        {m_implement, duties.implements},
                                        {m_watchCi, duties.watchesCi}}) {
        box->setChecked(isChosen);
        box->setEnabled(duties.isWatched || isChosen);
    }
    m_watch->setChecked(duties.isWatched);
    for (qsizetype at = 0; at < m_config.roles.size(); ++at)
        m_effects[at]->setText(m_config.effectOf(m_config.roles[at].kind));
}

Duties AutomationDialog::chosenDuties() const
{
    return {m_watch->isChecked(), m_unattended->isChecked(), m_implement->isChecked(), m_watchCi->isChecked()};
}

QLayout *AutomationDialog::makeWatching()
{
    m_watch->setText(tr("&Watch this repository"));
    m_unattended->setText(tr("Run &unattended for people with write access"));
    m_implement->setText(tr("&Plan and implement labelled issues, in place of the repository's bot"));
    m_watchCi->setText(tr("Look into &failed checks, in place of the repository's bot"));
    QVBoxLayout *layout = column(nullptr, {0, 12, 0, 0}, 8);
    layout->addWidget(headingLabel(tr("Watching")));
    layout->addWidget(wrappingLabel(tr("Each request for the agent then comes to your queue. It waits there for you, "
                                       "unless the repository runs unattended."),
                                    "muted"));
    layout->addWidget(m_watch);
    layout->addWidget(m_unattended);
    layout->addWidget(m_implement);
    layout->addWidget(m_watchCi);
    connect(m_watch, &QCheckBox::clicked, this,
            [this](bool isWatched) { emit dutiesChosen(isWatched ? chosenDuties() : Duties()); });
    for (const QCheckBox *box : {m_implement, m_watchCi})
        connect(box, &QCheckBox::clicked, this, [this] { emit dutiesChosen(chosenDuties()); });
    connect(m_unattended, &QCheckBox::clicked, this, [this](bool isUnattended) {
        m_unattended->setChecked(false);
        if (!isUnattended)
            emit dutiesChosen(chosenDuties());
        else
            askFirst(this, tr("Run the agent without asking?"),
                     tr("Anyone with write access can then make it run on this machine. In its sandbox it gets "
                        "every permission that it asks for, and what it writes is published unseen."),
                     tr("&Run unattended"),
                     [this] { emit dutiesChosen({true, true, m_implement->isChecked(), m_watchCi->isChecked()}); });
    });
    return layout;
}

void AutomationDialog::showConfig(const RepoConfig &config)
{
    m_origin->showMessage(config.source == RepoConfig::Source::Fallback ? Banner::Tone::Warning : Banner::Tone::Info,
                          config.origin());
    m_config.roles = config.roles;
    auto *table = new QGridLayout;
    table->setHorizontalSpacing(14);
    table->setColumnStretch(1, 1);
    m_roles->addLayout(table);
    const auto addRow = [&](const QString &label, const QString &effect, const QString &key) {
        const int at = table->rowCount();
        auto *chip = new ChipRow;
        table->addWidget(chip, at, 0);
        chip->setChips({{label, {}, &Theme::merged, &Theme::mergedSoft}});
        chip->setMinimumWidth(std::min(chip->sizeHint().width(), 220));
        table->addWidget(m_effects.emplace_back(wrappingLabel(effect)), at, 1);
        table->addWidget(plainLabel(key, "muted"), at, 2);
    };
    for (const LabelRole &role : config.roles)
        addRow(role.label, m_config.effectOf(role.kind), role.key.isEmpty() ? tr("built in") : role.key);
    if (config.source == RepoConfig::Source::Fallback)
        addRow(u"agent/…"_s, tr("may control the bot"), tr("fallback"));
    if (!config.triagePrompt.isEmpty()) {
        m_roles->addWidget(plainLabel(tr("The triage task, from issue_handler.prompt:"), "muted"));
        m_roles->addWidget(wrappingLabel(config.triagePrompt));
    }
}

} // namespace proofdeck
