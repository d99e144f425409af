#include "app/desktop/checklist/checklistpart.h"

#include "app/review/load/threadchanges.h"
#include "app/review/send/comments.h"
#include "app/store/progressstore.h"
#include "models/domain/agentmark.h"
#include "models/domain/posttext.h"
#include "views/widgets/keyactions.h"

#include <QBoxLayout>
#include <QMenu>

namespace proofdeck {

ChecklistPart::ChecklistPart(ReviewPage &page, QuestionController &questions)
    : m_page(page)
    , m_document(page.document())
    , m_opinions(m_document, questions)
    , m_view(new ChecklistView(m_model, m_document.cards))
{
    layOutPane();
    addCommands();
    page.addSection(ReviewPage::Checklist, m_pane, tr("Checklist"));
    connect(&page, &ReviewPage::sectionShown, this, [this] {
        m_menu->setEnabled(isShown());
        loadChanges();
    });
    connect(m_everyone, &QCheckBox::clicked, this, [this] { showItems(true); });
    connect(m_view, &ChecklistView::doneToggled, this, &ChecklistPart::toggleDone);
    connect(m_view, &ChecklistView::raiseRequested, this, &ChecklistPart::raiseAgain);
    connect(m_view, &ChecklistView::opinionRequested, this, &ChecklistPart::askOpinion);
    connect(&m_opinions, &OpinionQueue::refused, &page, &ReviewPage::showHint);
}

QString ChecklistPart::closingRisk()
{
    return m_resolving.isEmpty()
        ? QString()
        : tr("A thread is still being resolved. Close again to leave without seeing how it ends.");
}

void ChecklistPart::storeChanged()
{
    if (!m_document.snapshot)
        return;
    loadMarks();
    showItems(false);
}

void ChecklistPart::showLoaded(const OpenReview &opened, const SnapshotPtr &previous)
{
    const ReviewSnapshot &snapshot = *opened.snapshot;
    const bool hasOwn = std::ranges::any_of(snapshot.threads, [&](const Thread &thread) {
        return snapshot.viewer.is(thread.comments.first().author.login);
    });
    if (!isShown())
        m_everyone->setChecked(!hasOwn);
    m_everyone->setVisible(!snapshot.local);
    if (snapshot.threads.isEmpty() && isShown())
        m_page.showSection(ReviewPage::Files);
    m_page.setSectionVisible(ReviewPage::Checklist, !snapshot.threads.isEmpty());
    // What was found for another head says nothing of this one. A checkout's is replaced in a moment.
    if (previous && previous->topic.revision() != snapshot.topic.revision() && (!snapshot.local || !isShown()))
        m_document.authorChanges.clear();
    loadMarks();
    showItems(false);
    loadChanges();
}

void ChecklistPart::layOutPane()
{
    auto *bar = new QFrame;
    setLook(bar, "header");
    m_everyone->setFocusPolicy(Qt::TabFocus);
    m_everyone->setToolTip(tr("Not only those that you began (e)"));
    QHBoxLayout *controls = row(bar, {16, 7, 16, 7}, 12);
    controls->addWidget(m_progress, 1);
    controls->addWidget(m_everyone);
    m_state->setFocusPolicy(Qt::StrongFocus);
    m_stack->addWidget(m_state);
    m_stack->addWidget(m_view);
    QVBoxLayout *layout = column(m_pane);
    layout->addWidget(bar);
    layout->addWidget(m_stack, 1);
    m_pane->setFocusProxy(m_state);
}

void ChecklistPart::addCommands()
{
    const auto onThread = [this](const QString &text, const QList<QKeySequence> &keys,
                                 const std::function<void(qint64)> &run) {
        QAction *action = addKeyAction(m_pane, text, keys, [this, run] {
            if (const auto thread = m_view->currentThread())
                run(*thread);
            else
                m_page.showHint(m_loading ? tr("This is still loading.") : tr("There is no thread here."));
        });
        action->setAutoRepeat(false);
        return action;
    };
    const auto askAll = [this](qint64) {
        QList<qint64> open;
        for (const ChecklistItem &item : m_model.items()) {
            if (!item.isDone && !m_opinions.hasOpinion(item.threadId))
                open.append(item.threadId);
        }
        if (open.isEmpty())
            m_page.showHint(tr("The agent has given its opinion on each open thread."));
        m_opinions.ask(open);
    };
    const QList<QAction *> actions{
        addKeyAction(m_pane, tr("Next Thread"), {Qt::Key_J}, [this] { step(1); }),
        addKeyAction(m_pane, tr("Previous Thread"), {Qt::Key_K}, [this] { step(-1); }),
        onThread(tr("Mark as Done, or Not"), {Qt::Key_V}, [this](qint64 thread) { toggleDone(thread); }),
        onThread(tr("Reply"), {Qt::Key_R}, [this](qint64 thread) { m_view->goTo(thread)->compose(); }),
        onThread(tr("Raise Again"), {Qt::Key_C}, [this](qint64 thread) { raiseAgain(thread); }),
        onThread(tr("Ask the Agent's Opinion"), {Qt::ALT | Qt::Key_O}, [this](qint64 thread) { askOpinion(thread); }),
        onThread(tr("Ask Its Opinion on All"), {Qt::ALT | Qt::SHIFT | Qt::Key_O}, askAll),
        addKeyAction(m_pane, tr("Everyone's Threads"), {Qt::Key_E}, [this] { m_everyone->click(); }),
    };
    m_menu = submenuAction(&m_page, tr("On the Checklist"), actions);
    m_menu->setEnabled(false);
}

QList<Thread> ChecklistPart::listedThreads() const
{
    const ReviewSnapshot &snapshot = *m_document.snapshot;
    QList<Thread> threads = snapshot.threads;
    if (!m_everyone->isChecked() && !snapshot.local)
        threads.removeIf(
            [&](const Thread &thread) { return !snapshot.viewer.is(thread.comments.first().author.login); });
    for (Thread &thread : threads) {
        if (m_resolving.contains(thread.id()))
            thread.resolver = m_resolving.value(thread.id()) ? snapshot.viewer.login : QString();
    }
    return threads;
}

void ChecklistPart::loadMarks()
{
    if (const auto marks = ProgressStore(m_document.services.database, m_document.storeKey()).doneThreads())
        m_marks = *marks;
    else
        m_page.showError(marks.error());
    QSet<qint64> marked;
    for (const Thread &thread : m_document.snapshot->threads) {
        if (!thread.isResolved() && isDone(thread, m_marks, m_document.snapshot->viewer))
            marked.insert(thread.id());
    }
    m_document.discussion.setMarkedDone(marked);
}

void ChecklistPart::loadChanges()
{
    if (!isShown() || !m_document.snapshot || std::exchange(m_compared, m_document.snapshot) == m_document.snapshot)
        return;
    m_loading = std::make_unique<QObject>();
    whenDone(loadAuthorChanges(m_document.services, m_document.source->files(), m_compared), m_loading.get(),
             [this, snapshot = m_compared](const QHash<qint64, AuthorChange> &changes) {
                 m_loading.release()->deleteLater();
                 if (snapshot != m_document.snapshot)
                     return;
                 const bool isFirst = std::exchange(m_document.authorChanges, changes).isEmpty();
                 showItems(isFirst);
             });
}

void ChecklistPart::showItems(bool sorts)
{
    const User &viewer = m_document.snapshot->viewer;
    const QList<Thread> threads = listedThreads();
    const qsizetype done =
        std::ranges::count_if(threads, [&](const Thread &thread) { return isDone(thread, m_marks, viewer); });
    m_page.setSectionCount(ReviewPage::Checklist, threads.size() - done);
    m_progress->setText(
        threads.isEmpty() ? QString()
            : done == threads.size()
            ? tr("All threads are done.")
            : tr("%1 of %2 done. Press v for done, r to reply, or c to raise it again.").arg(done).arg(threads.size()));

    const QList<ChecklistItem> items = checklistOf(threads, m_document.authorChanges, m_marks, viewer);
    if (sorts)
        m_model.reset(items);
    else
        m_model.update(items);
    if (threads.isEmpty())
        m_state->showNote(u"comment"_s, tr("You have begun no thread here"), tr("Press e for everyone's."));
    else
        m_state->showNote(u"clock"_s, tr("Finding what the author changed…"));

    QWidget *shown = items.isEmpty() ? static_cast<QWidget *>(m_state) : m_view;
    const bool hadFocus = m_stack->currentWidget()->hasFocus();
    m_stack->setCurrentWidget(shown);
    m_pane->setFocusProxy(shown);
    if (hadFocus)
        shown->setFocus();
    if (sorts && !items.isEmpty() && isShown())
        m_view->goTo(items.first().threadId);
}

void ChecklistPart::step(int direction)
{
    const auto current = m_view->currentThread();
    if (current)
        m_view->goTo(
            m_model.items().at(std::clamp(m_model.rowOf(*current) + direction, 0, m_model.rowCount() - 1)).threadId);
}

void ChecklistPart::toggleDone(qint64 threadId)
{
    const ReviewSnapshot &snapshot = *m_document.snapshot;
    const Thread thread = *findThread(snapshot.threads, threadId);
    const int row = m_model.rowOf(threadId);
    const bool isDone = !m_model.items().at(row).isDone;
    const bool canResolve =
        snapshot.capabilities.resolvesThreads && !thread.isNote() && !snapshot.viewer.login.isEmpty();
    if (m_resolving.contains(threadId))
        m_page.showHint(tr("The server has not answered yet."));
    else if (canResolve && (isDone || thread.isResolved()))
        resolve(thread, isDone);
    else if (thread.isResolved())
        m_page.showHint(
            tr("%1 has resolved it, and this server lets that be undone only in the browser.").arg(thread.resolver));
    else
        setMark(thread, isDone);
    showItems(false);
    emit m_model.dataChanged(m_model.index(row), m_model.index(row));

    qint64 next = threadId;
    for (int step = m_model.rowCount() - 1; isDone && step > 0; --step) {
        if (const ChecklistItem &item = m_model.items().at((row + step) % m_model.rowCount()); !item.isDone)
            next = item.threadId;
    }
    m_view->goTo(next);
}

void ChecklistPart::setMark(const Thread &thread, bool isDone)
{
    const ProgressStore store(m_document.services.database, m_document.storeKey());
    if (const auto set =
            store.setDone(thread.id(), isDone ? answersOf(thread, m_document.snapshot->viewer) : QString());
        !set)
        m_page.showError(set.error());
    loadMarks();
}

void ChecklistPart::resolve(const Thread &thread, bool isDone)
{
    m_resolving.insert(thread.id(), isDone);
    const auto settle = [this, id = thread.id()] {
        m_resolving.remove(id);
        showItems(false);
    };
    whenDone(resolveThread(m_document.services, m_document.snapshot, thread.id(), isDone), this,
             [=, this](const Result<Receipt> &receipt) {
                 if (receipt) {
                     setMark(thread, false);
                     // A load that follows a push would replace the code that is being judged.
                     m_page.loader().refreshQuietlyThen(this, [settle](const Result<OpenReview> &) { settle(); });
                     return;
                 }
                 // Not everybody who may review may resolve.
                 if (isDone && receipt.error().kind == Error::Kind::Forbidden) {
                     setMark(thread, true);
                     m_page.showHint(tr("You may not resolve it, so it is marked as done only for you."));
                 } else {
                     m_page.showError(receipt.error());
                 }
                 settle();
             });
}

void ChecklistPart::askOpinion(qint64 threadId)
{
    // The answer comes at the card's end, which needs the room.
    m_view->goTo(threadId);
    m_view->scrollToRow(m_model.rowOf(threadId));
    m_opinions.ask({threadId});
}

void ChecklistPart::raiseAgain(qint64 threadId)
{
    const auto anchor = m_document.authorChanges.value(threadId).now;
    if (!anchor) {
        m_page.showHint(m_document.snapshot->local ? tr("Its lines are gone. Select others in the files, and press c.")
                                                   : tr("Its lines are gone. Press r to reply instead."));
        return;
    }
    const auto id = m_page.drafts().commentOn(*anchor);
    if (!id)
        return;
    const DraftComment draft = *m_document.editor.draft().comment(*id);
    m_document.editor.openText(draft.slot(), draft.body);
    const QString original = findThread(m_document.snapshot->threads, threadId)->comments.first().body;
    if (isBlank(m_document.editor.text(draft.slot())))
        m_document.editor.appendParagraph(draft.slot(), quotation(withoutRangePreamble(withoutAgentMark(original))));
    emit m_document.actions.revealRequested({EntryId::Kind::Draft, *id});
    m_page.reveal({EntryId::Kind::Draft, *id}, true);
}

} // namespace proofdeck
