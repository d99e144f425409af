#pragma once

#include "models/items/labelmodel.h"
#include "views/widgets/banner.h"

#include <QDialog>
#include <QLineEdit>
#include <QListView>
#include <QSortFilterProxyModel>

namespace proofdeck {

/// A searchable list of labels to check. It says what a change would do, and asks its owner to make it.
class LabelPicker : public QDialog
{
    Q_OBJECT

public:
    explicit LabelPicker(QWidget *parent);

    [[nodiscard]] Banner &banner() const { return *m_banner; }
    [[nodiscard]] const LabelModel &model() const { return m_model; }

    void setState(const LabelState &state);
    void setBusy(bool busy);

signals:
    void applyRequested();
    void automationRequested();

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void toggle(const QModelIndex &index);
    void showChange();

    LabelModel m_model;
    QSortFilterProxyModel m_filtered;
    QLineEdit *m_search = new QLineEdit;
    QListView *m_list = new QListView;
    QLabel *m_note = wrappingLabel({}, "muted");
    Banner *m_banner = new Banner;
    QPushButton *m_apply;
    bool m_isBusy = true;
};

} // namespace proofdeck
