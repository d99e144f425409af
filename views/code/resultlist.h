#pragma once

#include "models/items/coderesults.h"

#include <QListView>

namespace proofdeck {

/// Places in the code, under their files.
class ResultList : public QListView
{
    Q_OBJECT

public:
    ResultList();

    /// Selects row `current`, or nothing for -1, and emits nothing.
    void showRows(const QList<CodeResult> &rows, int current);
    void step(int direction);
    void openCurrent();

signals:
    void placeSelected(const proofdeck::LineRange &place);
    void placeOpened(const proofdeck::LineRange &place);

protected:
    void currentChanged(const QModelIndex &current, const QModelIndex &previous) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    CodeResultModel m_results;
};

} // namespace proofdeck
