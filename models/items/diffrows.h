#pragma once

#include "models/diff/filediff.h"
#include "models/items/pins.h"

namespace proofdeck {

struct DiffRow
{
    enum class Kind : quint8 { FileHeader, Notice, Picture, Gap, Line, Card, FileEnd };

    Kind kind = Kind::Line;
    /// Into `FileDiff::lines`, or -1. A context line has both; a card has the line that it hangs under.
    int oldIndex = -1;
    int newIndex = -1;
    /// A gap's number, or a card's index into `FileRows::cards`.
    int item = 0;

    [[nodiscard]] int index(Side side) const { return side == Side::Old ? oldIndex : newIndex; }
    /// `wanted` if the row has a line there, else the other side.
    [[nodiscard]] Side sideNearest(Side wanted) const
    {
        return index(wanted) >= 0 ? wanted : newIndex >= 0 ? Side::New : Side::Old;
    }
};

/// What a row of a file is, in terms that outlast a change of layout, context or head.
struct RowKey
{
    DiffRow::Kind kind = DiffRow::Kind::FileHeader;
    int oldNumber = 0;
    int newNumber = 0;
    EntryId card;

    bool operator==(const RowKey &) const = default;
};

[[nodiscard]] size_t qHash(const RowKey &key, size_t seed = 0);

struct RowOptions
{
    bool split = false;
    bool collapsed = false;
    /// Whole files can be fetched, for more context and for pictures. Not so for a patch file.
    bool hasFiles = false;
};

struct FileRows
{
    FilePtr file;
    std::vector<DiffRow> rows;
    QList<EntryId> cards;

    [[nodiscard]] RowKey key(const DiffRow &row) const;
};

/// Lays out one file. A pin whose line is outdated or not shown goes under the file's header.
[[nodiscard]] FileRows buildRows(const FilePtr &file, const QList<Pin> &pins, RowOptions options);

} // namespace proofdeck
