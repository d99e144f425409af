#include "views/agent/queuepane.h"

#include "views/discussion/forecastline.h"
#include "views/widgets/chiprow.h"
#include "views/widgets/keyactions.h"
#include "views/widgets/relativetime.h"

#include <QApplication>
#include <QScrollArea>

namespace proofdeck {

namespace {

/// Each is a widget, and a first poll of an old repository can find a great many.
constexpr qsizetype mostCardsPerSection = 100;

Chip jobStateChip(const Job &job)
{
    const QString text = job.asksPermission ? QueuePane::tr("Asks for permission") : jobStateText(job.state);
    if (job.needsPerson())
        return {text, u"eye"_s, &Theme::link, &Theme::accentSoft};
    if (!job.isFinished())
        return {text, u"clock"_s, &Theme::warning, &Theme::warningSoft};
    if (job.state == Job::State::Done)
        return {text, u"check"_s, &Theme::success, &Theme::successSoft};
    return job.state == Job::State::Failed ? Chip{text, u"cross"_s, &Theme::danger, &Theme::dangerSoft}
                                           : Chip{text, {}, &Theme::muted, &Theme::hover};
}

int sectionOf(const Job &job)
{
    return job.needsPerson() ? 0 : job.isFinished() ? 2 : 1;
}

} // namespace

class QueuePane::Card : public QFrame
{
public:
    explicit Card(QueuePane &pane)
    {
        setLook(this, "card");
        setFocusProxy(m_open);
        m_title->setFont(textFont(1, QFont::DemiBold));
        QVBoxLayout *words = column(nullptr, {}, 5);
        for (QWidget *line : std::initializer_list<QWidget *>{m_title, m_topic, m_chips, m_note})
            words->addWidget(line);
        QHBoxLayout *layout = row(this, {14, 10, 12, 10}, 6);
        layout->addLayout(words, 1);
        for (QPushButton *button : {m_cancel, m_retry, m_open}) {
            layout->addWidget(button, 0, Qt::AlignTop);
            button->setAutoDefault(true);
        }
        connect(m_open, &QPushButton::clicked, &pane, [this, &pane] { emit pane.openRequested(Job(m_job)); });
        connect(m_cancel, &QPushButton::clicked, &pane, [this, &pane] { emit pane.cancelRequested(Job(m_job)); });
        connect(m_retry, &QPushButton::clicked, &pane, [this, &pane] { emit pane.retryRequested(Job(m_job)); });
        addKeyAction(this, {}, {Qt::Key_Delete}, [this] {
            if (m_cancel->isVisible())
                m_cancel->click();
        });
    }

    [[nodiscard]] qint64 jobId() const { return m_job.id; }

    void showJob(const Job &job)
    {
        if (std::exchange(m_job, job).needsPerson() != job.needsPerson() || m_title->text().isEmpty())
            setLook(m_open, job.needsPerson() ? "primary" : "");
        const Wake &wake = job.wake;
        m_title->setText(wake.summary());
        setAccessibleName(job.ref.label() + u' ' + wake.summary());
        const Chip divider{.text = u"·"_s, .color = &Theme::faint};
        QList<Chip> chips{jobStateChip(job),
                          wake.reason
                              ? forecastChip({wake.reason, wake.explanation})
                              : Chip{wake.task.kind->texts.chip, u"agent"_s, &Theme::merged, &Theme::mergedSoft},
                          divider,
                          {.text = relativeTime(wake.request.created), .toolTip = exactTime(wake.request.created)}};
        if (!wake.companions.isEmpty())
            chips << divider << Chip{QueuePane::tr("%1 comments of one review").arg(wake.companions.size() + 1)};
        if (job.state == Job::State::Queued && job.attempts > 0)
            chips << divider << Chip{QueuePane::tr("failed %n times", nullptr, job.attempts)};
        m_chips->setChips(chips);
        m_topic->setText(job.ref.label() + u"  "_s + job.title);
        m_note->setText(job.note);
        m_note->setVisible(!job.note.isEmpty());

        m_open->setText(job.state == Job::State::Waiting        ? QueuePane::tr("Preview…")
                            : job.state == Job::State::Approval ? QueuePane::tr("Review the result")
                            : job.runId != 0                    ? QueuePane::tr("Show the run")
                                                                : QueuePane::tr("Open"));
        m_cancel->setText(job.state == Job::State::Waiting ? QueuePane::tr("Dismiss") : QueuePane::tr("Cancel"));
        if (m_cancel->hasFocus() || m_retry->hasFocus())
            m_open->setFocus();
        m_cancel->setVisible(job.state <= Job::State::Running);
        m_retry->setVisible(job.canBeRetried());
    }

private:
    Job m_job;
    QLabel *m_title = new ElidedLabel;
    ChipRow *m_chips = new ChipRow;
    QLabel *m_topic = new ElidedLabel(Qt::ElideRight, "muted");
    QLabel *m_note = wrappingLabel({}, "muted");
    QPushButton *m_cancel = pushButton({});
    QPushButton *m_retry = pushButton(QueuePane::tr("Retry"));
    QPushButton *m_open = pushButton({});
};

QueuePane::QueuePane() : m_poll(pushButton(tr("Check now")))
{
    setAccessibleName(tr("Queue"));
    auto *header = new QFrame;
    setLook(header, "header");
    QHBoxLayout *top = row(header, {16, 10, 16, 10}, 12);
    top->addWidget(headingLabel(tr("The agent's queue")));
    top->addWidget(m_watching, 1);
    top->addWidget(m_poll);

    auto *cards = new QWidget;
    cards->setMaximumWidth(900);
    m_list = column(cards, {0, 0, 0, 16}, 8);
    for (QLabel *&heading : m_headings) {
        heading = plainLabel({}, "muted");
        heading->setContentsMargins(2, 14, 0, 0);
        m_list->addWidget(heading);
    }
    m_list->addStretch(1);
    auto *centred = new QWidget;
    row(centred, {16, 0, 16, 0})->addWidget(cards);
    m_stack->addWidget(m_empty);
    m_stack->addWidget(scrolling(centred));

    QVBoxLayout *layout = column(this);
    for (Banner *banner : {m_problem, m_banner})
        banner->setProperty("flush", true);
    for (QWidget *widget : std::initializer_list<QWidget *>{header, m_problem, m_banner, m_stack})
        layout->addWidget(widget, widget == m_stack ? 1 : 0);
    setFocusPolicy(Qt::StrongFocus);
    connect(qApp, &QApplication::focusChanged, this, [this](const QWidget * /*before*/, const QWidget *now) {
        if (now == this)
            QMetaObject::invokeMethod(this, [this] { moveFocus(0); }, Qt::QueuedConnection);
        for (Card *card : std::as_const(m_cards))
            setLook(card, card->isAncestorOf(now) ? "current" : "card");
    });
    addKeyAction(this, {}, {Qt::Key_J, Qt::Key_Down}, [this] { moveFocus(1); });
    addKeyAction(this, {}, {Qt::Key_K, Qt::Key_Up}, [this] { moveFocus(-1); });
    connect(m_poll, &QPushButton::clicked, this, &QueuePane::pollRequested);
}

void QueuePane::showStatus(const QString &watching, const QString &problem, bool isPolling)
{
    m_watching->setText(watching);
    m_poll->setText(isPolling ? tr("Checking…") : tr("Check now"));
    if (problem.isEmpty())
        m_problem->hide();
    else
        m_problem->showMessage(Banner::Tone::Danger, problem);
}

void QueuePane::showJobs(const QList<Job> &jobs, bool isAnythingWatched)
{
    if (isAnythingWatched)
        m_empty->showNote(u"check"_s, tr("Nothing needs the agent"),
                          tr("Comments, labels and review requests that start it will show here."));
    else
        m_empty->showNote(u"eye"_s, tr("No repository is watched"),
                          tr("Open a pull request or an issue, and tick “Watch this repository” under "
                             "Review › Automation."));
    m_stack->setCurrentIndex(jobs.isEmpty() ? 0 : 1);

    const std::array names{tr("For you"), tr("Running and queued"), tr("Finished")};
    const qsizetype focused =
        std::ranges::find_if(m_cards, [this](const Card *card) { return card->isAncestorOf(focusWidget()); })
        - m_cards.begin();
    const qint64 focusedJob = focused < m_cards.size() ? m_cards[focused]->jobId() : 0;
    QList<Card *> gone = std::exchange(m_cards, {});
    int position = 0;
    const auto place = [&](QWidget *widget) {
        if (m_list->indexOf(widget) != position) {
            m_list->removeWidget(widget);
            m_list->insertWidget(position, widget);
        }
        ++position;
    };
    for (int section = 0; section < std::ssize(m_headings); ++section) {
        QList<Job> listed = jobs;
        listed.removeIf([&](const Job &job) { return sectionOf(job) != section; });
        m_headings[section]->setText(
            listed.size() > mostCardsPerSection
                ? tr("%1: the first %2 of %3").arg(names[section]).arg(mostCardsPerSection).arg(listed.size())
                : names[section]);
        m_headings[section]->setVisible(!listed.isEmpty());
        place(m_headings[section]);
        for (const Job &job : listed.mid(0, mostCardsPerSection)) {
            const auto old = std::ranges::find(gone, job.id, &Card::jobId);
            Card *card = m_cards.emplace_back(old == gone.end() ? new Card(*this) : gone.takeAt(old - gone.begin()));
            place(card);
            card->showJob(job);
        }
    }
    for (Card *card : std::as_const(gone)) {
        card->hide();
        card->deleteLater();
    }
    // After dismissing one, the next is at hand.
    const bool wasDismissed = std::ranges::any_of(
        jobs, [&](const Job &job) { return job.id == focusedJob && job.state == Job::State::Dismissed; });
    if (wasDismissed && focused < m_cards.size() && m_cards[focused]->jobId() != focusedJob
        && m_cards[focused]->isVisible())
        m_cards[focused]->setFocus();
}

void QueuePane::moveFocus(int step)
{
    if (m_cards.isEmpty() || !isVisible())
        return;
    const auto focused =
        std::ranges::find_if(m_cards, [this](const Card *card) { return card->isAncestorOf(focusWidget()); });
    Card *next = m_cards[focused == m_cards.end()
                             ? 0
                             : std::clamp<qsizetype>(focused - m_cards.begin() + step, 0, m_cards.size() - 1)];
    next->setFocus(Qt::TabFocusReason);
    findChild<QScrollArea *>()->ensureWidgetVisible(next);
}

} // namespace proofdeck
