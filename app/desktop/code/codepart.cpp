#include "app/desktop/code/codepart.h"

#include "views/markdown/markdownhtml.h"
#include "views/widgets/quickpick.h"

#include <QJsonObject>

namespace proofdeck {

CodePart::CodePart(ReviewPage &page)
    : m_page(page)
    , m_document(page.document())
    , m_clone(m_document, page.loader())
    , m_order(m_document, page.loader(), page.files())
    , m_formatting(m_document, m_clone, page.files().view())
    , m_browser(page)
    , m_symbols(page, m_clone, m_browser)
    , m_comments(page, m_browser)
{
    page.header().addSectionWidget(m_clone.button());
    const auto warn = [this](const Error &error) { m_page.toast().showBriefly(Banner::Tone::Warning, error.text()); };
    connect(&m_clone, &CloneController::warned, this, warn);
    connect(&m_order, &OrderController::failed, this, warn);
    connect(&m_clone, &CloneController::ready, &m_order, &OrderController::useClone);
    connect(&m_clone, &CloneController::progressed, &m_browser, &CodeBrowser::showProgress);
    connect(&m_browser, &CodeBrowser::commitRequested, this, &CodePart::showCommit);
    connect(&m_browser, &CodeBrowser::commitPageRequested, this, [this](const QString &id) {
        if (!m_document.id.topic())
            m_page.showHint(tr("This commit is shown from your checkout, and has no page to open."));
        else
            emit m_page.linkActivated(QUrl(m_document.topicRef().repo.webUrl().toString() + "/commit/"_L1 + id));
    });
}

bool CodePart::followLink(const QUrl &url)
{
    const auto link = readCodeLink(url, m_document.cards.markdown().repository().webUrl());
    if (!link)
        return false;
    if (const auto code = m_clone.code(); !code) {
        // The forge's own link still works in a browser.
        if (isOpenable(url))
            return false;
        m_page.showHint(code.error().text());
    } else if (link->lines.path.isEmpty()) {
        showCommit(link->commit);
    } else if (link->commit.isEmpty()) {
        showLines(link->lines);
    } else if (const Revision &revision = m_document.revision;
               link->commit == revision.head || link->commit == revision.mergeBase) {
        LineRange lines = link->lines;
        lines.side = link->commit == revision.head ? Side::New : Side::Old;
        m_browser.goTo(reviewedVersion(), lines, CodeBrowser::Mode::Peek);
    } else {
        m_browser.showFile({{revision.mergeBase, link->commit}, {}}, link->lines, CodeBrowser::Mode::Peek);
    }
    return true;
}

bool CodePart::pickFile()
{
    if (m_document.rows.fileCount() == 0 && m_clone.paths().isEmpty())
        return false;
    m_page.files().pickFile(m_clone.paths(), [this](const QString &path) {
        m_browser.showFile(reviewedVersion(), {path}, CodeBrowser::Mode::Full);
    });
    return true;
}

void CodePart::savePlace(QJsonObject &place) const
{
    const FilePtr file = m_browser.listing();
    const DiffView *view = m_browser.activeView();
    if (m_browser.mode() != CodeBrowser::Mode::Full || !file || !view
        || m_browser.versionOf(*view).revision != m_document.revision)
        return;
    const SelectedLines lines = selectedLines(view->model(), view->selection()).value_or(wholeFile(file));
    place.insert(u"file"_s,
                 QJsonObject{{u"path"_s, file->pathOn(lines.side)},
                             {u"side"_s, sideName(lines.side)},
                             {u"line"_s, lines.first}});
}

void CodePart::restorePlace(const QJsonObject &place)
{
    const QJsonValue file = place["file"_L1];
    if (const auto side = parseSide(file["side"_L1].toString()); side && m_clone.code()) {
        const int line = file["line"_L1].toInt();
        m_browser.showFile(reviewedVersion(), {file["path"_L1].toString(), *side, line, line}, CodeBrowser::Mode::Full);
    }
}

CodeVersion CodePart::reviewedVersion() const
{
    return {m_document.revision, m_document.wholeDiff()};
}

void CodePart::showCommit(const QString &id)
{
    const auto code = m_clone.code();
    if (!code)
        return;
    // Git can fetch a commit only by its whole id, and the conversation knows those that a force-push took away.
    QStringList known;
    for (const Commit &commit : m_document.snapshot->commits)
        known.append(commit.id);
    for (const TopicEvent &event : m_document.snapshot->discussion.events)
        known += event.commits;
    const auto found = std::ranges::find_if(known, [&](const QString &whole) { return whole.startsWith(id); });
    m_browser.showCommit(tr("Commit %1").arg(shortCommit(id)),
                         [code, id = found == known.end() ? id : *found, head = m_document.revision.head](
                             const LifetimePtr &lifetime) { return readCommitChange(*code, lifetime, id, head); });
}

/// People write a path from the root, or only its end.
void CodePart::showLines(const LineRange &lines)
{
    const QStringList all = m_clone.paths();
    QStringList candidates;
    for (const QString &path : pathsOf(m_document.wholeDiff().files()) + all) {
        if (path.endsWith(u'/' + lines.path) || path == lines.path)
            candidates.append(path);
    }
    candidates.removeDuplicates();
    const auto open = [this, lines](const QString &path) {
        m_browser.goTo(reviewedVersion(), {path, lines.side, lines.first, lines.last}, CodeBrowser::Mode::Peek);
    };

    if (candidates.isEmpty() && !all.isEmpty()) {
        m_page.showHint(tr("There is no file %1 at the head.").arg(lines.path));
    } else if (candidates.size() <= 1 || candidates.contains(lines.path)) {
        open(candidates.size() == 1 ? candidates.first() : lines.path);
    } else {
        QList<PickItem> items;
        for (const QString &path : std::as_const(candidates))
            items.append({path, {}, u"file"_s});
        QuickPick::open(&m_page, tr("Which %1?").arg(lines.path), items, [=](int picked) { open(candidates[picked]); });
    }
}

} // namespace proofdeck
