#include "models/items/labelmodel.h"
#include "models/rules/settings.h"
#include "models/rules/settingsedits.h"
#include "tests/support/testing.h"

#include <QAbstractItemModelTester>
#include <QStringEncoder>

using namespace proofdeck;

class TestLabelRules : public QObject
{
    Q_OBJECT

    const RepoRef m_repo{QUrl("https://h/sub"), "acme", "parser"};

    [[nodiscard]] LabelState stateWith(const Result<QByteArray> &config) const
    {
        return {{.ref = {m_repo, 1}},
                {{.id = 1, .name = "kind/bug", .description = "Something is broken"},
                 {.id = 2, .name = "agent/ready"},
                 {.id = 3, .name = "area/ui", .org = true}},
                readRepoConfig(config)};
    }

    /// A pull request that is blocked.
    [[nodiscard]] LabelState blocked() const
    {
        LabelState state = stateWith(QByteArray("review: {label: agent/review, exclude_labels: status/blocked}"));
        state.available += {{.id = 4, .name = "Status/Blocked", .exclusive = true},
                            {.id = 5, .name = "Status/Done", .exclusive = true, .org = true},
                            {.id = 6, .name = "Status/Loose"},
                            {.id = 7, .name = "agent/review"}};
        state.topic.labels = {state.available[3]};
        state.topic.pull = Topic::Pull();
        return state;
    }

    static LabelChange changeOf(const LabelState &state, const QStringList &add, const QStringList &remove = {})
    {
        return must(planLabelChange(state, must(findLabels(state, add, false)), must(findLabels(state, remove, true))));
    }

private slots:
    void theListingMarksAutomation()
    {
        const QString listing =
            "3 labels in acme/parser:\n- kind/bug: Something is broken\n- agent/ready [automation]\n- area/ui [org]\n"
            "[automation] marks a label that controls the repository's bot. Only a person may add or remove one.";
        QCOMPARE(labelListing(stateWith(QByteArray("implementation:\n  intake_label: Agent/Ready\n"))), listing);
        const LabelState unreadable = stateWith(failure(Error::Kind::Server, "HTTP 500."));
        QCOMPARE(labelListing(unreadable), listing + '\n' + unreadable.config.origin());
        VERIFY_CONTAINS(unreadable.config.origin(), "cannot be used. HTTP 500.");
        QVERIFY(!labelListing(stateWith(QByteArray("implementation: {intake_label: go}"))).contains("automation"));
        QCOMPARE(labelListing({{.ref = {m_repo, 1}}}), "acme/parser has no labels.");
    }

    void namesAreFolded()
    {
        const RepoConfig defaults = readRepoConfig(failure(Error::Kind::NotFound, {}));
        for (const char *name : {" Agent/In_-Progress ", "agent/planned", "status/blocked"})
            QVERIFY(isAutomationLabel(defaults, name));
        QVERIFY(!isAutomationLabel(defaults, "agent/other"));
        QVERIFY(isAutomationLabel(readRepoConfig(QByteArray("[")), "Agent/other"));
        QCOMPARE(readRepoConfig(QByteArray()).roles, defaults.roles);
        QCOMPARE(readRepoConfig(QByteArray("# nothing\nreview:\nimplementation: ~\n")).roles, defaults.roles);
    }

    void configsAsPeopleSaveThem_data()
    {
        QTest::addColumn<QByteArray>("saved");
        const QByteArray clean =
            "issue_handler:\n  label: '42'\nreview:\n  label: prüfen\n  exclude_labels:\n    - wip\n";
        QTest::newRow("BOM and CRLF") << QByteArray("\xEF\xBB\xBF" + QByteArray(clean).replace("\n", "\r\n"));
        QTest::newRow("UTF-16") << QByteArray(
            QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(QString::fromUtf8(clean)));
        QTest::newRow("comments, a number, a single name")
            << QByteArray("---\n# why\nissue_handler:\n  label: 42 # this\nreview:\n  label: \" prüfen \"\n  "
                          "exclude_labels: wip\nci_watchdog:\nnew_key: [1]");
        QTest::newRow("flow") << QByteArray(
            "{issue_handler: {label: 42}, review: {label: prüfen, exclude_labels: [wip, ~]}}");
        QTest::newRow("anchors") << QByteArray("x: &skip [wip]\ny: &base {label: prüfen}\nissue_handler: {<<: *base, "
                                               "label: 42}\nreview:\n  <<: [*base]\n  exclude_labels: *skip\n");
    }

    void configsAsPeopleSaveThem()
    {
        QFETCH(QByteArray, saved);
        const RepoConfig config = readRepoConfig(saved);
        QCOMPARE(config.problem, "");
        QCOMPARE(config,
                 readRepoConfig(QByteArray(
                     "issue_handler:\n  label: '42'\nreview:\n  label: prüfen\n  exclude_labels:\n    - wip\n")));
        QCOMPARE(config.labelFor(LabelRole::Kind::ReviewExclusion), "wip");
        QCOMPARE(config.labelFor(LabelRole::Kind::Triage), "42");
    }

    void badConfigsGiveTheFallbackAndTheCause()
    {
        QByteArray bomb = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n";
        for (int level = 1; level < 30; ++level)
            bomb += QString("a%1: &a%1 [%2]\n").arg(level).arg(QString("*a%1, ").arg(level - 1).repeated(9)).toUtf8();
        const auto problem = [](const QByteArray &saved) { return readRepoConfig(saved).problem; };
        VERIFY_CONTAINS(problem(bomb), "aliases");
        VERIFY_CONTAINS(problem("review: &r {<<: *r}"), "aliases");
        VERIFY_CONTAINS(problem(QByteArray(30'000, '[') + QByteArray(30'000, ']')), "nested");
        VERIFY_CONTAINS(problem(QByteArray(70'000, '#')), "64 KiB");
        VERIFY_CONTAINS(problem("review:\n  label: a\n bad: b\n"), "Line 3");
        VERIFY_CONTAINS(problem("\nreview: [a]\n"), "Line 2: review must be a section");
        VERIFY_CONTAINS(problem("x: &a " + QByteArray(30'000, 'x') + "\nreview: {exclude_labels: ["
                                + QByteArray("*a,").repeated(9000) + "]}"),
                        "aliases");
        QCOMPARE(problem("issue_handler: off\nci_watchdog: {others_prs: false}"), "");
    }

    void effectsAreSpelledOut()
    {
        const LabelState state = blocked();
        QVERIFY(automationEffects(state, changeOf(state, {"KIND/bug", "Status/Loose"})).isEmpty());
        QCOMPARE(
            automationEffects(state, changeOf(state, {"agent/review"})),
            QStringList{
                "Adding agent/review normally starts a review of a pull request by the repository's bot, but not while "
                "status/blocked is on it."});
        const QStringList both = automationEffects(state, changeOf(state, {"agent/review", "Status/Done"}));
        QCOMPARE(both.value(0), "Adding agent/review starts a review of a pull request by the repository's bot.");
        VERIFY_CONTAINS(both.value(1), "Adding Status/Done pushes out Status/Blocked");
        VERIFY_CONTAINS(errorText(findLabels(state, {"kind/bgu"}, false)), "Near ones: kind/bug.");
        VERIFY_CONTAINS(errorText(planLabelChange(state, state.available.mid(3, 2), {})), "exclude each other");
    }

    void aConfirmationNamesTheFreeLabelThatIsPushedOut()
    {
        LabelState state = blocked();
        state.topic.labels = {state.available[4]};
        QCOMPARE(automationEffects(state, changeOf(state, {"Status/Blocked"})).last(),
                 "Status/Blocked replaces Status/Done.");
    }

    void theAgentMayNotTouchAutomationEvenSideways()
    {
        const LabelState state = blocked();
        const auto refusal = [&](const LabelChange &change, bool isNew = false) {
            return agentLabelRefusal(state.config, change, isNew);
        };
        QCOMPARE(refusal(changeOf(state, {"kind/bug"})), "");
        VERIFY_CONTAINS(refusal(changeOf(state, {"agent/ready"})), "agent/ready is an automation label");
        VERIFY_CONTAINS(refusal(changeOf(state, {"agent/ready"}), true), "Create the issue without it");
        VERIFY_CONTAINS(refusal(changeOf(state, {}, {"Status/Blocked"})), "Propose the change in a comment");
        VERIFY_CONTAINS(refusal(changeOf(state, {"Status/Done"})), "would push out Status/Blocked");
    }

    void checkingAnExclusiveLabelUnchecksItsSibling()
    {
        LabelModel model;
        const QAbstractItemModelTester tester(&model);
        model.setState(blocked());
        model.setData(model.index(4), Qt::Checked, Qt::CheckStateRole);
        QCOMPARE(model.index(3).data(Qt::CheckStateRole), Qt::Unchecked);
        QCOMPARE(exclusionEffects(model.change()), QStringList{"Status/Done replaces Status/Blocked."});
    }

    void aRepositoryMayOverrideTheAgent()
    {
        const QByteArray saved = "agent_login: omp-deck  # ours\nseed: {diff_limit: 50}\nrepositories:\n"
                                 "  - {url: 'https://h/sub/Acme/parser.git', agent_login: '@other'}\n  - {url: "
                                 "h/sub/acme/quiet, agent_login: }\n";
        QCOMPARE(must(readSettings(saved, m_repo)).agent, "other");
        QCOMPARE(must(readSettings(saved, m_repo)).seedLimits.diff, 50);
        QCOMPARE(must(readSettings(saved, {m_repo.server, "acme", "quiet"})).agent, "");
        QCOMPARE(must(readSettings(saved, {m_repo.server, "acme", "third"})).agent, "omp-deck");
        QCOMPARE(must(withAgentLogin(saved, "x[bot]")), QByteArray(saved).replace("omp-deck", "\"x[bot]\""));
        QCOMPARE(must(withAgentLogin("# note", "x")), "# note\nagent_login: \"x\"\n");
        VERIFY_CONTAINS(errorText(withAgentLogin({}, "a\"\nb: c")), "not a login");
        VERIFY_CONTAINS(errorText(readSettings("seed:\n  diff_limit: many", m_repo)),
                        "Line 2: seed.diff_limit must be a whole number");
    }
};

PROOFDECK_TEST(TestLabelRules)
#include "tst_labelrules.moc"
