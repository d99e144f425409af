#pragma once

#include "views/widgets/picklist.h"

#include <QLabel>
#include <QLineEdit>
#include <QPointer>

namespace proofdeck {

/// A field over the top of a window, to choose from a list by typing. It deletes itself when it loses the focus.
class QuickPick : public QFrame
{
    Q_OBJECT

public:
    /// `picked` gets the item's index, after the focus is back where it was, unless `owner` is gone.
    static void open(QWidget *owner, const QString &prompt, const QList<PickItem> &items,
                     const std::function<void(int)> &picked);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    QuickPick(QWidget *window, const QString &prompt, const QList<PickItem> &items);

    void showMatches();
    void dismiss();

    QLineEdit *m_field = new QLineEdit;
    PickList *m_list = new PickList(12);
    QLabel *m_noMatch;
    QPointer<QWidget> m_formerFocus;
};

} // namespace proofdeck
