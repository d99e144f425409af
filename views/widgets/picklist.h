#pragma once

#include "views/widgets/theme.h"

#include <QListView>
#include <QStandardItemModel>

class QKeyEvent;

namespace proofdeck {

struct PickItem
{
    QString title;
    QString detail;
    QString icon;
    ThemeColor color = &Theme::muted;
    /// What is matched. By default the title and the detail.
    QString key;
    /// It has the cursor until something is typed.
    bool isCurrent = false;
    /// The detail is running text, where scattered letters would match anything. Only unbroken words do, best as a
    /// phrase, and it is shown from the match on.
    bool isProse = false;
    /// It comes before others that match about as well.
    bool isPreferred = false;
};

/// The items that match what is typed elsewhere, best first. It never takes the focus.
class PickList : public QListView
{
    Q_OBJECT

public:
    explicit PickList(int mostRowsShown);

    void setItems(const QList<PickItem> &items) { m_items = items; }
    /// Also fits its height to the matches.
    void filter(const QString &typed);
    /// Acts on the arrows and Return. False for any other key.
    bool handleKey(const QKeyEvent &event);
    void pickCurrent();

signals:
    /// By its index in `setItems`.
    void picked(int item);

private:
    class Delegate;

    QList<PickItem> m_items;
    QStandardItemModel m_matches;
    int m_mostRowsShown;
};

} // namespace proofdeck
