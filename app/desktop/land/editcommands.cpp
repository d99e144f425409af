#include "app/desktop/land/editcommands.h"

#include "app/review/land/applysuggestions.h"
#include "app/review/land/editpull.h"
#include "views/discussion/composer.h"
#include "views/review/suggestionsdialog.h"
#include "views/widgets/keyactions.h"
#include "views/widgets/question.h"
#include "views/widgets/quickpick.h"

namespace proofdeck {

namespace {

struct People
{
    QStringList chosen;
    QStringList others;
};

Task<People> loadPeople(Topic topic, bool isReviewer, ForgePtr forge)
{
    auto othersTask = forge->repositories().collaborators(topic.ref.repo);
    Result<QStringList> chosen = topic.pull->assignees;
    if (isReviewer)
        chosen = co_await forge->pulls().requestedReviewers(topic.ref);
    auto others = co_await othersTask;
    if (!chosen || !others)
        co_return failure(chosen ? others : chosen);
    others->removeIf([&](const QString &login) {
        return chosen->contains(login, Qt::CaseInsensitive) || (isReviewer && topic.author.is(login));
    });
    co_return People{*chosen, *others};
}

} // namespace

EditCommands::EditCommands(ReviewPage &page)
    : m_page(page)
    , m_document(page.document())
    , m_reader(m_document.services, m_document.topicRef().repo.server)
{
    m_draft = addCommand(tr("Mark as Draft"), {},
                         [this](const Topic &topic) { edit(topic, {.isDraft = !topic.pull->isDraft}); });
    m_close = addCommand(tr("Close Without Merging…"), {}, [this](const Topic &topic) {
        if (topic.state != Topic::State::Open)
            edit(topic, {.isOpen = true});
        else
            askFirst(&m_page, tr("Close it without merging?"), tr("You can open it again."), tr("&Close it"),
                     [this, topic] { edit(topic, {.isOpen = false}); });
    });
    m_actions = {
        addCommand(tr("Apply Suggestions…"), {Qt::SHIFT | Qt::Key_S},
                   [this](const Topic &) { applySuggestions(std::nullopt); }),
        addCommand(tr("Update Branch from Its Base…"), {Qt::CTRL | Qt::Key_U},
                   [this](const Topic &topic) { update(topic); }),
        addCommand(tr("Edit Title…"), {Qt::Key_F2}, [this](const Topic &topic) { askForTitle(topic, topic.title); }),
        addCommand(tr("Edit Description"), {Qt::SHIFT | Qt::Key_F2},
                   [this](const Topic &topic) {
                       m_document.editor.openText({TextSlot::Kind::Edit, 0}, topic.body);
                       m_page.reveal({EntryId::Kind::Comment, 0});
                       for (Composer *composer : m_page.findChildren<Composer *>()) {
                           if (composer->slot() == TextSlot{TextSlot::Kind::Edit, 0})
                               composer->setFocus();
                       }
                   }),
        addCommand(tr("Reviewers…"), {Qt::Key_At}, [this](const Topic &topic) { pickPerson(topic, true); }),
        addCommand(tr("Assignees…"), {}, [this](const Topic &topic) { pickPerson(topic, false); }),
        m_draft,
        m_close,
    };
    connect(&m_document.actions, &DiscussionActions::applyRequested, this, &EditCommands::applySuggestions);
}

void EditCommands::showTopic(const Topic &topic)
{
    m_draft->setText(topic.pull->isDraft ? tr("Mark as Ready") : tr("Mark as Draft"));
    m_close->setText(topic.state == Topic::State::Closed ? tr("Reopen") : tr("Close Without Merging…"));
}

QAction *EditCommands::addCommand(const QString &text, const QList<QKeySequence> &keys,
                                  const std::function<void(const Topic &)> &run)
{
    QAction *action = addWindowKeyAction(&m_page, text, keys, [this, run] {
        const SnapshotPtr snapshot = m_document.snapshot;
        if (!snapshot)
            m_page.showHint(tr("This is still loading."));
        else if (!snapshot->topic.pull)
            m_page.showHint(tr("This is an issue, and not a pull request."));
        else if (snapshot->viewer.login.isEmpty())
            m_page.showError({Error::Kind::SignInNeeded, tr("You are not signed in.")});
        else
            run(snapshot->topic);
    });
    action->setAutoRepeat(false);
    return action;
}

/// A title that the server did not take is offered again.
void EditCommands::askForTitle(const Topic &topic, const QString &title, const QString &problem)
{
    askForLine(&m_page, tr("Edit the title"), problem, title, tr("&Save"), [this, topic](const QString &typed) {
        if (typed.trimmed() != topic.title)
            edit(topic, {.title = typed.trimmed()},
                 [this, typed](const Error &error) { askForTitle(m_document.snapshot->topic, typed, error.text()); });
    });
}

void EditCommands::pickPerson(const Topic &topic, bool isReviewer)
{
    send<People>(m_reader.read<People>(std::bind_front(loadPeople, topic, isReviewer)),
                 [=, this](const Result<People> &people) {
                     if (!people) {
                         m_page.showError(people.error());
                         return;
                     }
                     const QStringList names = people->chosen + people->others;
                     QList<PickItem> items;
                     for (const QString &name : names) {
                         if (items.size() < people->chosen.size())
                             items.append({name, isReviewer ? tr("Withdraw the request") : tr("Unassign"), u"check"_s,
                                           &Theme::success, name});
                         else
                             items.append({name, {}, u"plus"_s, &Theme::muted, name});
                     }
                     QuickPick::open(
                         &m_page, isReviewer ? tr("Ask somebody for a review") : tr("Assign it to somebody"), items,
                         [=, this, chosen = people->chosen.size()](int picked) {
                             PullEdit change;
                             if (isReviewer)
                                 (picked < chosen ? change.removeReviewers : change.addReviewers).append(names[picked]);
                             else
                                 (picked < chosen ? change.removeAssignees : change.addAssignees).append(names[picked]);
                             edit(topic, change);
                         });
                 });
}

void EditCommands::applySuggestions(std::optional<qint64> commentId)
{
    const SnapshotPtr snapshot = m_document.snapshot;
    if (const auto wanted = commentId ? findSuggestion(*snapshot, *commentId) : Suggestion(); !wanted) {
        m_page.showHint(wanted.error().text());
        return;
    }
    QList<Suggestion> suggestions;
    for (const Thread &thread : snapshot->threads) {
        for (const Comment &comment : thread.comments) {
            const auto suggestion =
                !thread.isResolved() || comment.id == commentId ? findSuggestion(*snapshot, comment.id) : cancelled();
            if (suggestion && (suggestion->lines != thread.code || comment.id == commentId))
                suggestions.append(*suggestion);
        }
    }
    if (suggestions.isEmpty()) {
        m_page.showHint(tr("No open thread has a suggestion whose code is still there."));
        return;
    }
    const QPointer dialog = new SuggestionsDialog(m_document.cards, suggestions, commentId, &m_page);
    connect(dialog, &SuggestionsDialog::applyRequested, this, [=, this] {
        dialog->setBusy(true);
        send<QString>(proofdeck::applySuggestions(m_document.services, snapshot, dialog->chosen(), dialog->message()),
                      [=, this](const Result<QString> &commit) {
                          if (commit && dialog)
                              dialog->accept();
                          if (commit)
                              showNewHead(tr("The suggestions are committed as %1.").arg(shortCommit(*commit)));
                          else if (dialog)
                              dialog->showError(commit.error().text());
                          else
                              m_page.showError(commit.error());
                      });
    });
    dialog->open();
}

void EditCommands::update(const Topic &topic)
{
    const Topic::Pull &pull = *topic.pull;
    if (topic.state != Topic::State::Open || m_isUpToDate) {
        m_page.showHint(topic.state == Topic::State::Open ? tr("The branch has all of %1 already.").arg(pull.baseBranch)
                                                          : tr("It is not open."));
        return;
    }
    const auto start = [this, topic] {
        send<QString>(updateBranch(m_document.services, topic), [this](const Result<QString> &head) {
            if (head)
                showNewHead(tr("The branch is updated. You now see %1.").arg(shortCommit(*head)));
            else
                m_page.showError(head.error());
        });
    };
    askFirst(&m_page, tr("Update the branch?"),
             tr("The server merges %1 into %2, as a commit of yours.").arg(pull.baseBranch, pull.headBranch),
             tr("&Update"), start);
}

void EditCommands::edit(const Topic &seen, const PullEdit &edit, const std::function<void(const Error &)> &failed)
{
    send<Topic>(editPull(m_document.services, seen, edit), [this, failed](const Result<Topic> &topic) {
        emit edited();
        // Also after a failure, since a part of it may have been done.
        m_page.loader().refreshQuietlyThen(this, [this, failed, topic](const Result<OpenReview> &) {
            if (!topic && failed)
                failed(topic.error());
            else if (!topic)
                m_page.showError(topic.error());
        });
    });
}

void EditCommands::showNewHead(const QString &message)
{
    emit edited();
    m_page.loader().load(this, [this, message](const Result<OpenReview> &opened) {
        if (opened && m_page.banner().tone() == Banner::Tone::Info)
            m_page.banner().showMessage(Banner::Tone::Success, message);
    });
}

template<typename T>
void EditCommands::send(Task<T> change, const std::function<void(const Result<T> &)> &done)
{
    ++m_sending;
    whenDone(std::move(change), this, [this, done](const Result<T> &result) {
        --m_sending;
        done(result);
    });
}

} // namespace proofdeck
