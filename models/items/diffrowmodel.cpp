#include "models/items/diffrowmodel.h"

#include "models/diff/filenotice.h"
#include "models/diff/listing.h"
#include "models/diff/whitespace.h"
#include "models/items/rowchanges.h"

namespace proofdeck {

namespace {

std::vector<RowKey> keysOf(const FileRows &file)
{
    std::vector<RowKey> keys;
    keys.reserve(file.rows.size());
    for (const DiffRow &row : file.rows)
        keys.push_back(file.key(row));
    return keys;
}

/// A file that is shown for its own sake, or for its comments, is not folded away.
bool startsAsGenerated(const FileDiff &file, const GeneratedMarks &marks)
{
    return !file.isListing && file.status != FileStatus::Unchanged && isGenerated(file, marks);
}

} // namespace

int DiffRowModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : m_firstRows.back();
}

QVariant DiffRowModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid() || role != Qt::DisplayRole)
        return {};
    const DiffRow &at = row(index.row());
    const FileDiff &file = *fileAt(index.row());
    const auto signedText = [&](int line) {
        return line < 0 ? QString() : signOf(file.lines[line].kind) + file.text(line);
    };
    switch (at.kind) {
    case DiffRow::Kind::FileHeader:
        return file.path;
    case DiffRow::Kind::Notice:
    case DiffRow::Kind::Picture:
        return fileNotice(file);
    case DiffRow::Kind::Gap:
        return at.item < std::ssize(file.hunks) ? file.hunks[at.item].header() : tr("More lines");
    case DiffRow::Kind::Line:
        if (isSplitAt(index.row()) && at.oldIndex != at.newIndex)
            return QString(signedText(at.oldIndex) + u'\t' + signedText(at.newIndex));
        return signedText(std::max(at.oldIndex, at.newIndex));
    case DiffRow::Kind::Card:
        if (cardAt(index.row())->kind == EntryId::Kind::Question)
            return tr("Private question");
        if (cardAt(index.row())->kind == EntryId::Kind::Finding)
            return tr("From a check");
        return cardAt(index.row())->kind == EntryId::Kind::Draft ? tr("Draft comment") : tr("Thread");
    case DiffRow::Kind::FileEnd:
        break;
    }
    return QString();
}

void DiffRowModel::setDiff(const Diff &diff, bool hasFiles)
{
    forgetCollapsedChanges(diff);
    beginResetModel();
    m_given = diff;
    m_diff = {};
    m_traits.clear();
    take(inOrder(m_given.files(), m_order));
    m_hasFiles = hasFiles;
    rebuildAll();
    endResetModel();
    emit filesChanged();
}

void DiffRowModel::updateDiff(const Diff &diff)
{
    forgetCollapsedChanges(diff);
    QHash<const FileDiff *, FilePtr> shown;
    QList<FilePtr> files = inOrder(diff.files(), m_order);
    for (int file = 0; file < fileCount(); ++file) {
        const FilePtr &given = givenFile(file);
        shown.insert(given.get(), m_diff.files()[file]);
        const bool isUnchanged = given->status == FileStatus::Unchanged;
        const auto holdsIt = [&](const Pin &pin) { return isUnchanged || pin.entry.kind != EntryId::Kind::Thread; };
        if (!diff.find(given->path, Side::New) && std::ranges::any_of(pinsIn(file), holdsIt))
            files.append(isUnchanged ? given : unchangedFile(given->path));
    }

    beginResetModel();
    m_given = diff;
    m_diff = {};
    m_traits.clear();
    take(files);
    for (int file = 0; file < files.size(); ++file)
        m_diff.replace(file, shown.value(files[file].get(), m_diff.files()[file]));
    rebuildAll();
    endResetModel();
    emit filesChanged();
}

void DiffRowModel::appendFiles(const QList<FilePtr> &files)
{
    m_given.append(files);
    appendRows(inOrder(files, m_order));
}

void DiffRowModel::appendUnchangedFile(const QString &path)
{
    appendRows({unchangedFile(path)});
}

void DiffRowModel::setOrder(const QStringList &order)
{
    m_order = order;
    QHash<const FileDiff *, int> indexes;
    QList<FilePtr> shown;
    QList<FilePtr> wanted = inOrder(m_given.files(), order);
    for (int file = 0; file < fileCount(); ++file) {
        indexes.insert(shown.emplace_back(givenFile(file)).get(), file);
        if (shown.last()->status == FileStatus::Unchanged)
            wanted.append(shown.last());
    }
    if (wanted == shown)
        return;

    beginResetModel();
    const Diff files = std::exchange(m_diff, {});
    const std::vector<Traits> traits = std::exchange(m_traits, {});
    std::vector<FileRows> rows = std::exchange(m_files, {});
    for (const FilePtr &given : std::as_const(wanted)) {
        const int was = indexes.value(given.get());
        m_diff.append({files.files()[was]});
        m_traits.push_back(traits[was]);
        m_files.push_back(std::move(rows[was]));
    }
    m_pinsByFile = pinsByFile();
    countRows();
    endResetModel();
    emit filesChanged();
}

void DiffRowModel::setGeneratedMarks(const GeneratedMarks &marks)
{
    if (std::exchange(m_generated, marks) == marks)
        return;
    for (int file = 0; file < fileCount(); ++file) {
        if (const bool generated = startsAsGenerated(*givenFile(file), marks);
            std::exchange(m_traits[file].isGenerated, generated) != generated)
            rebuildFile(file);
    }
}

void DiffRowModel::appendRows(const QList<FilePtr> &files)
{
    if (files.isEmpty())
        return;
    take(files);
    std::vector<FileRows> added;
    int rows = 0;
    for (int file = fileCount(); file < m_diff.files().size(); ++file) {
        added.push_back(layOut(file));
        rows += static_cast<int>(added.back().rows.size());
    }
    beginInsertRows({}, rowCount(), rowCount() + rows - 1);
    for (FileRows &file : added) {
        m_firstRows.push_back(m_firstRows.back() + static_cast<int>(file.rows.size()));
        m_files.push_back(std::move(file));
    }
    endInsertRows();
    if (!m_pins.isEmpty())
        setPins(QList(m_pins));
    emit filesChanged();
}

void DiffRowModel::replaceFile(int file, const FilePtr &expanded)
{
    m_diff.replace(file, expanded);
    rebuildFile(file);
    emit filesChanged();
}

void DiffRowModel::setPins(const QList<Pin> &pins)
{
    const qsizetype added = pins.size() - std::exchange(m_pins, pins).size();
    const auto before = std::exchange(m_pinsByFile, pinsByFile());
    QList<int> changed;
    for (int file = 0; file < fileCount(); ++file) {
        if (before.value(file) != m_pinsByFile.value(file))
            changed.append(file);
    }
    // Each row that is inserted moves all those after it, so for many it is quicker to start again.
    constexpr qsizetype mostInserted = 40;
    if (std::abs(added) <= mostInserted || changed.isEmpty()) {
        for (const int file : std::as_const(changed))
            rebuildFile(file);
    } else {
        beginResetModel();
        for (const int file : std::as_const(changed))
            m_files[file] = layOut(file);
        countRows();
        endResetModel();
    }
    emit pinsChanged();
}

void DiffRowModel::setSplit(bool split)
{
    if (split == m_split)
        return;
    beginResetModel();
    m_split = split;
    rebuildAll();
    endResetModel();
}

void DiffRowModel::setHidesWhitespace(bool hides)
{
    if (std::exchange(m_hidesWhitespace, hides) != hides)
        setDiff(Diff(m_given), m_hasFiles);
}

void DiffRowModel::setViewedTest(std::function<bool(const FileDiff &)> isViewed)
{
    m_isViewed = std::move(isViewed);
    for (int file = 0; file < fileCount(); ++file) {
        const FileDiff &given = *givenFile(file);
        if (const bool viewed = takesViewedMark(file) && m_isViewed(given);
            std::exchange(m_traits[file].isViewed, viewed) != viewed) {
            m_collapsed.remove(given.path);
            rebuildFile(file);
        }
    }
    emit viewedChanged();
}

bool DiffRowModel::isSplitAt(int row) const
{
    return m_split && fileAt(row)->hasSide(Side::Old) && fileAt(row)->hasSide(Side::New);
}

bool DiffRowModel::takesViewedMark(int file) const
{
    return takesViewedMarks() && givenFile(file)->status != FileStatus::Unchanged;
}

bool DiffRowModel::isCollapsed(int file) const
{
    return m_collapsed.value(m_diff.files()[file]->path, isGenerated(file) || isViewed(file));
}

int DiffRowModel::viewedCount() const
{
    return static_cast<int>(std::ranges::count_if(m_traits, &Traits::isViewed));
}

std::chrono::milliseconds DiffRowModel::settlingTime() const
{
    return std::chrono::milliseconds(40 + rowCount() / 500);
}

void DiffRowModel::setCollapsed(int file, bool collapsed)
{
    const bool wasCollapsed = isCollapsed(file);
    const QString path = m_files[file].file->path;
    m_collapsed.insert(path, collapsed);
    if (collapsed == wasCollapsed)
        return;
    for (int other = 0; other < fileCount(); ++other) {
        if (m_files[other].file->path == path)
            rebuildFile(other);
    }
}

const DiffRow &DiffRowModel::row(int row) const
{
    const int file = fileIndexAt(row);
    return m_files[file].rows[row - m_firstRows[file]];
}

std::span<const DiffRow> DiffRowModel::restOfFile(int row) const
{
    const int file = fileIndexAt(row);
    return std::span(m_files[file].rows).subspan(row - m_firstRows[file]);
}

int DiffRowModel::fileIndexAt(int row) const
{
    return static_cast<int>(std::ranges::upper_bound(m_firstRows, row) - m_firstRows.begin()) - 1;
}

std::optional<EntryId> DiffRowModel::cardAt(int row) const
{
    const DiffRow &at = this->row(row);
    if (at.kind != DiffRow::Kind::Card)
        return std::nullopt;
    return m_files[fileIndexAt(row)].cards[at.item];
}

int DiffRowModel::fileOfCard(EntryId card) const
{
    const auto pin = std::ranges::find(m_pins, card, &Pin::entry);
    return pin == m_pins.end() ? -1 : m_diff.indexOf(pin->placement);
}

int DiffRowModel::rowOfCard(EntryId card) const
{
    const int file = fileOfCard(card);
    if (file < 0)
        return -1;
    const FileRows &rows = m_files[file];
    const auto found = std::ranges::find_if(
        rows.rows, [&](const DiffRow &at) { return at.kind == DiffRow::Kind::Card && rows.cards[at.item] == card; });
    return found == rows.rows.end() ? -1 : headerRow(file) + static_cast<int>(found - rows.rows.begin());
}

int DiffRowModel::rowOfLine(int file, Side side, int number) const
{
    const FileRows &rows = m_files[file];
    const int index = rows.file->indexOf(side, number);
    const auto found = std::ranges::find_if(
        rows.rows, [&](const DiffRow &at) { return at.kind == DiffRow::Kind::Line && at.index(side) == index; });
    return index < 0 || found == rows.rows.end() ? -1 : headerRow(file) + static_cast<int>(found - rows.rows.begin());
}

RowPlace DiffRowModel::placeOf(int row) const
{
    if (row < 0 || row >= rowCount())
        return {};
    const int file = fileIndexAt(row);
    return {m_files[file].file->path, file, m_files[file].key(this->row(row))};
}

int DiffRowModel::rowNearest(const RowPlace &place) const
{
    if (m_files.empty())
        return -1;
    const RowKey &wanted = place.key;
    if (const int card = wanted.kind == DiffRow::Kind::Card ? rowOfCard(wanted.card) : -1; card >= 0)
        return card;
    const int hinted = std::clamp(place.file, 0, fileCount() - 1);
    const int file = m_files[hinted].file->path == place.path ? hinted : m_diff.indexOf(place.path, Side::New);
    if (file < 0)
        return headerRow(hinted);

    const FileRows &rows = m_files[file];
    const bool isNumbered = wanted.oldNumber > 0 || wanted.newNumber > 0;
    const auto found = std::ranges::find_if(rows.rows, [&](const DiffRow &at) {
        const RowKey key = rows.key(at);
        if (key == wanted || !isNumbered || at.kind != DiffRow::Kind::Line)
            return key == wanted;
        // A push leaves the old side's numbers alone, so they are the steadier guide.
        return wanted.oldNumber > 0 ? key.oldNumber >= wanted.oldNumber : key.newNumber >= wanted.newNumber;
    });
    return headerRow(file) + (found == rows.rows.end() ? 0 : static_cast<int>(found - rows.rows.begin()));
}

void DiffRowModel::forgetCollapsedChanges(const Diff &diff)
{
    // A file that the reader closed opens again when there is something new in it.
    m_collapsed.removeIf([&](const auto &choice) {
        const FilePtr before = m_given.find(choice.key(), Side::New);
        const FilePtr after = diff.find(choice.key(), Side::New);
        return choice.value() && before != after
            && (!before || !after || changeFingerprint(*before, {}) != changeFingerprint(*after, {})
                || changePlaces(*before, Side::New) != changePlaces(*after, Side::New));
    });
}

void DiffRowModel::take(const QList<FilePtr> &files)
{
    for (const FilePtr &file : files) {
        m_diff.append({m_hidesWhitespace ? withoutWhitespaceChanges(file) : file});
        m_traits.push_back({file, startsAsGenerated(*file, m_generated),
                            m_isViewed && file->status != FileStatus::Unchanged && m_isViewed(*file)});
    }
}

FileRows DiffRowModel::layOut(int file) const
{
    const FilePtr &diff = m_diff.files()[file];
    return buildRows(diff, m_pinsByFile.value(file), {m_split, isCollapsed(file), m_hasFiles});
}

QHash<int, QList<Pin>> DiffRowModel::pinsByFile() const
{
    QHash<int, QList<Pin>> byFile;
    for (const Pin &pin : m_pins)
        byFile[m_diff.indexOf(pin.placement)].append(pin);
    return byFile;
}

void DiffRowModel::rebuildAll()
{
    m_pinsByFile = pinsByFile();
    // One at a time, so that each takes the memory of the one before.
    m_files.resize(m_diff.files().size());
    for (int file = 0; file < fileCount(); ++file) {
        m_files[file] = {};
        m_files[file] = layOut(file);
    }
    countRows();
}

void DiffRowModel::countRows()
{
    m_firstRows = {0};
    for (const FileRows &file : m_files)
        m_firstRows.push_back(m_firstRows.back() + static_cast<int>(file.rows.size()));
}

void DiffRowModel::rebuildFile(int file)
{
    FileRows &shown = m_files[file];
    const FileRows target = layOut(file);
    const RowChanges changes = rowChanges(keysOf(shown), keysOf(target));
    const int base = headerRow(file);

    for (const auto [begin, end] : changes.removed) {
        beginRemoveRows({}, base + begin, base + end - 1);
        shown.rows.erase(shown.rows.begin() + begin, shown.rows.begin() + end);
        shiftRowsAfter(file, begin - end);
        endRemoveRows();
    }
    // The rows that stay now point into the new file and its cards.
    shown.file = target.file;
    shown.cards = target.cards;
    auto kept = shown.rows.begin();
    for (const CommonRun &run : changes.kept)
        kept = std::copy_n(target.rows.begin() + run.newIndex, run.length, kept);
    for (const auto [begin, end] : changes.inserted) {
        beginInsertRows({}, base + begin, base + end - 1);
        shown.rows.insert(shown.rows.begin() + begin, target.rows.begin() + begin, target.rows.begin() + end);
        shiftRowsAfter(file, end - begin);
        endInsertRows();
    }
    emit dataChanged(index(base), index(headerRow(file + 1) - 1));
}

void DiffRowModel::shiftRowsAfter(int file, int count)
{
    for (size_t next = file + 1; next < m_firstRows.size(); ++next)
        m_firstRows[next] += count;
}

} // namespace proofdeck
