#pragma once

#include "models/items/commitmodel.h"
#include "views/widgets/imagecache.h"

#include <QListView>

namespace proofdeck {

/// A pull request's commits, oldest first.
class CommitList : public QListView
{
    Q_OBJECT

public:
    CommitList(CommitModel &model, ImageCache &images);

protected:
    void paintEvent(QPaintEvent *event) override;
};

} // namespace proofdeck
