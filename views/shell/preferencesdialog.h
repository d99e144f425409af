#pragma once

#include "models/rules/agentpresets.h"
#include "views/shell/readingform.h"
#include "views/widgets/banner.h"

#include <QComboBox>
#include <QDialog>
#include <QLineEdit>

namespace proofdeck {

/// How code looks, and which program runs as the agent. Each choice takes effect at once.
class PreferencesDialog : public QDialog
{
    Q_OBJECT

public:
    struct Agent
    {
        QString title;
        AgentSpec spec;
        bool isCustom = false;
        /// Its program was found.
        bool isThere = true;
    };

    PreferencesDialog(const QString &settingsPath, ReadingForm *reading, QWidget *parent);

    [[nodiscard]] Banner &banner() const { return *m_banner; }
    /// For what is run before the agent starts in the repository that is open.
    [[nodiscard]] Banner &prepareBanner() const { return *m_prepare; }
    void showAgents(const QList<Agent> &agents, const QString &chosen);
    void clearCustom();

signals:
    void chosen(const QString &name);
    void added(const proofdeck::AgentSpec &spec);
    void removed(const QString &name);
    void testRequested(const proofdeck::AgentSpec &spec);

private:
    [[nodiscard]] QLayout *makeCustomForm();
    [[nodiscard]] QWidget *makeRow(const Agent &agent, bool isChosen);
    [[nodiscard]] AgentSpec custom() const;

    QVBoxLayout *m_list = column(nullptr, {}, 2);
    QList<QWidget *> m_rows;
    QButtonGroup *m_choices;
    QLabel *m_missing = wrappingLabel({}, "muted");
    Banner *m_banner = new Banner;
    Banner *m_prepare = new Banner;
    QLineEdit *m_name = new QLineEdit;
    QLineEdit *m_command = new QLineEdit;
    QComboBox *m_speech = new QComboBox;
};

} // namespace proofdeck
