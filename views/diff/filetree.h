#pragma once

#include "models/items/filetreemodel.h"

#include <QLineEdit>
#include <QSortFilterProxyModel>
#include <QTreeView>

namespace proofdeck {

/// The changed files with their counts and thread badges, under a filter.
class FileTree : public QFrame
{
    Q_OBJECT

public:
    explicit FileTree(FileTreeModel &model);

    /// Marks the file that is being read, without choosing it.
    void markFile(int file);
    void focusFilter();
    /// Between the filter and the files.
    void addBar(QWidget *bar);

signals:
    /// With `isFinal`, the reader is done here and wants the diff.
    void fileChosen(int file, bool isFinal);
    void dismissed();

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void applyFilter(const QString &text);
    void stepFile(int direction);
    void choose(const QModelIndex &index, bool isFinal);

    FileTreeModel &m_model;
    QSortFilterProxyModel m_filtered;
    QLineEdit *m_filter = new QLineEdit;
    QTreeView *m_tree;
    QWidget *m_noMatch;
    bool m_isMarking = false;
};

} // namespace proofdeck
