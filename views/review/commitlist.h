#pragma once

#include "models/items/commitmodel.h"
#include "views/discussion/discussionhub.h"

#include <QListView>

namespace proofdeck {

/// A pull request's commits, oldest first.
class CommitList : public QListView
{
    Q_OBJECT

public:
    CommitList(CommitModel &model, DiscussionHub &hub);

protected:
    void paintEvent(QPaintEvent *event) override;
};

} // namespace proofdeck
