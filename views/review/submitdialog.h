#pragma once

#include "views/discussion/cardcontext.h"
#include "views/discussion/forecastline.h"
#include "views/widgets/banner.h"

#include <QCheckBox>
#include <QDialog>
#include <QRadioButton>

namespace proofdeck {

class DraftCard;
class MarkdownView;

/// The summary, the verdict and everything that would be sent. It asks to send through the summary slot.
class SubmitDialog : public QDialog
{
    Q_OBJECT

public:
    /// Comments are listed in the order of `paths`, and then by line.
    SubmitDialog(CardContext &context, const QStringList &paths, QWidget *parent);

    /// The draft with the choices made here.
    [[nodiscard]] ReviewPlan plan() const;
    /// For news from the server.
    [[nodiscard]] Banner &banner() const { return *m_banner; }

    /// Disables the verdicts that have a reason, and shows it.
    void setRefusals(const QMap<Verdict, QString> &reasons);
    /// Names them beside the choice to approve. Call it before `setRefusals`.
    void setOpenPoints(const QStringList &points);
    /// Shows it if it is more than what was typed.
    void showOutgoingSummary(const QString &summary);
    /// Says beside the button what is going on or what is missing.
    void setStatus(const QString &status, bool canSubmit);
    /// Offers to give the review to the agent once it is submitted.
    void offerHandOver();
    [[nodiscard]] bool wantsHandOver() const { return m_handOver->isChecked(); }
    [[nodiscard]] bool canSubmit() const { return m_submit->isEnabled(); }

signals:
    void planChanged();

protected:
    bool event(QEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    struct Choice
    {
        QRadioButton *button = nullptr;
        QLabel *note = nullptr;
        QString description;
    };

    [[nodiscard]] QLayout *makeChoices();
    [[nodiscard]] QWidget *makeList();
    [[nodiscard]] QLayout *makeButtons();
    void refresh();
    void showComments(QList<PlacedComment> comments);
    void showPending();
    void showForecast();

    CardContext &m_context;
    QStringList m_paths;
    Banner *m_banner = new Banner;
    QMap<Verdict, Choice> m_choices;
    Banner *m_unplaced = new Banner;
    QCheckBox *m_unplacedToSummary = new QCheckBox;
    Banner *m_pending = new Banner;
    QLabel *m_pendingText = wrappingLabel();
    QFrame *m_pendingCard;
    MarkdownView *m_outgoingText;
    QFrame *m_outgoingSummary;
    QCheckBox *m_publishPending = new QCheckBox;
    QLabel *m_listTitle = plainLabel({}, "muted");
    QVBoxLayout *m_list = column(nullptr, {}, 8);
    QMap<qint64, DraftCard *> m_cards;
    QCheckBox *m_handOver = new QCheckBox(tr("Then ask the agent to address it (Alt+G)"));
    ForecastLine *m_forecast = new ForecastLine;
    QLabel *m_status = wrappingLabel({}, "muted");
    QPushButton *m_submit;
};

} // namespace proofdeck
