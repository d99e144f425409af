#include "app/desktop/shell/preferences.h"

#include "app/automation/run/agenttrial.h"
#include "app/automation/run/prepare.h"
#include "app/review/settingsfile.h"
#include "models/rules/settingsedits.h"
#include "views/shell/preferencesdialog.h"

namespace proofdeck {

namespace {

class PreferencesController : public QObject
{
public:
    PreferencesController(Workspace &workspace, PreferencesDialog *dialog)
        : QObject(dialog)
        , m_workspace(workspace)
        , m_dialog(dialog)
    {
        connect(dialog, &PreferencesDialog::chosen, this, [this](const QString &name) {
            if (!edit([&](const QByteArray &saved) { return withDefaultProgram(saved, name); }))
                showAgents();
        });
        connect(dialog, &PreferencesDialog::removed, this, [this](const QString &name) {
            edit([&](const QByteArray &saved) { return withoutProgram(saved, name); });
            showAgents();
        });
        connect(dialog, &PreferencesDialog::added, this, &PreferencesController::add);
        connect(dialog, &PreferencesDialog::testRequested, this, &PreferencesController::test);
        showAgents();
    }

    ~PreferencesController() override { endTrial(); }

    void showPrepare(const RepoRef &repo)
    {
        const auto settings = loadSettings(m_workspace.services(), repo);
        if (settings && !settings->prepare.isEmpty())
            m_dialog->prepareBanner().showMessage(
                Banner::Tone::Success,
                Tr::tr("In %1, “%2” runs before the agent starts.").arg(repo.fullName(), settings->prepare.join(u' ')));
        else if (settings)
            whenDone(suggestPrepare(m_workspace.services(), repo), this,
                     std::bind_front(&PreferencesController::offerPrepare, this, repo));
    }

private:
    void offerPrepare(const RepoRef &repo, const Result<std::optional<PrepareSuggestion>> &suggestion)
    {
        Banner &banner = m_dialog->prepareBanner();
        if (!suggestion)
            banner.showMessage(
                Banner::Tone::Warning,
                Tr::tr("The lock files of %1 could not be read. %2").arg(repo.fullName(), suggestion.error().message));
        if (!suggestion || !*suggestion)
            return;
        const QStringList command = (*suggestion)->command;
        banner.showMessage(
            Banner::Tone::Info,
            Tr::tr("%1 has %2. Run “%3” in the sandbox before the agent starts there, so that it can build and test?")
                .arg(repo.fullName(), (*suggestion)->lockFile, command.join(u' ')),
            Tr::tr("Use this command"), [this, repo, command] {
                if (edit([&](const QByteArray &saved) { return withPrepare(saved, repo, command); }))
                    showPrepare(repo);
            });
    }

    void showAgents()
    {
        const auto settings = loadSettings(m_workspace.services());
        if (!settings)
            m_dialog->banner().showMessage(Banner::Tone::Danger, settings.error().text());
        const Settings known = settings.value_or(Settings());
        QList<PreferencesDialog::Agent> agents;
        for (const AgentPreset &preset : agentPresets()) {
            if (std::ranges::count(known.programs, preset.spec.name, &AgentSpec::name) == 0)
                agents.append({preset.title, preset.spec});
        }
        for (const AgentSpec &spec : known.programs)
            agents.append({spec.name, withPreset(spec), true});
        for (PreferencesDialog::Agent &agent : agents)
            agent.isThere = located(agent.spec).has_value();
        m_dialog->showAgents(agents, known.defaultProgram);
    }

    bool edit(const SettingsEdit &change)
    {
        const auto edited = editSettings(m_workspace.services(), change);
        if (edited)
            m_dialog->banner().hide();
        else
            m_dialog->banner().showMessage(Banner::Tone::Danger, edited.error().text());
        emit m_workspace.settingsChanged();
        return edited.has_value();
    }

    void add(const AgentSpec &spec)
    {
        const auto addAndChoose = [&](const QByteArray &saved) {
            const auto added = withProgram(saved, spec);
            return added ? withDefaultProgram(*added, spec.name) : added;
        };
        if (edit(addAndChoose))
            m_dialog->clearCustom();
        showAgents();
    }

    void test(const AgentSpec &spec)
    {
        endTrial();
        m_trial = Lifetime::within(*m_workspace.services().network);
        m_dialog->banner().showMessage(Banner::Tone::Info, Tr::tr("Testing %1…").arg(spec.name));
        whenDone(tryAgent(m_workspace.services(), m_trial, withPreset(spec)), this,
                 [this, trial = m_trial](const Result<QString> &verdict) {
                     if (!trial->isClosed())
                         m_dialog->banner().showMessage(verdict ? Banner::Tone::Success : Banner::Tone::Danger,
                                                        verdict ? *verdict : verdict.error().text());
                 });
    }

    void endTrial()
    {
        if (m_trial)
            m_trial->close();
    }

    Workspace &m_workspace;
    PreferencesDialog *m_dialog;
    LifetimePtr m_trial;
};

ReadingForm *makeReadingForm(Workspace &workspace)
{
    const FilesPane::Options diff = workspace.diffOptions();
    auto *form = new ReadingForm({static_cast<int>(workspace.themeMode()), workspace.codeFamily(), Appearance::zoom(),
                                  tabWidth(), diff.split, diff.usesReadingOrder, diff.wraps, diff.hidesWhitespace});
    QObject::connect(form, &ReadingForm::changed, &workspace, [&workspace, form, diff] {
        const ReadingForm::Choices chosen = form->choices();
        workspace.setThemeMode(static_cast<Appearance::Mode>(chosen.theme));
        workspace.setZoom(chosen.zoom);
        workspace.setCodeStyle(chosen.codeFamily, chosen.tabWidth);
        workspace.setDiffOptions(
            {chosen.split, chosen.wraps, diff.treeWidth, chosen.hidesWhitespace, chosen.usesReadingOrder});
    });
    return form;
}

} // namespace

void openPreferences(Workspace &workspace, QWidget *parent, const QString &target)
{
    auto *dialog = new PreferencesDialog(settingsPath(workspace.services()), makeReadingForm(workspace), parent);
    auto *controller = new PreferencesController(workspace, dialog);
    if (const auto id = parseTarget(target, {}); id && id->topic())
        controller->showPrepare(id->topic()->repo);
    dialog->open();
}

} // namespace proofdeck
