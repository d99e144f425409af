#include "app/desktop/code/codebrowser.h"

#include "app/system/threadpool.h"
#include "models/diff/listing.h"
#include "models/diff/placement.h"
#include "views/code/commitcard.h"
#include "views/diff/bookmark.h"
#include "views/widgets/relativetime.h"

namespace proofdeck {

namespace {

/// What `diff` does to the file that has that path on that side.
FilePtr changeOf(const Diff &diff, const QString &path, Side side)
{
    const FilePtr file = diff.find(path, side);
    return file && file->hasSide(side) && file->pathOn(side) == path ? file : nullptr;
}

Task<FilePtr> readListing(FileStore files, LifetimePtr lifetime, CodeVersion version, LineRange lines)
{
    if (!isRepositoryPath(lines.path))
        co_return failure(Error::Kind::NotFound, Tr::tr("%1 is not a path within the repository.").arg(lines.path));
    const QString commit = commitOf(version.revision, lines.side);
    const auto content = co_await files.read(commit, lines.path);
    if (!content)
        co_return failure(content);
    const QString caption = Tr::tr("at %1").arg(shortCommit(commit));
    const FilePtr change = changeOf(version.diff, lines.path, lines.side);
    co_return co_await runOnThreadPool(lifetime,
                                       [=] { return listingOf(lines.path, lines.side, *content, change, caption); });
}

} // namespace

CodeBrowser::CodeBrowser(ReviewPage &page)
    : m_page(page)
    , m_question(page.document().services.network)
    , m_file(page.document().services.network)
{
    page.history().addView([this] { return capture(); });
    connect(&page, &ReviewPage::sectionShown, this, [this] { setMode(Mode::Closed); });
}

CodePane &CodeBrowser::pane()
{
    if (m_pane)
        return *m_pane;
    ReviewDocument &document = m_page.document();
    m_pane = new CodePane(document.cards);
    m_pane->hide();
    m_page.addBottomPanel(m_pane);
    connect(&m_pane->list(), &ResultList::placeSelected, this, &CodeBrowser::loadFile);
    connect(&m_pane->list(), &ResultList::placeOpened, this, &CodeBrowser::openPlace);
    connect(&m_pane->view(), &DiffView::aboutToJump, &m_page.history(), &JumpHistory::noteJump);
    connect(&m_pane->view(), &DiffView::noted, &m_page, &ReviewPage::showHint);
    connect(m_pane, &CodePane::sideRequested, this, &CodeBrowser::showOtherSide);
    connect(m_pane, &CodePane::retryRequested, this, [this] { std::exchange(m_retry, [] {})(); });
    connect(m_pane, &CodePane::expandRequested, this,
            [this](bool expands) { setMode(expands ? Mode::Full : Mode::Peek); });
    connect(m_pane, &CodePane::closeRequested, this, [this] {
        m_page.history().noteJump();
        setMode(Mode::Closed);
    });
    emit paneMade(*m_pane);
    return *m_pane;
}

DiffView *CodeBrowser::activeView() const
{
    const QWidget *focused = m_page.window()->focusWidget();
    DiffView &diff = m_page.files().view();
    const bool isInPane = m_mode != Mode::Closed && (m_pane->isAncestorOf(focused) || !diff.isVisible());
    DiffView &view = isInPane ? m_pane->view() : diff;
    return view.isVisible() ? &view : nullptr;
}

CodeVersion CodeBrowser::versionOf(const DiffView &view) const
{
    const ReviewDocument &document = m_page.document();
    return &view == &m_page.files().view() ? CodeVersion{document.shownRevision(), document.rows.givenDiff()}
                                           : m_content.version;
}

FilePtr CodeBrowser::listing() const
{
    const FilePtr first = m_content.shown.files().value(0);
    return first && first->isListing ? first : nullptr;
}

void CodeBrowser::showAnswer(const QString &title, const CodeVersion &version,
                             const std::function<Task<CodeResults>(const LifetimePtr &)> &ask)
{
    begin(title, version, std::max(m_mode, Mode::Peek));
    askForResults(ask);
}

void CodeBrowser::openSearch(const CodeVersion &version, const SearchQuery &query)
{
    begin({}, version, std::max(m_mode, Mode::Peek));
    m_pane->setSearch(query);
    m_pane->setSide(Side::New);
    m_pane->takeFocus();
}

void CodeBrowser::showSearch(const std::function<Task<CodeResults>(const LifetimePtr &)> &ask)
{
    m_file.cancel();
    askForResults(ask);
}

void CodeBrowser::showCommit(const QString &title, const std::function<Task<CommitChange>(const LifetimePtr &)> &ask)
{
    begin(title, {}, std::max(m_mode, Mode::Peek));
    m_question.start(ask, [=, this](const Result<CommitChange> &change) {
        if (!change) {
            showError(tr("Cannot show the commit"), change.error(), [=, this] { showCommit(title, ask); });
            return;
        }
        m_content.version = {{change->commit.parents.value(0), change->commit.id}, change->diff};
        display(change->diff, *change);
        if (DiffView &view = m_pane->view(); change->line > 0 && view.model().fileCount() > 0) {
            const int row = std::max(0, view.model().rowOfLine(0, Side::New, change->line));
            view.moveCursor(row);
            // The commit's card may have scrolled away for it.
            const Commit &commit = change->commit;
            const QStringList facts{shortCommit(commit.id), commit.author.login, relativeTime(commit.created),
                                    commit.subject()};
            m_pane->showResults({title, facts.join(u"  ·  "_s)}, -1);
        }
        if (change->diff.files().isEmpty())
            m_pane->showState().showNote(u"commit"_s, tr("This commit changes no file"), change->commit.message);
        keepFocus();
    });
}

void CodeBrowser::showFile(const CodeVersion &version, const LineRange &lines, Mode mode)
{
    begin(lines.path.section(u'/', -1), version, mode);
    loadFile(lines);
}

void CodeBrowser::goTo(const CodeVersion &version, const LineRange &lines, Mode otherwise)
{
    const ReviewDocument &document = m_page.document();
    const Diff &shown = document.rows.diff();
    const FilePtr file =
        version.revision == document.shownRevision() ? changeOf(shown, lines.path, lines.side) : nullptr;
    if (!file || (!lines.isWholeFile() && file->indexOf(lines.side, lines.first) < 0)) {
        showFile(version, lines, otherwise);
        return;
    }
    m_page.history().noteJump();
    setMode(Mode::Closed);
    m_page.showSection(ReviewPage::Files);
    m_page.files().view().selectLines(shown.indexOf(lines.path, lines.side), lines);
    m_page.files().view().setFocus();
}

void CodeBrowser::followFiles(const QString &formerHead)
{
    const ReviewDocument &document = m_page.document();
    if (m_mode == Mode::Closed || m_content.commit || m_content.version.revision.head != formerHead)
        return;
    m_content.version = {document.revision, document.wholeDiff()};
    if (!listing())
        return;
    const auto read = [&](const LifetimePtr &lifetime) {
        return readListing(*document.source->files(), lifetime, m_content.version, m_lines);
    };
    m_file.start(read, [this](const Result<FilePtr> &file) {
        if (!file) {
            m_content.shown = {};
            loadFile(m_lines);
            return;
        }
        const Bookmark bookmark(m_pane->view());
        m_content.shown = Diff({*file});
        m_pane->view().model().setDiff(m_content.shown, false);
        bookmark.restore(m_pane->view());
    });
}

void CodeBrowser::showProgress(const QString &text)
{
    if (m_question.isRunning())
        m_pane->showState().showNote(u"clock"_s, text);
}

void CodeBrowser::setMode(Mode mode)
{
    if (std::exchange(m_mode, mode) == mode)
        return;
    const bool hadFocus = pane().isAncestorOf(m_page.window()->focusWidget());
    m_pane->setExpanded(mode == Mode::Full);
    m_page.showBottomPanel(mode != Mode::Closed, mode == Mode::Full);
    if (mode != Mode::Closed)
        return;
    m_question.cancel();
    m_file.cancel();
    if (hadFocus)
        m_page.setFocus();
}

void CodeBrowser::begin(const QString &title, const CodeVersion &version, Mode mode)
{
    m_page.history().noteJump();
    m_question.cancel();
    m_file.cancel();
    m_content = {version, {}, {}};
    pane().setSearch(std::nullopt);
    m_pane->closeFindBar();
    m_pane->setSide(std::nullopt);
    m_pane->showResults({title}, -1);
    m_pane->showState().showNote(u"clock"_s, tr("Looking…"));
    setMode(mode);
    m_pane->takeFocus();
}

void CodeBrowser::askForResults(const std::function<Task<CodeResults>(const LifetimePtr &)> &ask)
{
    m_question.start(ask, [=, this](const Result<CodeResults> &results) {
        m_file.cancel();
        m_pane->showResults(results ? *results : CodeResults{m_pane->results().title}, -1);
        if (!results)
            showError(tr("Cannot look in the repository"), results.error(), [=, this] { askForResults(ask); });
        else if (m_pane->isSearching() && m_pane->query().text.isEmpty())
            m_pane->showState().showNote(u"search"_s, tr("Type to search every file"));
        else if (results->rows.isEmpty())
            m_pane->showState().showNote(u"search"_s, tr("Nothing was found"));
        m_pane->list().step(1);
        keepFocus();
    });
}

void CodeBrowser::loadFile(const LineRange &lines)
{
    m_lines = lines;
    m_pane->setSide(lines.side);
    m_file.cancel();
    if (const FilePtr shown = listing();
        shown && shown->hasSide(lines.side) && shown->pathOn(lines.side) == lines.path) {
        m_pane->showCode();
        select(lines);
        return;
    }
    const auto files = m_page.document().source->files();
    m_file.start([&](const LifetimePtr &lifetime) { return readListing(*files, lifetime, m_content.version, lines); },
                 [=, this](const Result<FilePtr> &file) {
                     if (file) {
                         display(Diff({*file}), std::nullopt);
                         select(m_lines);
                     } else if (file.error().kind == Error::Kind::NotFound) {
                         m_pane->showState().showNote(
                             u"file"_s, tr("No such file"),
                             tr("There is no file %1 at %2.")
                                 .arg(lines.path, shortCommit(commitOf(m_content.version.revision, lines.side))));
                     } else {
                         showError(tr("Cannot open %1").arg(lines.path), file.error(), [=, this] { loadFile(lines); });
                     }
                     keepFocus();
                 });
}

void CodeBrowser::display(const Diff &shown, const std::optional<CommitChange> &commit)
{
    m_content.shown = shown;
    m_content.commit = commit;
    DiffView &view = m_pane->view();
    view.model().setPins({});
    view.model().setDiff(shown, false);
    m_pane->showCode();

    CommitCard *card = commit ? new CommitCard(commit->commit, !commit->isWhole) : nullptr;
    view.setLead(card);
    view.scrollToRow(0);
    view.setSelection({.cursor = {view.model().rowCount() > 0 ? 0 : -1}});
    if (card) {
        const QString id = commit->commit.id;
        connect(card, &CommitCard::wholeRequested, this, [this, id] { emit commitRequested(id); });
        connect(card, &CommitCard::browserRequested, this, [this, id] { emit commitPageRequested(id); });
    }
    emit listingShown();
}

void CodeBrowser::select(const LineRange &lines)
{
    DiffView &view = m_pane->view();
    const int count = static_cast<int>(listing()->lines.size());
    if (lines.first > count)
        m_page.showHint(tr("%1 has only %n lines.", nullptr, count).arg(lines.path));
    if (lines.isWholeFile())
        return;
    const LineRange within{lines.path, lines.side, std::min(lines.first, count), std::min(lines.last, count)};
    view.moveSilently([&] { view.selectLines(0, within); });
    view.scrollToRow(view.selection().first().row, view.viewport()->height() / 4 + view.scene().metrics.headerHeight);
}

void CodeBrowser::showError(const QString &title, const Error &error, std::function<void()> retry)
{
    m_retry = std::move(retry);
    // Signing in is the page's business, and its banner offers it.
    m_pane->showState().showError(title, {Error::Kind::Refused, error.message, error.advice});
}

void CodeBrowser::showOtherSide(Side side)
{
    if (m_pane->isSearching()) {
        emit searchSideChosen();
        return;
    }
    if (side == m_lines.side)
        return;
    LineRange lines = m_lines;
    if (const auto selected = selectedLines(m_pane->view().model(), m_pane->view().selection());
        selected && m_pane->view().isVisible())
        lines.first = selected->first;
    if (const FilePtr change = changeOf(m_content.version.diff, lines.path, lines.side)) {
        lines.path = change->pathOn(side);
        lines.first = lines.first > 0 ? lineOnOtherSide(*change, lines.side, lines.first) : 0;
    }
    m_page.history().noteJump();
    loadFile({lines.path, side, lines.first, lines.first});
}

void CodeBrowser::openPlace(const LineRange &place)
{
    goTo(CodeVersion(m_content.version), place, Mode::Full);
}

/// The pane itself holds the focus only while it has nothing to give it to.
void CodeBrowser::keepFocus()
{
    if (m_page.window()->focusWidget() == m_pane)
        m_pane->takeFocus();
}

JumpHistory::Restore CodeBrowser::capture()
{
    // An answer that has not come is no place to return to.
    if (m_mode == Mode::Closed || m_content.shown.files().isEmpty())
        return [this] { setMode(Mode::Closed); };
    return [this, mode = m_mode, content = m_content, lines = m_lines, results = m_pane->results(),
            current = m_pane->list().currentIndex().row(), position = m_pane->view().position(),
            query = m_pane->isSearching() ? std::optional(m_pane->query()) : std::nullopt,
            hadFocus = m_pane->isAncestorOf(m_page.window()->focusWidget()), wasInCode = m_pane->view().hasFocus()] {
        m_question.cancel();
        m_file.cancel();
        setMode(mode);
        m_content.version = content.version;
        m_lines = lines;
        m_pane->setSearch(query);
        m_pane->setSide(content.commit ? std::nullopt : std::optional(lines.side));
        m_pane->showResults(results, current);
        display(content.shown, content.commit);
        m_pane->view().setPosition(position);
        if (wasInCode)
            m_pane->view().setFocus();
        else if (hadFocus || mode == Mode::Full)
            m_pane->takeFocus();
    };
}

} // namespace proofdeck
