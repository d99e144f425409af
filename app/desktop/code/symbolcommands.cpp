#include "app/desktop/code/symbolcommands.h"

#include "app/code/search.h"
#include "app/system/threadpool.h"
#include "models/diff/filetraits.h"
#include "models/diff/placement.h"
#include "views/widgets/keyactions.h"
#include "views/widgets/quickpick.h"

#include <QToolTip>

namespace proofdeck {

namespace {

Task<NameMatches> matchName(CodeStore code, LifetimePtr lifetime, CodeVersion version, SelectedName name,
                            qsizetype mostBytes)
{
    const QString commit = commitOf(version.revision, name.side);
    const auto clone = co_await code.open(lifetime, {commit});
    if (!clone)
        co_return failure(clone);
    const auto found = co_await lookUpName(*clone, commit, name.name, mostBytes);
    if (!found)
        co_return found;
    co_return co_await runOnThreadPool(lifetime, [=] {
        NameMatches matches = *found;
        rankDefinitions(matches.definitions, version.diff, name.file->pathOn(name.side), name.line);
        rankUses(matches.references, name.file->pathOn(name.side));
        markChanged(matches.references, version.diff, name.side);
        return matches;
    });
}

Task<CodeResults> searchVersion(CodeStore code, LifetimePtr lifetime, CodeVersion version, Side side, SearchQuery query)
{
    if (query.text.isEmpty())
        co_return CodeResults();
    const QString commit = commitOf(version.revision, side);
    const auto clone = co_await code.open(lifetime, {commit});
    if (!clone)
        co_return failure(clone);
    auto found = co_await searchFiles(*clone, commit, query);
    if (!found)
        co_return failure(found);
    markChanged(found->lines, version.diff, side);
    co_return searchResults(found->lines, found->isCut, side);
}

Task<CodeResults> outlineVersion(CodeStore code, LifetimePtr lifetime, Revision revision, QList<FilePtr> files)
{
    const auto clone = co_await code.open(lifetime, {revision.head, revision.mergeBase});
    if (!clone)
        co_return failure(clone);
    const auto changes = co_await outlineFiles(*clone, revision, files);
    if (!changes)
        co_return failure(changes);
    co_return outlineResults(files, *changes);
}

/// Null for plain text, and until the colours are known.
ThemeColor colorOf(DiffView &view, const SelectedName &name)
{
    const auto spans = view.scene().layouts.colors().spansOf(name.file, name.file->indexOf(name.side, name.line));
    for (const SyntaxSpan &span : spans.value_or(LineSpans())) {
        if (span.offset <= name.offset && name.offset < span.offset + span.length)
            return span.color;
    }
    return nullptr;
}

/// Leaves out keywords, unless nothing else is there. Modifiers, and words in strings and comments, go last.
QList<SelectedName> worthAsking(DiffView &view, const QList<SelectedName> &names)
{
    QList<SelectedName> likely;
    QList<SelectedName> unlikely;
    for (const SelectedName &name : names) {
        if (const ThemeColor color = colorOf(view, name);
            color == &Theme::directive || color == &Theme::string || color == &Theme::comment)
            unlikely.append(name);
        else if (color != &Theme::keyword)
            likely.append(name);
    }
    return likely.isEmpty() && unlikely.isEmpty() ? names : likely + unlikely;
}

QString signatureTip(const QList<Symbol> &definitions)
{
    const Symbol &best = definitions.first();
    QString place = u"%1  ·  %2:%3"_s.arg(best.kind, best.path, QString::number(best.line));
    if (definitions.size() > 1)
        place += u"  ·  "_s + Tr::tr("1 of %1 by this name").arg(definitions.size());
    constexpr qsizetype longestUnwrapped = 100;
    return uR"(<p style="white-space:%1; margin:0; font-family:'%2'">%3</p><p style="white-space:pre; margin:0; color:%4">%5</p>)"_s
        .arg(best.signature.size() > longestUnwrapped ? "pre-wrap"_L1 : "pre"_L1, codeFont().family().toHtmlEscaped(),
             VisibleText(best.signature).text().toHtmlEscaped(), Theme::current().muted.name(), place.toHtmlEscaped());
}

} // namespace

SymbolCommands::SymbolCommands(ReviewPage &page, CloneController &clone, CodeBrowser &browser)
    : m_page(page)
    , m_clone(clone)
    , m_browser(browser)
    , m_hover(page.document().services.network)
{
    const auto add = [&](const QString &text, const QList<QKeySequence> &keys, const std::function<void()> &run) {
        return addWindowKeyAction(&page, text, keys, run);
    };
    m_lineActions = {
        add(tr("Find Definition"), {Qt::Key_G, Qt::Key_F12}, [this] { askAtCursor(Question::Definition); }),
        add(tr("Find Uses"), {Qt::SHIFT | Qt::Key_G, Qt::SHIFT | Qt::Key_F12}, [this] { askAtCursor(Question::Uses); }),
        add(tr("Blame This Line"), {Qt::Key_B}, [this] { blame(); }),
        add(tr("Open File at This Line"), {Qt::SHIFT | Qt::Key_V}, [this] { openFileAtCursor(); }),
    };
    m_actions = m_lineActions
        + QList{add(tr("Search the Repository…"), {Qt::SHIFT | Qt::Key_F, Qt::CTRL | Qt::ALT | Qt::Key_F},
                    [this] { openSearch(); }),
                add(tr("Outline of the Change"), {Qt::SHIFT | Qt::Key_O, Qt::CTRL | Qt::SHIFT | Qt::Key_O},
                    [this] { showOutline(); })};
    serve(page.files().view());

    m_typing.setSingleShot(true);
    m_typing.setInterval(150);
    connect(&m_typing, &QTimer::timeout, this, [this] {
        if (m_browser.mode() != CodeBrowser::Mode::Closed && m_browser.pane().isSearching())
            search();
    });
    connect(&browser, &CodeBrowser::paneMade, this, [this](CodePane &pane) {
        serve(pane.view());
        connect(&pane, &CodePane::queryChanged, &m_typing, qOverload<>(&QTimer::start));
    });
    connect(&browser, &CodeBrowser::searchSideChosen, this, &SymbolCommands::search);
}

void SymbolCommands::serve(DiffView &view)
{
    view.addMenuActions(m_lineActions + QList{separatorAction(this)});
    connect(&view, &DiffView::definitionRequested, this, [this, &view](const SelectedName &name) {
        if (isInACommit(view, name.side))
            ask(Question::Definition, m_browser.versionOf(view), name);
    });
    connect(&view, &DiffView::nameHovered, this,
            [this, &view](const SelectedName &name, const QRect &area) { showSignature(view, name, area); });
}

void SymbolCommands::askAtCursor(Question question)
{
    DiffView *view = code() ? viewWithLines() : nullptr;
    if (!view)
        return;
    const QList<SelectedName> names = worthAsking(*view, selectedNames(view->model(), view->selection()));
    const CodeVersion version = m_browser.versionOf(*view);
    if (names.isEmpty()) {
        m_page.showHint(tr("Put the cursor on a line with a name first."));
        return;
    }
    if (!isInACommit(*view, names.first().side))
        return;
    if (names.size() == 1) {
        ask(question, version, names.first());
    } else {
        QList<PickItem> items;
        for (const SelectedName &name : names)
            items.append({name.name});
        QuickPick::open(
            &m_page, question == Question::Uses ? tr("The uses of which name?") : tr("The definition of which name?"),
            items, [=, this](int picked) { ask(question, version, names[picked]); });
    }
}

void SymbolCommands::ask(Question question, const CodeVersion &version, const SelectedName &name)
{
    const auto store = code();
    if (!store)
        return;
    m_hover.cancel();
    QToolTip::hideText();
    const auto list = question == Question::Uses ? useResults : definitionResults;
    m_browser.showAnswer(list(name.name, {}, name.side).title, version, [=](const LifetimePtr &lifetime) {
        return mapped(matchName(*store, lifetime, version, name, 0),
                      [=](const NameMatches &matches) { return list(name.name, matches, name.side); });
    });
}

void SymbolCommands::showSignature(DiffView &view, const SelectedName &name, const QRect &area)
{
    // A resting mouse asks for nothing, so it starts no fetch and reports no error.
    const CodeVersion version = m_browser.versionOf(view);
    const auto store = m_clone.code();
    const bool isFetched =
        m_clone.isReady() && commitOf(version.revision, name.side) == commitOf(m_page.document().revision, name.side);
    if (!store || !isFetched || colorOf(view, name) == &Theme::keyword)
        return;
    // Nor is a name that is everywhere worth a search of all its files.
    constexpr qsizetype mostHoverBytes = qsizetype(256) << 10;
    m_hover.start(
        [&](const LifetimePtr &lifetime) { return matchName(*store, lifetime, version, name, mostHoverBytes); },
        [viewport = QPointer(view.viewport()), scene = &view.scene(), area](const Result<NameMatches> &matches) {
            if (viewport && scene->mouse && area.contains(*scene->mouse) && matches && !matches->definitions.isEmpty())
                QToolTip::showText(viewport->mapToGlobal(*scene->mouse), signatureTip(matches->definitions), viewport,
                                   area);
        });
}

void SymbolCommands::openSearch()
{
    if (!code())
        return;
    SearchQuery query = m_browser.pane().query();
    if (const DiffView *view = m_browser.activeView();
        view && view->selection().hasText() && view->selection().start.row == view->selection().cursor.row)
        query = {selectedText(view->model(), view->selection()), query.matchesCase, false};
    m_browser.openSearch(m_browser.versionOf(m_page.files().view()), query);
    search();
}

void SymbolCommands::search()
{
    const auto store = code();
    if (!store)
        return;
    CodePane &pane = m_browser.pane();
    m_browser.showSearch([store, version = m_browser.versionOf(pane.view()), side = pane.side(),
                          query = pane.query()](const LifetimePtr &lifetime) {
        return searchVersion(*store, lifetime, version, side, query);
    });
}

void SymbolCommands::showOutline()
{
    const auto store = code();
    if (!store)
        return;
    const ReviewDocument &document = m_page.document();
    CodeVersion version = m_browser.versionOf(m_page.files().view());
    // The old side of such a comparison is in no commit.
    if (document.comparison && document.comparison->isRebased)
        version = {document.revision, document.wholeDiff()};
    QList<FilePtr> files = inOrder(version.diff.files(), document.rows.order());
    files.removeIf(
        [&](const FilePtr &file) { return file->hunks.empty() || isGenerated(*file, document.rows.generatedMarks()); });
    m_browser.showAnswer(tr("Outline of the change"), version, [=](const LifetimePtr &lifetime) {
        return outlineVersion(*store, lifetime, version.revision, files);
    });
}

void SymbolCommands::blame()
{
    const auto store = code();
    DiffView *view = store ? viewWithLines() : nullptr;
    if (!view)
        return;
    const auto lines = selectedLines(
        view->model(),
        {.start = view->selection().cursor, .cursor = view->selection().cursor, .side = view->selection().side});
    if (!lines) {
        m_page.showHint(tr("Put the cursor on a line first."));
    } else if (isInACommit(*view, lines->side)) {
        const QString commit = commitOf(m_browser.versionOf(*view).revision, lines->side);
        const QString path = lines->file->pathOn(lines->side);
        m_browser.showCommit(
            tr("The last change to %1:%2").arg(path.section(u'/', -1), QString::number(lines->last)),
            [=](const LifetimePtr &lifetime) { return blameLine(*store, lifetime, commit, path, lines->last); });
    }
}

void SymbolCommands::openFileAtCursor()
{
    DiffView *view = code() ? viewWithLines() : nullptr;
    if (!view)
        return;
    const SelectedLines lines = selectedLines(view->model(), view->selection())
                                    .value_or(wholeFile(view->model().fileAt(view->selection().cursor.row)));
    if (isInACommit(*view, lines.side))
        m_browser.showFile(m_browser.versionOf(*view),
                           {lines.file->pathOn(lines.side), lines.side, lines.first, lines.last},
                           CodeBrowser::Mode::Full);
}

std::optional<CodeStore> SymbolCommands::code()
{
    const auto store = m_clone.code();
    if (!store)
        m_page.showHint(store.error().text());
    return store ? std::optional(*store) : std::nullopt;
}

bool SymbolCommands::isInACommit(const DiffView &view, Side side)
{
    const auto &comparison = m_page.document().comparison;
    const bool isCarriedOver =
        &view == &m_page.files().view() && side == Side::Old && comparison && comparison->isRebased;
    if (isCarriedOver)
        m_page.showHint(tr("These old lines were carried over to a new base, and are in no commit."));
    return !isCarriedOver;
}

DiffView *SymbolCommands::viewWithLines()
{
    DiffView *view = m_browser.activeView();
    if (view && view->selection().cursor.row >= 0)
        return view;
    m_page.showHint(tr("Go to a line of code first. Ctrl+2 shows the files."));
    return nullptr;
}

} // namespace proofdeck
