#pragma once

#include "models/diff/diff.h"
#include "models/diff/filetraits.h"
#include "models/items/diffrows.h"

#include <QAbstractListModel>
#include <chrono>
#include <span>

namespace proofdeck {

/// A row by what it is, for finding it again after a reset.
struct RowPlace
{
    QString path;
    int file = -1;
    RowKey key;
};

/// All files of a diff as one list of rows. Only another diff, order, layout or view of whitespace resets it, or many
/// new pins at once.
class DiffRowModel : public QAbstractListModel
{
    Q_OBJECT

public:
    using QAbstractListModel::QAbstractListModel;

    int rowCount(const QModelIndex &parent = {}) const override;
    /// The display role is a row's text.
    QVariant data(const QModelIndex &index, int role = Qt::DisplayRole) const override;

    void setDiff(const Diff &diff, bool hasFiles);
    /// The same for a later version on the same base. A file that it shares with the present diff keeps the context
    /// that was added to it. One that it lacks stays as an unchanged file if the reader may be writing in it.
    void updateDiff(const Diff &diff);
    void appendFiles(const QList<FilePtr> &files);
    /// At the end, for the comments on it. It stays until the next `setDiff`.
    void appendUnchangedFile(const QString &path);
    /// By path. It holds for later diffs too, whose other files then come last. Without any, the diff's own order.
    void setOrder(const QStringList &order);
    void setGeneratedMarks(const GeneratedMarks &marks);
    /// Swaps in the same file with more context.
    void replaceFile(int file, const FilePtr &expanded);
    void setPins(const QList<Pin> &pins);
    void setSplit(bool split);
    void setHidesWhitespace(bool hides);
    /// A generated or viewed file starts collapsed.
    void setCollapsed(int file, bool collapsed);
    /// Asked of each file as it was given. Without one, files cannot be marked. Call it again when an answer changes.
    void setViewedTest(std::function<bool(const FileDiff &)> isViewed);

    /// As it is shown: with more context, or without whitespace changes.
    [[nodiscard]] const Diff &diff() const { return m_diff; }
    [[nodiscard]] const Diff &givenDiff() const { return m_given; }
    /// The file that `diff` has at that index, as it was given.
    [[nodiscard]] const FilePtr &givenFile(int file) const { return m_traits[file].given; }
    [[nodiscard]] const GeneratedMarks &generatedMarks() const { return m_generated; }
    [[nodiscard]] const QStringList &order() const { return m_order; }
    [[nodiscard]] int fileCount() const { return static_cast<int>(m_files.size()); }
    [[nodiscard]] bool isSplit() const { return m_split; }
    /// A file that has only one side takes the full width.
    [[nodiscard]] bool isSplitAt(int row) const;
    [[nodiscard]] bool hasFiles() const { return m_hasFiles; }
    [[nodiscard]] bool isCollapsed(int file) const;
    [[nodiscard]] bool isGenerated(int file) const { return m_traits[file].isGenerated; }
    [[nodiscard]] bool isViewed(int file) const { return m_traits[file].isViewed; }
    [[nodiscard]] bool takesViewedMarks() const { return m_isViewed != nullptr; }
    [[nodiscard]] bool takesViewedMark(int file) const;
    [[nodiscard]] int viewedCount() const;
    [[nodiscard]] const QList<Pin> &pins() const { return m_pins; }
    [[nodiscard]] QList<Pin> pinsIn(int file) const { return m_pinsByFile.value(file); }
    /// How long work that reads all files anew should wait for more of them. It grows with the diff, so that one which
    /// streams in is not read over and over.
    [[nodiscard]] std::chrono::milliseconds settlingTime() const;

    [[nodiscard]] const DiffRow &row(int row) const;
    /// From `row` on.
    [[nodiscard]] std::span<const DiffRow> restOfFile(int row) const;
    [[nodiscard]] int fileIndexAt(int row) const;
    [[nodiscard]] const FilePtr &fileAt(int row) const { return m_files[fileIndexAt(row)].file; }
    [[nodiscard]] std::optional<EntryId> cardAt(int row) const;

    /// Also takes `fileCount()`, giving `rowCount()`.
    [[nodiscard]] int headerRow(int file) const { return m_firstRows[file]; }
    /// -1 when the card's file is not in the diff.
    [[nodiscard]] int fileOfCard(EntryId card) const;
    /// -1 also when its file is collapsed.
    [[nodiscard]] int rowOfCard(EntryId card) const;

    /// -1 when that line is not shown.
    [[nodiscard]] int rowOfLine(int file, Side side, int number) const;

    [[nodiscard]] RowPlace placeOf(int row) const;
    /// The same row, else the next line of its file, else the header of that file or of a neighbour. -1 if empty.
    [[nodiscard]] int rowNearest(const RowPlace &place) const;

signals:
    /// The files of `diff`, or their lines.
    void filesChanged();
    void viewedChanged();
    void pinsChanged();

private:
    struct Traits
    {
        FilePtr given;
        bool isGenerated = false;
        bool isViewed = false;
    };

    void forgetCollapsedChanges(const Diff &diff);
    void take(const QList<FilePtr> &files);
    void appendRows(const QList<FilePtr> &files);
    [[nodiscard]] FileRows layOut(int file) const;
    [[nodiscard]] QHash<int, QList<Pin>> pinsByFile() const;
    void rebuildAll();
    void countRows();
    void rebuildFile(int file);
    void shiftRowsAfter(int file, int count);

    Diff m_given;
    Diff m_diff;
    QStringList m_order;
    GeneratedMarks m_generated;
    std::vector<Traits> m_traits;
    std::vector<FileRows> m_files;
    std::vector<int> m_firstRows{0};
    QList<Pin> m_pins;
    QHash<int, QList<Pin>> m_pinsByFile;
    /// By path, what the reader chose.
    QHash<QString, bool> m_collapsed;
    std::function<bool(const FileDiff &)> m_isViewed;
    bool m_hidesWhitespace = false;
    bool m_split = false;
    bool m_hasFiles = false;
};

} // namespace proofdeck
