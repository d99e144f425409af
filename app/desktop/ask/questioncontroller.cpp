#include "app/desktop/ask/questioncontroller.h"

#include "app/automation/run/followupturn.h"
#include "app/automation/run/runturn.h"
#include "app/desktop/ask/seeddialog.h"
#include "app/review/place.h"
#include "models/diff/placement.h"
#include "models/domain/posttext.h"
#include "models/rules/reply.h"
#include "views/widgets/question.h"

namespace proofdeck {

namespace {

/// Adds what the agent has said and is doing in the turn that is under way.
void addProgress(Questions::Entry &entry, const Transcript &transcript)
{
    for (const TranscriptEntry &part : transcript.entries()) {
        if (part.kind == TranscriptEntry::Kind::Prompt) {
            entry.exchanges.last().answer.clear();
            entry.status = QuestionController::tr("Starting…");
        } else if (part.kind == TranscriptEntry::Kind::Message) {
            entry.exchanges.last().answer =
                withParagraph(entry.exchanges.last().answer, withoutReplyMarkers(part.text).trimmed());
            entry.status = QuestionController::tr("Answering…");
        } else if (part.kind == TranscriptEntry::Kind::Thought) {
            entry.status = QuestionController::tr("Thinking…");
        } else if (part.kind == TranscriptEntry::Kind::Tool) {
            entry.status = part.text;
        } else if (part.kind == TranscriptEntry::Kind::Step && part.key != "cleanup"_L1) {
            entry.status = part.text + u'…';
        }
    }
}

Questions::Entry entryOf(const Question &question, const Placement &placement, const LiveRunPtr &live)
{
    if (!live)
        return {question, placement};
    const Run &run = live->run();
    Questions::Entry entry{question, placement, run.exchanges, run.agent, run.isBusy()};
    if (run.isBusy() && run.exchanges.last().answer.isEmpty())
        addProgress(entry, run.transcript);
    else if (run.state == Run::State::Cancelled)
        entry.status = QuestionController::tr("The agent was stopped before it had answered.");
    else
        entry.status = run.problem;
    return entry;
}

TextSlot questionSlot(qint64 id)
{
    return {TextSlot::Kind::Question, id};
}

} // namespace

QuestionController::QuestionController(ReviewPage &page, Workspace &workspace)
    : m_page(page)
    , m_document(page.document())
    , m_workspace(workspace)
    , m_cards(m_document.cards.questions())
    , m_placing(m_document.services.network)
{
    m_showDelay.setSingleShot(true);
    m_showDelay.setInterval(std::chrono::milliseconds(80));
    connect(&m_showDelay, &QTimer::timeout, this, &QuestionController::show);
    connectCards();
}

QuestionController::~QuestionController()
{
    for (const LiveRunPtr &live : std::as_const(m_runs)) {
        live->disconnect(this);
        live->cancel();
    }
}

bool QuestionController::isAnswering() const
{
    return std::ranges::any_of(m_runs, &LiveRun::isClaimed);
}

void QuestionController::reload(bool withRuns)
{
    auto stored = QuestionStore(m_document.services.database, m_document.storeKey()).load();
    if (!stored) {
        m_page.showError(stored.error());
        return;
    }
    // One that was begun and left empty.
    stored->removeIf(
        [this](const Question &question) { return question.runId == 0 && !m_document.editor.isOpen(question.slot()); });
    m_questions = *stored;
    for (const Question &question : std::as_const(m_questions)) {
        const LiveRunPtr known = m_runs.value(question.id);
        if (question.runId == 0 || (known && !withRuns && !known->run().isBusy()))
            continue;
        const auto live = m_workspace.runs().open(question.runId);
        if (const auto fresh = live ? (*live)->reload() : failure(live))
            watch(question.id, *live);
        else
            m_page.showError(fresh.error());
    }
    place(m_questions);
}

std::optional<qint64> QuestionController::questionOn(const LineAnchor &anchor, const Placement &placement,
                                                     const QString &draftComment)
{
    for (const Question &question : std::as_const(m_questions)) {
        if (const qint64 id = question.id;
            m_placements.value(id) == placement && question.draftComment == draftComment && question.threadId == 0) {
            m_document.editor.openText(questionSlot(id));
            show();
            return id;
        }
    }

    return addQuestion({.anchor = anchor, .draftComment = draftComment}, placement);
}

std::optional<qint64> QuestionController::questionOn(const Thread &thread)
{
    const auto known = std::ranges::find(m_questions, thread.id(), &Question::threadId);
    if (known == m_questions.end())
        return addQuestion({.anchor = thread.anchor, .threadId = thread.id()}, thread.placement);
    m_document.editor.openText(known->slot());
    return known->id;
}

std::optional<qint64> QuestionController::addQuestion(Question question, const Placement &placement)
{
    const auto id = QuestionStore(m_document.services.database, m_document.storeKey()).add(question);
    if (!id) {
        m_page.showError(id.error());
        return std::nullopt;
    }
    question.id = *id;
    m_questions.append(question);
    m_placements.insert(*id, placement);
    m_document.editor.openText(question.slot());
    show();
    // It may be on the lines of another version.
    place(m_questions);
    return *id;
}

void QuestionController::ask(qint64 id)
{
    const TextSlot slot = questionSlot(id);
    const LiveRunPtr live = m_runs.value(id);
    if (m_document.editor.sending(slot).isBusy)
        return;
    if (live && live->run().isBusy()) {
        m_page.showHint(tr("The agent is still answering. Your question is kept."));
        return;
    }
    m_document.editor.setSending(slot, {.isBusy = true});
    if (live) {
        followUp(id);
        return;
    }
    withSubject(id, [=, this, snapshot = m_document.snapshot](const QuestionSubject &subject) {
        if (const auto plan = planQuestion(m_document.services, snapshot, subject, m_document.editor.text(slot)))
            start(*plan);
        else
            refuse(id, plan.error());
    });
}

void QuestionController::askWith(qint64 id, const QString &words)
{
    const TextSlot slot = questionSlot(id);
    if (m_document.editor.sending(slot).isBusy)
        return;
    m_cards.setFolded(id, false);
    if (!m_document.editor.text(slot).contains(words))
        m_document.editor.appendParagraph(slot, words);
    ask(id);
}

void QuestionController::connectCards()
{
    connect(&m_document.actions, &DiscussionActions::askRequested, this, &QuestionController::ask);
    connect(&m_cards, &Questions::presetChosen, this, &QuestionController::askWith);
    connect(&m_cards, &Questions::seedRequested, this, &QuestionController::previewSeed);
    connect(&m_cards, &Questions::removeRequested, this, &QuestionController::remove);
    connect(&m_cards, &Questions::stopRequested, this, [this](qint64 id) {
        if (const LiveRunPtr live = m_runs.value(id); live && live->isClaimed())
            live->cancel();
        else
            m_page.showHint(tr("Another window or command asked this. Stop it there."));
    });
    connect(
        &m_document.editor, &DraftEditor::textClosed, this,
        [this](TextSlot slot) {
            if (slot.kind == TextSlot::Kind::Question && !m_runs.contains(slot.id))
                remove(slot.id);
        },
        Qt::QueuedConnection);
}

void QuestionController::place(const QList<Question> &questions)
{
    QList<qint64> ids;
    QList<LineAnchor> anchors;
    for (const Question &question : questions) {
        if (question.isAboutWholeChange()) {
            m_placements.insert(question.id, {.fit = Placement::Fit::InHunk});
            continue;
        }
        ids.append(question.id);
        anchors.append(question.anchor);
    }
    const auto find = [&](const LifetimePtr &) {
        return placeAnchors(m_document.source->files(), m_document.revision, m_document.wholeDiff(), anchors);
    };
    m_placing.start(find, [=, this](const Result<QList<Placement>> &placed) {
        // Without a connection it shows under its file's header, with its code, until the next load.
        for (qsizetype at = 0; at < ids.size(); ++at) {
            const auto known =
                placed ? placed->at(at) : placeWithoutFiles(m_document.wholeDiff(), m_document.revision, anchors[at]);
            m_placements.insert(ids[at], known.value_or(Placement{anchors[at].range}));
        }
        show();
    });
}

void QuestionController::show()
{
    m_showDelay.stop();
    QList<Questions::Entry> entries;
    for (const Question &question : std::as_const(m_questions)) {
        if (m_placements.contains(question.id))
            entries.append(entryOf(question, m_placements.value(question.id), m_runs.value(question.id)));
    }
    m_cards.setEntries(entries);
}

void QuestionController::watch(qint64 id, const LiveRunPtr &live)
{
    if (std::exchange(m_runs[id], live) == live)
        return;
    connect(live.get(), &LiveRun::changed, this, [this] {
        if (!m_showDelay.isActive())
            m_showDelay.start();
    });
}

void QuestionController::withSubject(qint64 id, const std::function<void(const QuestionSubject &)> &done)
{
    const auto question = std::ranges::find(m_questions, id, &Question::id);
    if (question == m_questions.end())
        return;
    whenDone(readQuestionSubject(*m_document.source->files(), m_document.snapshot, *question), this,
             [=, this](Result<QuestionSubject> subject) {
                 if (!subject) {
                     refuse(id, subject.error());
                     return;
                 }
                 subject->change = m_document.authorChanges.value(subject->question.threadId);
                 done(*subject);
             });
}

void QuestionController::previewSeed(qint64 id)
{
    withSubject(id, [=, this, snapshot = m_document.snapshot](const QuestionSubject &subject) {
        auto *dialog = new SeedDialog(m_document, snapshot, subject, &m_page);
        connect(dialog, &SeedDialog::runRequested, this, [this, id](const RunPlan &plan) {
            m_document.editor.setSending(questionSlot(id), {.isBusy = true});
            start(plan);
        });
        dialog->open();
    });
}

void QuestionController::start(const RunPlan &plan)
{
    const qint64 id = plan.task.questionId;
    whenDone(checkPlan(m_document.services, plan), this, [=, this](const Result<CheckedPlan> &checked) {
        const auto question = std::ranges::find(m_questions, id, &Question::id);
        if (question == m_questions.end())
            return;
        const auto live = checked ? createQuestionRun(m_document.services, checked->plan) : failure(checked);
        if (!live) {
            refuse(id, live.error(), [this, accepted = RunPlan(plan)]() mutable {
                accepted.isBranchAccepted = true;
                start(accepted);
            });
            return;
        }
        question->runId = (*live)->run().id;
        m_workspace.runs().adopt(*live);
        watch(id, *live);
        awaitTurn(id, plan.question, runTurn(*live, *checked));
    });
}

void QuestionController::followUp(qint64 id, const QString &acceptedHead)
{
    const LiveRunPtr live = m_runs.value(id);
    const QString words = m_document.editor.text(questionSlot(id));
    whenDone(checkFollowUp(live, true, [acceptedHead](const QString &head) { return head == acceptedHead; }), this,
             [=, this, head = m_document.revision.head](const Result<CheckedPlan> &checked) {
                 if (checked)
                     awaitTurn(id, words, runFollowUp(live, *checked, words));
                 else if (checked.error().kind == Error::Kind::NeedsConsent && head == acceptedHead)
                     refuse(id, {Error::Kind::HeadMoved, tr("There was a push. Refresh, and ask again.")});
                 else
                     refuse(id, checked.error(), [=, this] { followUp(id, head); });
             });
}

void QuestionController::awaitTurn(qint64 id, const QString &words, Task<> turn)
{
    const TextSlot slot = questionSlot(id);
    const LiveRunPtr live = m_runs.value(id);
    m_document.editor.setSending(slot, {});
    // From here on the run holds it.
    if (live->isClaimed() && m_document.editor.text(slot).trimmed() == words.trimmed())
        m_document.editor.closeText(slot);
    show();
    whenDone(std::move(turn), this, [this, live](const Result<> &done) {
        if (!done && done.error().kind != Error::Kind::Cancelled && live->run().problem != done.error().text())
            m_page.showError(done.error());
        show();
    });
}

void QuestionController::refuse(qint64 id, const Error &error, const std::function<void()> &withConsent)
{
    const TextSlot slot = questionSlot(id);
    if (error.kind == Error::Kind::NeedsConsent && withConsent) {
        m_document.editor.setSending(slot, {});
        askFirst(&m_page, tr("Run the agent on this branch?"),
                 error.message + u' ' + tr("Go on only if you have read the changes."), tr("&Run"), [=, this] {
                     m_document.editor.setSending(slot, {.isBusy = true});
                     withConsent();
                 });
        return;
    }
    const bool lacksAgent = error.kind == Error::Kind::NoAgent;
    m_document.editor.setSending(
        slot, {.error = lacksAgent ? error.message + u' ' + tr("Choose one in File › Preferences.") : error.text()});
}

void QuestionController::remove(qint64 id)
{
    const auto question = std::ranges::find(m_questions, id, &Question::id);
    if (question == m_questions.end())
        return;
    whenDone(removeQuestion(m_document.services, m_document.id, *question), this, [this, id](const Result<> &removed) {
        if (!removed) {
            m_page.showHint(removed.error().text());
            return;
        }
        m_questions.removeIf([id](const Question &other) { return other.id == id; });
        m_runs.remove(id);
        show();
        m_page.drafts().reload();
    });
}

} // namespace proofdeck
