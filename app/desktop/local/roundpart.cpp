#include "app/desktop/local/roundpart.h"

#include "app/review/load/seenversions.h"
#include "app/review/local/rounds.h"
#include "models/diff/placement.h"
#include "models/rules/roundtext.h"
#include "views/widgets/keyactions.h"

#include <QClipboard>
#include <QGuiApplication>

namespace proofdeck {

RoundPart::RoundPart(ReviewPage &page, ScopeController &scope)
    : m_page(page)
    , m_document(page.document())
    , m_scope(scope)
    , m_reviewButton(pushButton({}, "primary"))
{
    QAction *submit = addWindowKeyAction(&page, tr("Submit Review…"),
                                         {Qt::CTRL | Qt::SHIFT | Qt::Key_Return, Qt::CTRL | Qt::SHIFT | Qt::Key_Enter},
                                         [this] { openDialog(); });
    QAction *copy = addWindowKeyAction(&page, tr("Copy Review as Markdown"), {Qt::CTRL | Qt::SHIFT | Qt::Key_M},
                                       [this] { copyRound(); });
    m_commands = {submit, copy};
    m_reviewButton->setToolTip(submit->toolTip());
    page.header().addTitleWidgets({actionButton(page.refreshAction()), m_reviewButton});
    m_bar->setProperty("flush", true);
    page.files().addBar(m_bar);
    addHandOff(copy, tr("Copy as Markdown"));
    showDraftCount();

    connect(&scope, &ScopeController::shownChanged, this, &RoundPart::showBar);
    connect(m_bar, &Banner::dismissed, this, [this] { m_isBarDismissed = true; });
    connect(m_reviewButton, &QPushButton::clicked, submit, &QAction::trigger);
    connect(&m_document.cards, &CardContext::changed, this, &RoundPart::showDraftCount);
    connect(&m_document.editor, &DraftEditor::textChanged, this, &RoundPart::showDraftCount);
    connect(&m_document.actions, &DiscussionActions::submitRequested, this, &RoundPart::submit);
    connect(&m_document.actions, &DiscussionActions::commentAgainRequested, this, &RoundPart::commentAgain);
    connect(&page.files().view(), &DiffView::linkRequested, this, &RoundPart::copyPlace);
}

RoundPart::~RoundPart()
{
    for (QObject *waiter : takeWaiters())
        waiter->deleteLater();
}

QList<QObject *> RoundPart::takeWaiters()
{
    QList<QObject *> taken;
    for (const QPointer<QObject> &waiter : std::exchange(m_waiters, {})) {
        if (waiter)
            taken.emplace_back(waiter)->disconnect(this);
    }
    return taken;
}

void RoundPart::withCurrentRound(const std::function<void()> &then)
{
    const ReviewDraft &draft = m_document.editor.draft();
    const bool hasDraft = !draft.writtenComments().isEmpty() || !isBlank(draft.texts.value(summarySlot));
    if (m_document.snapshot && !rounds().isEmpty() && !hasDraft)
        then();
    else
        openDialog(then);
}

void RoundPart::addWaiter(QObject *connection)
{
    m_waiters.append(connection);
    connect(connection, &QObject::destroyed, this, [this] {
        m_waiters.removeAll(nullptr);
        showBar();
    });
    showBar();
}

void RoundPart::addHandOff(QAction *action, const QString &buttonText)
{
    QPushButton *button = pushButton(buttonText);
    button->setToolTip(action->toolTip());
    connect(button, &QPushButton::clicked, action, &QAction::trigger);
    m_bar->addControl(m_handOffButtons.emplace_back(button));
}

void RoundPart::openDialog(const std::function<void()> &then)
{
    if (!m_document.snapshot) {
        m_page.showHint(tr("This is still loading."));
        return;
    }
    if (m_dialog)
        return;
    m_afterRound = then;
    m_openedOn = m_document.revision;
    m_dialog = new SubmitDialog(m_document.cards,
                                pathsOf(inOrder(m_document.wholeDiff().files(), m_document.rows.order())), &m_page);
    connect(m_dialog, &SubmitDialog::planChanged, this, &RoundPart::showReadiness);
    connect(m_dialog, &QDialog::finished, this, [this] { m_dialog = nullptr; });
    if (const QList<Error> &warnings = m_document.snapshot->warnings; !warnings.isEmpty())
        m_dialog->banner().showMessage(Banner::Tone::Warning, warnings.first().text());
    showReadiness();
    m_dialog->open();
}

void RoundPart::storeChanged()
{
    const auto stored = loadRounds(m_document.services, m_document.id);
    if (m_document.snapshot && stored && stored->size() != rounds().size())
        m_page.loader().refreshQuietly();
}

void RoundPart::showLoaded(const OpenReview &opened, const SnapshotPtr &previous)
{
    const ReviewSnapshot &snapshot = *opened.snapshot;
    m_page.header().showLocal(snapshot);
    if (previous && previous->local->rounds.size() != rounds().size())
        m_isBarDismissed = false;
    showBar();
    if (opened.rescued > 0)
        m_page.banner().showMessage(Banner::Tone::Warning,
                                    tr("A comment that you were writing was submitted or discarded elsewhere. What you "
                                       "typed since is in the summary of your next review."));
    if (m_dialog && m_document.revision != m_openedOn) {
        m_dialog->banner().showMessage(
            Banner::Tone::Warning,
            tr("The files have changed since you opened this. Your comments have followed their lines."),
            tr("Look at it"), [this] { m_dialog->reject(); });
        showReadiness();
    }
}

void RoundPart::showBar()
{
    const bool isAwaited = !m_waiters.isEmpty();
    const bool hasRound = m_document.snapshot && !rounds().isEmpty();
    const bool hasChanged = hasRound && rounds().last().revision != m_document.revision;
    for (QWidget *button : std::as_const(m_handOffButtons))
        button->setVisible(hasRound && !isAwaited && !hasChanged);
    // A comparison has a bar of its own.
    if (!isAwaited && (!hasRound || m_isBarDismissed || m_document.comparison)) {
        releaseFocus(m_bar);
        m_bar->hide();
        return;
    }

    QStringList sentences;
    if (isAwaited)
        sentences << tr("A program waits for your review, and gets it when you submit.");
    if (hasChanged && !m_document.comparison)
        sentences << tr("The files have changed since round %1.").arg(rounds().size());
    else if (!isAwaited)
        sentences
            << tr("Round %1 is submitted: you %2.").arg(rounds().size()).arg(verdictPhrase(rounds().last().verdict));
    m_bar->showMessage(!isAwaited && !hasChanged ? Banner::Tone::Success : Banner::Tone::Info, sentences.join(u' '),
                       hasChanged && !m_document.comparison ? tr("Show what changed (d)") : QString(), [this] {
                           m_scope.showSinceReview();
                           m_page.setFocus();
                       });
}

void RoundPart::showDraftCount()
{
    const qsizetype drafted = m_document.editor.draft().writtenComments().size();
    m_reviewButton->setText(drafted > 0 ? tr("Review (%1)").arg(drafted) : tr("Review"));
}

void RoundPart::showReadiness()
{
    if (!m_dialog)
        return;
    m_dialog->setOpenPoints(m_document.openPoints());
    const ReviewPlan plan = m_dialog->plan();
    const auto round = previewRound(*m_document.snapshot, plan);
    if (!round)
        m_dialog->setStatus(round.error().message, false);
    else if (plan.verdict == Verdict::Approve
             && (m_document.revision != m_openedOn || !requireSeen(m_document.services, *m_document.snapshot)))
        m_dialog->setStatus(tr("Look at the changed files before you approve."), false);
    else
        m_dialog->setStatus(m_waiters.isEmpty()
                                ? tr("This ends round %1. Nothing leaves this machine.").arg(round->number)
                                : tr("This ends round %1, and gives it to the program that waits.").arg(round->number),
                            !m_document.editor.sending(summarySlot).isBusy);
}

/// The last change to the files may not have been noticed yet, so it looks once more.
void RoundPart::submit()
{
    if (!m_dialog || !m_dialog->canSubmit())
        return;
    m_document.editor.setSending(summarySlot, {.isBusy = true});
    m_page.loader().load(this, [this](const Result<OpenReview> &opened) {
        m_document.editor.setSending(summarySlot, {});
        if (!opened) {
            finish(failure(opened));
        } else if (m_dialog && m_dialog->canSubmit()) {
            m_document.editor.setSending(summarySlot, {.isBusy = true});
            whenDone(endRound(m_document.services, opened->snapshot, m_dialog->plan()), this,
                     std::bind_front(&RoundPart::finish, this));
        }
    });
}

void RoundPart::finish(const Result<Round> &round)
{
    m_document.editor.setSending(summarySlot, {});
    if (!round) {
        if (m_dialog)
            m_dialog->banner().showMessage(Banner::Tone::Danger, round.error().text());
        else
            m_page.showError(round.error());
        return;
    }
    if (m_dialog)
        m_dialog->accept();
    m_scope.showAll();
    m_page.loader().load(this, [then = std::exchange(m_afterRound, {})](const Result<OpenReview> &opened) {
        if (opened && then)
            then();
    });
}

void RoundPart::copyRound()
{
    withCurrentRound([this] {
        QGuiApplication::clipboard()->setText(roundMarkdown(rounds().last(), reviewTitle(m_document.id)));
        m_page.toast().showBriefly(Banner::Tone::Success, tr("Copied round %1 as Markdown.").arg(rounds().size()));
    });
}

void RoundPart::commentAgain(qint64 threadId)
{
    const Thread *thread = findThread(m_document.snapshot->threads, threadId);
    if (!thread)
        return;
    const Placement &placement = thread->placement;
    LineAnchor anchor{commitOf(m_document.revision, placement.range.side), placement.range, thread->anchor.code()};
    if (placement.isOutdated()) {
        if (!placement.replacement || placement.replacement->range.count() <= 0) {
            m_page.showHint(tr("Its lines are gone. Select others, and press c."));
            return;
        }
        anchor.range = placement.replacement->range;
        anchor.excerpt = placement.replacement->excerpt;
    }
    const auto id = m_page.drafts().commentOn(anchor);
    if (!id)
        return;
    const EntryId entry{EntryId::Kind::Draft, *id};
    if (m_document.rows.fileOfCard(entry) < 0)
        m_scope.showAll();
    m_page.reveal(entry, true);
}

/// There is no page to link to, but editors and agents know this form.
void RoundPart::copyPlace(const SelectedLines &lines, bool opensBrowser)
{
    if (opensBrowser) {
        m_page.showHint(tr("These lines are on no server, so there is no page to open."));
        return;
    }
    QString place = lines.file->path;
    if (lines.last > 0)
        place += lines.first == lines.last ? u":%1"_s.arg(lines.last) : u":%1-%2"_s.arg(lines.first).arg(lines.last);
    QGuiApplication::clipboard()->setText(place);
    m_page.toast().showBriefly(Banner::Tone::Success, tr("Copied %1").arg(place));
}

} // namespace proofdeck
