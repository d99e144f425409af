#pragma once

#include "models/domain/topic.h"

#include <QFrame>

namespace proofdeck {

/// A commit's whole message, with who wrote it and when.
class CommitCard : public QFrame
{
    Q_OBJECT

public:
    /// With `offersWhole`, only a part of its change is shown under it.
    CommitCard(const Commit &commit, bool offersWhole);

signals:
    void wholeRequested();
    void browserRequested();
};

} // namespace proofdeck
