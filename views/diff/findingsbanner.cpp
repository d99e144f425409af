#include "views/diff/findingsbanner.h"

#include "models/diff/filetraits.h"

namespace proofdeck {

namespace {

DiffFindings findingsIn(const QList<FilePtr> &files, const std::function<bool()> &isAbandoned)
{
    DiffFindings findings;
    for (int file = 0; file < files.size(); ++file) {
        if (const QList<int> lines = linesWithHiddenCharacters(*files[file]); !lines.isEmpty())
            findings.hiddenCharacters.insert(file, lines);
    }
    if (!isAbandoned())
        findings.moves = Moves(files);
    return findings;
}

} // namespace

FindingsBanner::FindingsBanner(DiffView &view) : Banner(true), m_view(view)
{
    setProperty("flush", true);
    m_delay.setSingleShot(true);
    connect(&m_delay, &QTimer::timeout, this, [this] {
        if (m_work.isRunning()) {
            m_delay.start();
            return;
        }
        m_work.start(std::bind_front(findingsIn, m_view.model().diff().files()),
                     std::bind_front(&FindingsBanner::showFindings, this));
    });
    // Findings name files by their index, which only another diff changes.
    connect(&view.model(), &QAbstractItemModel::modelReset, this, [this] {
        if (m_view.model().diff().files() == m_files)
            return;
        m_work.abandon();
        showFindings({});
    });
    connect(&view.model(), &DiffRowModel::filesChanged, this, [this] {
        m_files = m_view.model().diff().files();
        m_delay.start(m_view.model().settlingTime());
    });
}

void FindingsBanner::showNextHiddenCharacter()
{
    QList<std::pair<int, int>> places;
    for (const auto &[file, lines] : m_view.scene().findings.hiddenCharacters.asKeyValueRange()) {
        for (const int line : std::as_const(lines))
            places.append({file, line});
    }
    if (places.isEmpty()) {
        emit m_view.noted(tr("No added line holds an invisible character."));
        return;
    }
    const RowPlace cursor = m_view.model().placeOf(m_view.selection().cursor.row);
    const auto next = std::ranges::upper_bound(places, std::pair(cursor.file, cursor.key.newNumber));
    const auto [file, line] = next == places.end() ? places.first() : *next;
    m_view.setFocus();
    m_view.showLine(file, Side::New, line);
}

void FindingsBanner::showFindings(DiffFindings findings)
{
    const auto before = std::exchange(m_view.scene().findings, std::move(findings)).hiddenCharacters;
    const auto &now = m_view.scene().findings.hiddenCharacters;
    m_view.viewport()->update();
    qsizetype count = 0;
    for (const QList<int> &lines : now)
        count += lines.size();
    if (count == 0)
        hide();
    else if (now != before)
        showMessage(Tone::Warning,
                    tr("%n added lines hold bidirectional or invisible characters, and may not do what they seem to.",
                       nullptr, int(count)),
                    count == 1 ? tr("Show it") : tr("Show the next"), [this] { showNextHiddenCharacter(); });
}

} // namespace proofdeck
