#pragma once

#include "models/rules/labelrules.h"

#include <QAbstractListModel>
#include <QSet>

namespace proofdeck {

/// The labels that a topic can have, each with a check box. Checking one unchecks the others of its exclusive scope.
class LabelModel : public QAbstractListModel
{
    Q_OBJECT

public:
    enum Role { SearchRole = Qt::UserRole, DescriptionRole, ColorRole, OrgRole, AutomationRole };

    using QAbstractListModel::QAbstractListModel;

    int rowCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role = Qt::DisplayRole) const override;
    bool setData(const QModelIndex &index, const QVariant &value, int role) override;
    Qt::ItemFlags flags(const QModelIndex &index) const override;

    void setState(const LabelState &state);
    [[nodiscard]] const LabelState &state() const { return m_state; }

    /// From the topic's labels to the checked ones.
    [[nodiscard]] LabelChange change() const;

private:
    LabelState m_state;
    QSet<qint64> m_checked;
    /// The topic's own that a check has unchecked. They return when that is taken back.
    QSet<qint64> m_displaced;
};

} // namespace proofdeck
