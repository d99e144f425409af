#include "app/desktop/review/scopecontroller.h"

#include "views/widgets/icons.h"
#include "views/widgets/keyactions.h"
#include "views/widgets/quickpick.h"
#include "views/widgets/relativetime.h"
#include "views/widgets/statepane.h"

namespace proofdeck {

ScopeController::ScopeController(ReviewDocument &document, ReviewLoader &loader, ProgressController &progress,
                                 FilesPane &files, QWidget &page)
    : m_document(document)
    , m_loader(loader)
    , m_progress(progress)
    , m_files(files)
{
    const auto add = [&](const QString &text, const QKeySequence &key, const std::function<void()> &run) {
        return m_commands.emplace_back(addWindowKeyAction(&page, text, {key}, [this, run] {
            if (m_document.snapshot && m_document.snapshot->topic.pull)
                run();
            else
                emit noted(!m_document.snapshot        ? tr("This is still loading.")
                               : m_document.id.topic() ? tr("An issue has no changes.")
                                                       : tr("A patch file has only one version."));
        }));
    };
    add(tr("Show Changes Since Your Review, or All"), Qt::Key_D, [this] { m_scope ? showAll() : showSinceReview(); });
    QAction *choose = add(tr("Choose Changes…"), Qt::SHIFT | Qt::Key_D, [this] { pick(); });
    add(tr("Previous Commit"), Qt::Key_Less, [this] { stepCommit(-1); })->setIcon(icon(u"chevron-left"_s));
    add(tr("Next Commit"), Qt::Key_Greater, [this] { stepCommit(1); })->setIcon(icon(u"chevron-right"_s));
    for (QAction *step : m_commands.last(2))
        m_bar->addControl(m_stepButtons.emplace_back(actionButton(step)));
    m_bar->setProperty("flush", true);
    files.addBar(m_bar);
    m_button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_button->setLayoutDirection(Qt::RightToLeft);
    m_button->setIcon(icon(u"chevron-down"_s));
    m_button->setToolTip(choose->toolTip());
    connect(m_button, &QToolButton::clicked, choose, &QAction::trigger);

    connect(&loader, &ReviewLoader::loaded, this, &ScopeController::followLoad);
    // Other rows would take the composer away, and the next keys would run as commands.
    connect(&document.editor, &DraftEditor::textChanged, this, [this] {
        if (isLoading() && m_files.isVisible())
            stayOnShown();
    });
    files.installEventFilter(this);
    describe();
}

Result<DiffScope> ScopeController::sinceReview() const
{
    return sinceLastReview(*m_document.snapshot, m_progress.seenVersions());
}

/// A version that was loaded behind another tab is seen only when its diff comes to the front.
bool ScopeController::eventFilter(QObject * /*watched*/, QEvent *event)
{
    if (event->type() == QEvent::Show && m_document.snapshot)
        m_progress.noteShown();
    return false;
}

void ScopeController::followLoad(const OpenReview &opened, const SnapshotPtr &previous)
{
    if (m_files.isVisible())
        m_progress.noteShown();

    if (opened.snapshot->local) {
        followLocalLoad(opened);
        return;
    }
    // For another version the loader has put all changes in the rows.
    if (!previous || previous->topic.revision() != opened.snapshot->topic.revision()) {
        m_loading.reset();
        if (m_scope && m_scope->kind != DiffScope::Kind::SinceReview)
            m_scope.reset();
    }
    // That, or a new review, makes it other changes.
    if (m_scope && m_scope->kind == DiffScope::Kind::SinceReview) {
        const auto since = sinceReview();
        if (!since || (since->isEmpty() && *since != *m_scope))
            showAll();
        else if (*since != *m_scope || (!m_document.comparison && !isLoading()))
            show(*since);
    }
    describe();
}

/// The source has brought the comparison up to date, unless the reader chose it during the load.
void ScopeController::followLocalLoad(const OpenReview &opened)
{
    const auto &comparison = m_document.comparison;
    if (!isLoading())
        m_scope = comparison ? std::optional(comparison->scope) : std::nullopt;
    const bool isCurrent = opened.comparison && opened.comparison->scope == m_scope;
    if (m_scope && !isCurrent && m_scope->to != m_document.revision.head) {
        if (m_scope->kind == DiffScope::Kind::Uncommitted)
            show(scopeOfUncommitted(*opened.snapshot));
        else if (m_scope->kind == DiffScope::Kind::SinceReview)
            showSinceReview();
    }
    describe();
}

std::function<void()> ScopeController::capture()
{
    const auto &comparison = m_document.comparison;
    return [this, scope = comparison ? std::optional(comparison->scope) : std::nullopt,
            position = m_files.view().position()] {
        if (scope == m_scope)
            return;
        if (scope)
            show(*scope);
        else
            showAll();
        if (isLoading())
            m_returningTo = position;
        else
            m_files.view().setPosition(position);
    };
}

void ScopeController::show(const DiffScope &scope)
{
    emit aboutToJump();
    m_returningTo.reset();
    m_scope = scope;
    m_loading = std::make_unique<QObject>();
    describe();
    whenDone(m_document.source->compare(m_document.snapshot, scope), m_loading.get(),
             [this](const Result<Comparison> &comparison) {
                 m_loading.reset();
                 if (comparison) {
                     apply(*comparison);
                     if (const auto position = std::exchange(m_returningTo, std::nullopt))
                         m_files.view().setPosition(*position);
                     return;
                 }
                 stayOnShown();
                 emit failed(comparison.error());
             });
}

void ScopeController::stayOnShown()
{
    m_loading.reset();
    m_scope = m_document.comparison ? std::optional(m_document.comparison->scope) : std::nullopt;
    describe();
}

void ScopeController::showSinceReview()
{
    if (m_document.snapshot->isBehind()) {
        m_loader.load(this, [this](const Result<OpenReview> &opened) {
            if (opened && !opened->snapshot->isBehind())
                showSinceReview();
        });
        return;
    }
    const auto scope = sinceReview();
    if (!scope) {
        emit failed(scope.error());
        return;
    }
    emit chosen();
    show(*scope);
}

void ScopeController::showAll()
{
    if (m_document.comparison)
        emit aboutToJump();
    m_loading.reset();
    m_scope.reset();
    if (m_document.comparison)
        apply(std::nullopt);
    describe();
}

QList<Pin> ScopeController::pins() const
{
    const QList<Thread> &threads = m_document.discussion.content().threads;
    QList<Pin> all = m_document.pins();
    if (!m_document.comparison)
        return all;
    QList<Pin> pins;
    for (Pin pin : std::as_const(all)) {
        auto range = pin.placement.isOutdated() ? std::nullopt
                                                : findInComparison(m_document.rows.diff(), m_document.showsHead(),
                                                                   m_document.wholeDiff(), pin.placement.range);
        if (const LineRange &own = pin.placement.range;
            own.isWholeFile() && m_document.rows.diff().indexOf(pin.placement) >= 0)
            range = own;
        if (const auto [scope, origin] = m_origins.value(pin.entry); scope == m_document.comparison->scope)
            range = origin;
        if (const Thread *thread = pin.placement.isOutdated() && pin.entry.kind == EntryId::Kind::Thread
                ? findThread(threads, pin.entry.id)
                : nullptr)
            range = findRemoved(*m_document.comparison, thread->anchor);
        if (range)
            pin.placement = {*range, Placement::Fit::InHunk};
        // An open thread whose code was changed is what a second look is for.
        if (range || (pin.placement.isOutdated() && !pin.isResolved && m_document.showsHead()) || isBeingWritten(pin))
            pins.append(pin);
    }
    return pins;
}

/// Its lines can leave a checkout's comparison at any keystroke.
bool ScopeController::isBeingWritten(const Pin &pin) const
{
    const bool isQuestion = pin.entry.kind == EntryId::Kind::Question;
    return m_origins.contains(pin.entry) && m_document.showsHead() && m_document.id.checkout()
        && m_document.editor.isOpen(
            {isQuestion ? TextSlot::Kind::Question : TextSlot::Kind::DraftComment, pin.entry.id});
}

void ScopeController::pinEntry(EntryId entry, const LineRange &range)
{
    m_origins.insert(entry, {m_document.comparison->scope, range});
    emit shownChanged();
}

void ScopeController::apply(const std::optional<Comparison> &comparison)
{
    DiffView &view = m_files.view();
    DiffRowModel &rows = m_document.rows;
    RowPlace place = rows.placeOf(view.selection().cursor.row);
    // Only the new side's numbers can be the same in both.
    if (place.key.newNumber > 0)
        place.key.oldNumber = 0;
    if (!m_document.comparison)
        m_placeInAll = place;
    else if (view.selection().cursor.row == m_startingRow)
        place = m_placeInAll;
    m_document.comparison = comparison;
    rows.setDiff(comparison ? comparison->diff : m_document.snapshot->diff, true);
    describe();
    emit shownChanged();
    if (rows.fileCount() == 0) {
        m_startingRow = -1;
        return;
    }
    const int file = rows.diff().indexOf(place.path, Side::New);
    const bool hasLine = file >= 0 && m_document.showsAllThatIsNew() && place.key.newNumber > 0;
    const int row = !comparison ? rows.rowNearest(place)
        : hasLine               ? rows.rowOfLine(file, Side::New, place.key.newNumber)
                                : -1;
    m_startingRow = std::max(row, 0);
    view.scrollToRow(m_startingRow, view.viewport()->height() / 4);
    view.setSelection({.cursor = {m_startingRow}});
}

void ScopeController::describe()
{
    const auto &comparison = m_document.comparison;
    const bool isCommit = m_scope && m_scope->kind == DiffScope::Kind::Commit;
    const bool isSinceReview = m_scope && m_scope->kind == DiffScope::Kind::SinceReview;
    m_button->setText(!m_scope                                            ? tr("All changes")
                          : isCommit                                      ? tr("One commit")
                          : isSinceReview                                 ? tr("Since your review")
                          : m_scope->kind == DiffScope::Kind::Uncommitted ? tr("Uncommitted work")
                                                                          : tr("Between versions"));
    for (QWidget *button : std::as_const(m_stepButtons))
        button->setVisible(isCommit);
    if (comparison)
        m_files.placeholder().showNote(u"check"_s,
                                       comparison->scope.kind == DiffScope::Kind::SinceReview
                                           ? tr("Nothing changed since your review")
                                           : tr("Nothing changed"),
                                       comparison->remark());
    else if (m_document.snapshot)
        m_files.placeholder().showNote(
            u"file"_s, tr("No changes"),
            m_document.id.checkout() ? tr("The files do not differ from the base. What you save shows here at once.")
                                     : tr("The branch does not differ from its base."));
    if (!m_scope) {
        releaseFocus(m_bar);
        m_bar->hide();
        return;
    }
    const QString remark = isLoading()       ? tr("Comparing…")
        : comparison->diff.files().isEmpty() ? QString()
                                             : comparison->remark();
    m_bar->showMessage(Banner::Tone::Info,
                       remark.isEmpty() ? titleOf(*m_scope) : titleOf(*m_scope) + u"  ·  "_s + remark,
                       tr("All changes"), [this] {
                           showAll();
                           m_files.setFocus();
                       });
}

QString ScopeController::titleOf(const DiffScope &scope) const
{
    const QList<Commit> &commits = m_document.snapshot->commits;
    if (const qsizetype at = commitIndex(); at >= 0)
        return tr("Commit %1 of %2, %3: %4")
            .arg(QString::number(at + 1), QString::number(commits.size()), shortCommit(scope.to),
                 commits[at].subject().left(200));
    if (scope.kind == DiffScope::Kind::Uncommitted)
        return tr("What is not committed yet");
    if (const auto &local = m_document.snapshot->local; local && scope.kind == DiffScope::Kind::SinceReview)
        return tr("What changed since round %1").arg(local->rounds.size());
    if (scope.kind == DiffScope::Kind::SinceReview)
        return tr("What changed since you reviewed %1").arg(shortCommit(scope.from));
    if (scope.from == scope.to)
        return tr("What changed in %1").arg(shortCommit(scope.to));
    return tr("What changed from %1 to %2").arg(shortCommit(scope.from), shortCommit(scope.to));
}

qsizetype ScopeController::commitIndex() const
{
    const QList<Commit> &commits = m_document.snapshot->commits;
    const auto found =
        std::ranges::find_if(commits, [this](const Commit &commit) { return scopeOfCommit(commit) == m_scope; });
    return found == commits.end() ? -1 : found - commits.begin();
}

void ScopeController::stepCommit(int direction)
{
    const QList<Commit> &commits = m_document.snapshot->commits;
    const qsizetype next = commitIndex() < 0 && direction < 0 ? commits.size() - 1 : commitIndex() + direction;
    emit chosen();
    if (next >= 0 && next < commits.size())
        show(scopeOfCommit(commits[next]));
    else
        showAll();
}

void ScopeController::pick()
{
    const SnapshotPtr snapshot = m_document.snapshot;
    QList<PickItem> items{{tr("All changes"), {}, u"file"_s}};
    QList<std::function<void()>> choices{[this] { showAll(); }};
    if (snapshot->local) {
        items.append({tr("Uncommitted work"), tr("staged, unstaged and untracked"), u"pencil"_s});
        items.last().isCurrent = m_scope && m_scope->kind == DiffScope::Kind::Uncommitted;
        choices.append([this] { show(scopeOfUncommitted(*m_document.snapshot)); });
    }
    if (const auto scope = sinceReview()) {
        items.append({tr("Since your last review"),
                      snapshot->local ? tr("round %1").arg(snapshot->local->rounds.size()) : shortCommit(scope->from),
                      u"eye"_s});
        items.last().isCurrent = *scope == m_scope;
        choices.append([this] { showSinceReview(); });
    }
    if (const QList<Version> versions = knownVersions(*snapshot, m_progress.seenVersions()); versions.size() > 1) {
        items.append({tr("Between two versions…"), tr("%1 versions are known").arg(versions.size()), u"clock"_s});
        items.last().isCurrent = m_scope && m_scope->kind == DiffScope::Kind::Versions;
        choices.append([=, this] {
            pickVersion(tr("From which version?"), versions.first(versions.size() - 1), [=, this](int from) {
                const auto finish = [=, this](int to) { show(scopeBetween(versions[from], versions[to])); };
                if (from == versions.size() - 2)
                    finish(from + 1);
                else
                    pickVersion(tr("To which version?"), versions, finish);
            });
        });
    }
    for (const Commit &commit : snapshot->commits) {
        items.append({commit.subject(), shortCommit(commit.id), u"commit"_s});
        items.last().isCurrent = scopeOfCommit(commit) == m_scope;
        choices.append([this, commit] { show(scopeOfCommit(commit)); });
    }
    emit chosen();
    QuickPick::open(&m_files, tr("Which changes?"), items, [choices](int picked) { choices[picked](); });
}

/// Newest first.
void ScopeController::pickVersion(const QString &prompt, const QList<Version> &versions,
                                  const std::function<void(int)> &picked)
{
    const auto reviewed = sinceReview();
    const bool hasSeveralBases = std::ranges::any_of(versions, [this](const Version &version) {
        return version.base.branch != m_document.snapshot->topic.pull->baseBranch;
    });
    QList<PickItem> items;
    for (const Version &version : versions) {
        QStringList details{shortCommit(version.head), relativeTime(version.time)};
        if (hasSeveralBases && !version.base.branch.isEmpty())
            details.append(tr("into %1").arg(version.base.branch));
        if (reviewed && reviewed->startsAt(version))
            details.append(tr("you reviewed it"));
        if (showsVersion(*m_document.snapshot, version))
            details.append(tr("newest"));
        items.prepend({tr("Version %1").arg(items.size() + 1), details.join(u"  ·  "_s), u"commit"_s});
    }
    QuickPick::open(&m_files, prompt, items,
                    [picked, last = static_cast<int>(items.size()) - 1](int item) { picked(last - item); });
}

} // namespace proofdeck
