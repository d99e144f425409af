#include "views/agent/approvalpane.h"

#include "models/rules/approval.h"
#include "views/widgets/keyactions.h"
#include "views/widgets/question.h"

#include <QEvent>
#include <QScrollArea>

namespace proofdeck {

namespace {

/// “1 commit, 2 label changes, 1 post”
QString dueText(const Run &run)
{
    using Effect = ProposalKind::Effect;
    const auto due = [&](Effect effect) {
        return int(std::ranges::count_if(run.proposals, [&](const Proposal &proposal) {
            return proposal.isDue() && proposal.kind().effect == effect;
        }));
    };
    QStringList parts;
    if (const int commits = due(Effect::Commit))
        parts.append(Tr::tr("%n commits", nullptr, commits));
    if (const int pulls = due(Effect::Pull))
        parts.append(Tr::tr("%n pull requests", nullptr, pulls));
    if (const int labelChanges = due(Effect::LabelChange))
        parts.append(Tr::tr("%n label changes", nullptr, labelChanges));
    if (const int issues = due(Effect::Issue))
        parts.append(Tr::tr("%n new issues", nullptr, issues));
    if (const int posts = due(Effect::Post))
        parts.append(Tr::tr("%n posts", nullptr, posts));
    return parts.join(", "_L1);
}

/// The words are what a person looks for first, though they are published late. What is published already comes last,
/// newest first.
QList<Proposal> inOrderOfReading(const QList<Proposal> &proposals)
{
    QList<Proposal> words;
    QList<Proposal> others;
    QList<Proposal> done;
    for (const Proposal &proposal : proposals) {
        const auto *reply = proposal.as<ProposedReply>();
        if (!proposal.isOpen())
            done.prepend(proposal);
        else if (proposal.is<ProposedPull>() || (reply && reply->outcome != ProposedReply::Outcome::Opened))
            words.append(proposal);
        else
            others.append(proposal);
    }
    return words + others + done;
}

/// Takes the height that its neighbours leave. With a wrapping label anywhere inside, a plain widget would insist on
/// its preferred height.
class Remainder : public QWidget
{
public:
    Remainder()
    {
        setMinimumHeight(130);
        setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
    }

    bool hasHeightForWidth() const override { return false; }
};

} // namespace

/// As tall as its cards, up to the share that it is given.
class ApprovalPane::Cards : public QScrollArea
{
public:
    Cards()
    {
        setWidget(new QWidget);
        setWidgetResizable(true);
        setFrameShape(NoFrame);
        setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        setFocusPolicy(Qt::NoFocus);
    }

    void setShare(int percent)
    {
        m_percent = percent;
        updateGeometry();
    }

    QSize sizeHint() const override
    {
        const int wanted =
            std::max(widget()->heightForWidth(viewport()->width()), widget()->minimumSizeHint().height());
        return {0, std::min(wanted, parentWidget()->height() * m_percent / 100)};
    }

protected:
    bool eventFilter(QObject *watched, QEvent *event) override
    {
        if (event->type() == QEvent::LayoutRequest || event->type() == QEvent::Resize)
            updateGeometry();
        return QScrollArea::eventFilter(watched, event);
    }

private:
    int m_percent = 0;
};

ApprovalPane::ApprovalPane()
    : m_changesBox(new Remainder)
    , m_scroller(new Cards)
    , m_cardLayout(column(m_scroller->widget(), {16, 12, 16, 12}, 8))
    , m_discard(pushButton(tr("Discard…")))
    , m_publish(pushButton(tr("Publish"), "primary"))
{
    m_cardLayout->addStretch(1);
    m_notice->setProperty("flush", true);

    setLook(m_footer, "footer");
    QHBoxLayout *buttons = row(m_footer, {16, 10, 16, 12}, 8);
    buttons->addWidget(m_poster, 1);
    buttons->addWidget(m_discard);
    buttons->addWidget(m_publish);
    QVBoxLayout *layout = column(this);
    layout->addWidget(m_notice);
    layout->addWidget(m_scroller);
    layout->addWidget(m_changesBox, 1);
    layout->addWidget(m_footer);
    setFocusPolicy(Qt::ClickFocus);

    QAction *publish = addKeyAction(this, tr("Publish"), {Qt::CTRL | Qt::Key_Return, Qt::CTRL | Qt::Key_Enter},
                                    [this] { m_publish->click(); });
    // The same keys sent the seed, and may still be held.
    publish->setAutoRepeat(false);
    m_publish->setToolTip(publish->toolTip());
    connect(m_publish, &QPushButton::clicked, this, [this] {
        setFocus();
        emit publishRequested();
    });
    connect(m_discard, &QPushButton::clicked, this, [this] {
        confirm(this, tr("Discard what the agent proposes?"),
                m_isOfCheckout ? tr("Your files stay as they are. You can still read the run's prompt and transcript.")
                               : tr("Nothing more is published, and its review is removed from your draft. You can "
                                    "still read the run's "
                                    "prompt and transcript."),
                tr("&Discard"), [this] { emit discardRequested(); });
    });
}

void ApprovalPane::setChangesPane(FilesPane *changes)
{
    auto *heading = new QFrame;
    setLook(heading, "band");
    QHBoxLayout *headingRow = row(heading, {16, 4, 12, 4}, 8);
    headingRow->addWidget(plainLabel(tr("The agent's changes"), "muted"), 1);
    headingRow->addWidget(changes->toolBar());
    QVBoxLayout *changesColumn = column(m_changesBox);
    changesColumn->addWidget(heading);
    changesColumn->addWidget(changes, 1);
}

void ApprovalPane::showRun(const Run &run, const Diff &changes, const QString &poster)
{
    const bool waits = run.state == Run::State::Waiting;
    if (std::exchange(m_runId, run.id) != run.id)
        m_scroller->ensureVisible(0, 0);
    m_isOfCheckout = run.checkout.has_value();
    // A new pull request is judged by its diff.
    const bool opensPull = run.open<ProposedPull>() || run.done<ProposedPull>();
    m_scroller->setShare(run.shownPatch().isEmpty() ? 100 : opensPull ? 40 : 70);
    showCards(run, threadAnswers(run, changes));
    showNotice(run);
    m_changesBox->setVisible(!run.shownPatch().isEmpty());
    // In a checkout there is nothing but the changes, and no commit to word.
    m_scroller->setVisible(!run.proposals.isEmpty() && !run.checkout);
    m_footer->setVisible(run.canBeDiscarded() || run.state == Run::State::Publishing);
    m_poster->setText(std::ranges::any_of(run.proposals, &Proposal::isDue)
                          ? tr("Publishes %1.").arg(dueText(run)) + u' ' + poster
                          : QString());
    m_discard->setEnabled(run.canBeDiscarded());
    m_publish->setVisible(waits || run.state == Run::State::Publishing);
    m_publish->setEnabled(waits && std::ranges::any_of(run.proposals, &Proposal::isDue));
    m_publish->setText(run.state == Run::State::Publishing ? tr("Publishing…")
                           : run.wasTried()                ? tr("Publish again")
                                                           : tr("Publish"));
    if (run.checkout) {
        m_poster->setText(poster);
        m_publish->setText(run.state == Run::State::Publishing ? tr("Applying…") : tr("Apply to my files"));
    }
}

void ApprovalPane::showCards(const Run &run, const QList<ThreadAnswer> &answers)
{
    QHash<QString, ProposalCard *> gone = std::exchange(m_cards, {});
    const auto cardFor = [&](const QString &key) {
        ProposalCard *card = gone.take(key);
        if (!card) {
            card = new ProposalCard;
            connect(card, &ProposalCard::amended, this, &ApprovalPane::amended);
            connect(card, &ProposalCard::linkActivated, this, &ApprovalPane::linkActivated);
            connect(card, &ProposalCard::draftRequested, this, &ApprovalPane::draftRequested);
            m_cardLayout->insertWidget(m_cards.size(), card);
            // The layout would show it later, and until then Tab would pass it by.
            card->show();
        }
        m_cards.insert(key, card);
        return card;
    };
    for (const ThreadAnswer &answer : answers) {
        if (answer.key.isEmpty() && run.state == Run::State::Waiting)
            cardFor(QString::number(answer.thread.id))->showThread(answer);
    }
    QWidget *previous = this;
    for (const Proposal &proposal : inOrderOfReading(run.proposals)) {
        ProposalCard *card = cardFor(proposal.key);
        card->showProposal(proposal, run.state == Run::State::Waiting);
        if (const auto answer = std::ranges::find(answers, proposal.key, &ThreadAnswer::key); answer != answers.end())
            card->showThread(*answer);
        for (QWidget *child : card->findChildren<QWidget *>(Qt::FindDirectChildrenOnly)) {
            if (child->focusPolicy() & Qt::TabFocus)
                setTabOrder(std::exchange(previous, child), child);
        }
    }
    for (ProposalCard *card : std::as_const(gone)) {
        releaseFocus(card);
        card->hide();
        m_cardLayout->removeWidget(card);
        card->deleteLater();
    }
}

void ApprovalPane::showNotice(const Run &run)
{
    const Proposal *changes = run.open<ProposedChanges>();
    const Proposal *reply = run.open<ProposedReply>();
    const bool waits = run.state == Run::State::Waiting;
    const auto failed = std::ranges::find(run.proposals, Proposal::State::Tried, &Proposal::state);
    if (waits && failed != run.proposals.end() && m_notice->message() != run.problem)
        m_scroller->ensureWidgetVisible(m_cards.value(failed->key));
    if (waits && !run.problem.isEmpty())
        m_notice->showMessage(Banner::Tone::Danger, run.problem);
    else if (run.state == Run::State::Running)
        m_notice->showMessage(Banner::Tone::Info, tr("The agent is at work again, and may change this."));
    else if (run.showsUnfinished())
        m_notice->showMessage(
            Banner::Tone::Info,
            tr("The agent did not finish, so these changes cannot be published yet. A follow-up starts from them."));
    else if (const QString findings = secretFindings(run); waits && !findings.isEmpty())
        m_notice->showMessage(Banner::Tone::Danger, findings);
    else if (waits && changes && !changes->isKept && reply && reply->isKept)
        m_notice->showMessage(Banner::Tone::Warning,
                              tr("The changes are dropped. Check that the reply does not claim them."));
    else if (waits && changes && changes->isKept && !run.policy->ownsBranch && !run.checkout)
        m_notice->showMessage(Banner::Tone::Warning,
                              tr("This pull request is not the agent's. Publishing pushes to its author's branch."));
    else if (run.state == Run::State::Published && run.task.kind->subject == RunKind::Subject::Threads)
        m_notice->showMessage(Banner::Tone::Success, tr("The checklist shows each thread with what changed there."),
                              tr("Open the checklist"), [this] { emit checklistRequested(); });
    else if (const Proposal *pull = run.done<ProposedPull>(); pull && run.state == Run::State::Published)
        m_notice->showMessage(Banner::Tone::Success, tr("The pull request is open."), tr("Show it"),
                              [this, url = pull->url] { emit linkActivated(url); });
    else if (run.checkout && run.state == Run::State::Published)
        m_notice->showMessage(Banner::Tone::Success, tr("These changes were applied to your files."));
    else
        m_notice->hide();
}

} // namespace proofdeck
