#include "views/review/mergedialog.h"

#include "models/domain/stack.h"
#include "views/widgets/keyactions.h"

#include <QBoxLayout>
#include <QPushButton>

namespace proofdeck {

namespace {

QString mergeMethodTitle(MergeMethod method)
{
    const std::array titles{MergeDialog::tr("Make a merge commit"), MergeDialog::tr("Squash into one commit"),
                            MergeDialog::tr("Rebase the commits"), MergeDialog::tr("Rebase, and make a merge commit"),
                            MergeDialog::tr("Fast-forward")};
    return titles.at(static_cast<size_t>(method));
}

constexpr TextSlot mergeMessageSlot{TextSlot::Kind::MergeMessage, 0};

QString describeStack(const Topic &topic, const QList<Topic> &stack)
{
    QStringList sentences;
    for (const Topic &other : stack) {
        const QString number = QString::number(other.ref.number);
        if (isStackedOn(topic, other))
            sentences.append(MergeDialog::tr("This goes into the branch of #%1, which is not merged yet.").arg(number));
        else if (isStackedOn(other, topic))
            sentences.append(MergeDialog::tr("#%1 is stacked on this, and will be based on %2 instead.")
                                 .arg(number, topic.pull->baseBranch));
    }
    return sentences.mid(0, 5).join(u' ');
}

} // namespace

MergeDialog::MergeDialog(DraftEditor &editor, Topic topic, QList<Commit> commits, QWidget *parent)
    : QDialog(parent)
    , m_editor(editor)
    , m_topic(std::move(topic))
    , m_commits(std::move(commits))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Merge"));
    const Topic::Pull &pull = *m_topic.pull;
    QLabel *heading = new ElidedLabel;
    heading->setText(tr("Merge “%1”").arg(m_topic.title.simplified()));
    heading->setFont(textFont(1.2, QFont::DemiBold));
    m_method->setAccessibleName(tr("Method"));
    m_method->setToolTip(tr("Alt+M chooses the next method"));
    m_message->setAccessibleName(tr("Commit message"));
    m_message->setFont(codeFont());
    m_message->setTabChangesFocus(true);
    m_noMessage->setAlignment(Qt::AlignTop);
    m_noMessage->hide();
    m_stackNote->hide();
    m_deletesBranch->setText(withoutMnemonic(
        tr("Delete %1 afterwards (Alt+D)").arg(fontMetrics().elidedText(pull.headBranch, Qt::ElideMiddle, 360))));
    m_deletesBranch->setEnabled(false);

    QVBoxLayout *layout = column(this, {20, 18, 20, 16}, 10);
    layout->addWidget(heading);
    layout->addWidget(wrappingLabel(tr("%1 at %2 goes into %3. If somebody pushes first, nothing is merged.")
                                        .arg(pull.headBranch, shortCommit(pull.revision.head), pull.baseBranch),
                                    "muted"));
    layout->addWidget(m_obstacles);
    layout->addWidget(m_error);
    layout->addWidget(m_method, 0, Qt::AlignLeft);
    layout->addWidget(m_message, 1);
    layout->addWidget(m_noMessage, 1);
    layout->addWidget(m_deletesBranch);
    layout->addWidget(m_stackNote);
    layout->addLayout(makeButtons());
    resize(QSize(680, 480).boundedTo(parent->window()->size()));

    addKeyAction(this, {}, {Qt::ALT | Qt::Key_D}, [this] { m_deletesBranch->click(); });
    addKeyAction(this, {}, {Qt::ALT | Qt::Key_M}, [this] {
        m_method->setCurrentIndex((m_method->currentIndex() + 1) % std::max(1, m_method->count()));
    });
    connect(m_method, &QComboBox::currentIndexChanged, this, &MergeDialog::showMessage);
    connect(m_message, &QPlainTextEdit::textChanged, this, [this] {
        m_editor.openText(mergeMessageSlot);
        m_editor.setText(mergeMessageSlot, typedText(*m_message));
    });
    showButtons();
    m_message->setFocus();
}

void MergeDialog::showLanding(const Landing &landing, const QList<MergeObstacle> &obstacles, bool checksHavePassed)
{
    if (m_method->count() == 0 && landing.rules) {
        m_method->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        for (const MergeMethod method : landing.rules->methods)
            m_method->addItem(mergeMethodTitle(method), static_cast<int>(method));
        m_deletesBranch->setEnabled(m_topic.pull->headRepo && !m_topic.pull->headRef.isEmpty());
        m_deletesBranch->setChecked(landing.rules->deletesBranch && m_deletesBranch->isEnabled());
    }
    QStringList sentences;
    m_canMergeNow = true;
    m_canWait =
        !checksHavePassed && std::ranges::count(obstacles, MergeObstacle::Kind::Checks, &MergeObstacle::kind) > 0;
    for (const MergeObstacle &obstacle : obstacles) {
        sentences.append(obstacle.explanation);
        m_canMergeNow = m_canMergeNow && !obstacle.prevents;
        m_canWait = m_canWait && obstacle.canBeAwaited();
    }
    if (sentences.isEmpty())
        m_obstacles->hide();
    else
        m_obstacles->showMessage(m_canMergeNow ? Banner::Tone::Warning : Banner::Tone::Danger, sentences.join(u' '));
    m_stackNote->setText(describeStack(m_topic, landing.stack));
    m_stackNote->setVisible(!m_stackNote->text().isEmpty());
    setBusy(m_isBusy);
}

void MergeDialog::showError(const QString &message)
{
    m_error->showMessage(Banner::Tone::Danger, message);
    setBusy(false);
}

void MergeDialog::refuse(const QString &reason)
{
    m_isRefused = true;
    showError(reason);
}

void MergeDialog::setBusy(bool isBusy)
{
    m_isBusy = isBusy;
    if (isBusy)
        m_error->hide();
    m_status->setText(isBusy ? tr("Merging…") : m_canWait ? tr("Waiting needs Proofdeck to stay open.") : QString());
    showButtons();
}

MergeRequest MergeDialog::request() const
{
    const auto method = static_cast<MergeMethod>(m_method->currentData().toInt());
    return {method, m_topic.revision().head, m_topic.pull->baseBranch,
            takesMessage(method) ? typedText(*m_message).trimmed() : QString(), m_deletesBranch->isChecked()};
}

void MergeDialog::forgetMessage(DraftEditor &editor)
{
    if (editor.isOpen(mergeMessageSlot))
        editor.closeText(mergeMessageSlot);
}

QLayout *MergeDialog::makeButtons()
{
    QPushButton *cancel = pushButton(tr("Cancel"));
    m_now->setToolTip(
        addKeyAction(this, tr("Merge now"), {Qt::CTRL | Qt::Key_Return, Qt::CTRL | Qt::Key_Enter}, [this] {
            m_now->click();
        })->toolTip());
    m_later->setToolTip(addKeyAction(this, tr("Merge when checks pass"), {Qt::ALT | Qt::Key_W}, [this] {
                            m_later->click();
                        })->toolTip());
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(m_now, &QPushButton::clicked, this, [this] { emit mergeRequested(false); });
    connect(m_later, &QPushButton::clicked, this, [this] { emit mergeRequested(true); });
    QHBoxLayout *buttons = row(nullptr, {0, 4, 0, 0}, 8);
    buttons->addWidget(m_status, 1);
    buttons->addWidget(cancel);
    buttons->addWidget(m_later);
    buttons->addWidget(m_now);
    return buttons;
}

void MergeDialog::showMessage()
{
    const MergeMethod method = request().method;
    const QSignalBlocker blocker(m_message);
    m_message->setPlainText(!isBlank(m_editor.text(mergeMessageSlot)) ? m_editor.text(mergeMessageSlot)
                                                                      : mergeMessage(method, m_topic, m_commits));
    m_message->setVisible(takesMessage(method));
    m_noMessage->setVisible(!takesMessage(method));
    showButtons();
}

void MergeDialog::showButtons()
{
    m_message->setReadOnly(m_isBusy || m_method->count() == 0);
    m_now->setEnabled(m_canMergeNow && !m_isBusy && !m_isRefused);
    m_later->setEnabled(m_canWait && !m_isBusy && !m_isRefused);
    m_later->setVisible(m_canWait);
}

} // namespace proofdeck
