#include "views/shell/preferencesdialog.h"

#include "views/widgets/question.h"

#include <QButtonGroup>
#include <QGridLayout>
#include <QRadioButton>

namespace proofdeck {

PreferencesDialog::PreferencesDialog(const QString &settingsPath, ReadingForm *reading, QWidget *parent)
    : QDialog(parent)
    , m_choices(new QButtonGroup(this))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Preferences"));
    auto *content = new QWidget;
    QVBoxLayout *scrolled = column(content, {}, 8);
    scrolled->addWidget(headingLabel(tr("Reading")));
    scrolled->addWidget(reading);
    scrolled->addSpacing(12);
    scrolled->addWidget(headingLabel(tr("Your coding agent")));
    scrolled->addWidget(
        wrappingLabel(tr("Proofdeck runs this agent when you ask for an answer or a review. It runs on this machine, "
                         "in a sandbox unless its settings turn that off. Test sends it one short prompt."),
                      "muted"));
    scrolled->addLayout(m_list);
    scrolled->addWidget(m_missing);
    scrolled->addWidget(m_prepare);
    scrolled->addSpacing(12);
    scrolled->addWidget(headingLabel(tr("Add another")));
    scrolled->addLayout(makeCustomForm());
    scrolled->addStretch(1);

    auto *path = new ElidedLabel(Qt::ElideMiddle, "muted");
    path->setText(tr("Agents are kept in %1").arg(settingsPath));
    QPushButton *close = pushButton(tr("Close"));
    close->setAutoDefault(false);
    QHBoxLayout *bottom = row(nullptr, {}, 8);
    bottom->addWidget(path, 1);
    bottom->addWidget(close);
    QVBoxLayout *layout = column(this, {20, 18, 20, 16}, 8);
    layout->addWidget(scrolling(content), 1);
    layout->addWidget(m_banner);
    layout->addLayout(bottom);
    connect(close, &QPushButton::clicked, this, &QDialog::accept);
    resize(QSize(700, 720).boundedTo(parent->window()->size()));
}

void PreferencesDialog::showAgents(const QList<Agent> &agents, const QString &chosen)
{
    for (QWidget *old : std::exchange(m_rows, {})) {
        old->hide();
        old->deleteLater();
    }
    QStringList missing;
    for (const Agent &agent : agents) {
        const bool isChosen = agent.spec.name.compare(chosen, Qt::CaseInsensitive) == 0;
        if (agent.isThere || agent.isCustom || isChosen)
            m_list->addWidget(m_rows.emplace_back(makeRow(agent, isChosen)));
        else
            missing.append(agent.title == agent.spec.command.first()
                               ? agent.title
                               : u"%1 (%2)"_s.arg(agent.title, agent.spec.command.first()));
    }
    m_missing->setText((m_rows.isEmpty()
                            ? tr("None of the known agents is on your PATH: %1. Install one, or add your own below.")
                            : tr("Also known, but not on your PATH: %1."))
                           .arg(missing.join(", "_L1)));
    m_missing->setVisible(!missing.isEmpty());
}

void PreferencesDialog::clearCustom()
{
    m_name->clear();
    m_command->clear();
}

QLayout *PreferencesDialog::makeCustomForm()
{
    // In the order of `AgentSpec::Speech`.
    m_speech->addItems({tr("It speaks the Agent Client Protocol (ACP)"), tr("It answers one prompt, in plain text"),
                        tr("It answers one prompt, in Cursor's stream-json")});
    m_name->setPlaceholderText(u"my-agent"_s);
    m_command->setPlaceholderText(u"my-agent acp"_s);
    m_command->setFont(codeFont());
    auto *form = new QGridLayout;
    form->setHorizontalSpacing(12);
    for (const auto &[name, field] : std::initializer_list<std::pair<QString, QWidget *>>{
             {tr("Name"), m_name}, {tr("Command"), m_command}, {tr("Kind"), m_speech}}) {
        const int at = form->rowCount();
        form->addWidget(plainLabel(name), at, 0);
        form->addWidget(field, at, 1);
        field->setAccessibleName(name);
    }
    QPushButton *test = pushButton(tr("Test"));
    QPushButton *add = pushButton(tr("Add"), "primary");
    add->setDefault(true);
    QLabel *hint = wrappingLabel(
        tr("A command that answers one prompt reads it from standard input, or takes it in place of {seed}. To let it "
           "write reviews and change labels, pass it {mcp_config}: the MCP settings for Proofdeck's tools."),
        "muted");
    hint->setFont(textFont(0.9));
    QHBoxLayout *buttons = row(nullptr, {}, 8);
    buttons->addWidget(hint, 1);
    buttons->addWidget(test, 0, Qt::AlignTop);
    buttons->addWidget(add, 0, Qt::AlignTop);
    form->addLayout(buttons, form->rowCount(), 1);
    const auto enable = [this, test, add] {
        test->setEnabled(!isBlank(m_command->text()));
        add->setEnabled(test->isEnabled());
    };
    enable();
    connect(m_command, &QLineEdit::textChanged, this, enable);
    connect(test, &QPushButton::clicked, this, [this] { emit testRequested(custom()); });
    connect(add, &QPushButton::clicked, this, [this] { emit added(custom()); });
    return form;
}

QWidget *PreferencesDialog::makeRow(const Agent &agent, bool isChosen)
{
    auto *choice = new QRadioButton(withoutMnemonic(agent.title));
    m_choices->addButton(choice);
    choice->setChecked(isChosen);
    choice->setMinimumWidth(150);
    auto *command = new ElidedLabel(Qt::ElideMiddle, agent.isThere ? "muted" : "error");
    command->setText(agent.isThere ? agent.spec.command.join(u' ')
                                   : tr("%1 was not found").arg(agent.spec.command.first()));
    choice->setToolTip(toolTipText(agent.spec.sandbox.reachText()));
    QPushButton *test = pushButton(tr("Test"));
    test->setAccessibleName(tr("Test %1").arg(agent.title));
    test->setAutoDefault(false);
    auto *line = new QWidget;
    QHBoxLayout *layout = row(line, {0, 2, 0, 2}, 8);
    layout->addWidget(choice);
    layout->addWidget(command, 1);
    if (agent.isCustom) {
        QToolButton *remove = iconButton(u"trash"_s, tr("Remove this agent"));
        layout->addWidget(remove);
        connect(remove, &QToolButton::clicked, this, [this, name = agent.spec.name] {
            confirm(this, tr("Remove this agent?"), tr("The entry %1 is removed from your settings.").arg(name),
                    tr("&Remove"), [this, name] { emit removed(name); });
        });
    }
    layout->addWidget(test);
    connect(choice, &QRadioButton::clicked, this, [this, name = agent.spec.name] { emit chosen(name); });
    connect(test, &QPushButton::clicked, this, [this, spec = agent.spec] { emit testRequested(spec); });
    return line;
}

AgentSpec PreferencesDialog::custom() const
{
    const QStringList command = splitWords(m_command->text());
    return {isBlank(m_name->text()) ? command.value(0).section(u'/', -1) : m_name->text().trimmed(),
            static_cast<AgentSpec::Speech>(m_speech->currentIndex()), command};
}

} // namespace proofdeck
