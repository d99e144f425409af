#pragma once

#include "models/code/changeoutline.h"

#include <QAbstractListModel>

namespace proofdeck {

/// A row in a list of places in the code.
struct CodeResult
{
    enum class Kind { Heading, File, Place };
    enum class Mark { None, Added, Altered, Removed };

    Kind kind = Kind::Place;
    QString text;
    /// The part of `text` to set off.
    TextRange match;
    Mark mark = Mark::None;
    /// With the path that the file has on that side.
    LineRange place;
};

/// What was asked, and the answer.
struct CodeResults
{
    static constexpr qsizetype mostLines = 2000;

    QString title;
    QString note;
    QList<CodeResult> rows;
};

/// Without a definition, it lists the uses.
[[nodiscard]] CodeResults definitionResults(const QString &name, const NameMatches &matches, Side side);
/// The lines that the change leaves alone come first, since a caller that was forgotten is among them.
[[nodiscard]] CodeResults useResults(const QString &name, const NameMatches &matches, Side side);
[[nodiscard]] CodeResults searchResults(const QList<CodeLine> &lines, bool isCut, Side side);
/// `changes` runs parallel to `files`.
[[nodiscard]] CodeResults outlineResults(const QList<FilePtr> &files, const QList<QList<SymbolChange>> &changes);

/// Only places can be selected.
class CodeResultModel : public QAbstractListModel
{
    Q_OBJECT

public:
    using QAbstractListModel::QAbstractListModel;

    int rowCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role = Qt::DisplayRole) const override;
    Qt::ItemFlags flags(const QModelIndex &index) const override;

    void setRows(const QList<CodeResult> &rows);
    [[nodiscard]] const CodeResult &result(int row) const { return m_rows[row]; }
    /// The next place after `row`, in a direction of 1 or -1. -1 if there is none.
    [[nodiscard]] int stepPlace(int row, int direction) const;

private:
    QList<CodeResult> m_rows;
};

} // namespace proofdeck
