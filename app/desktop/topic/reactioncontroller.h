#pragma once

#include "app/desktop/review/reviewdocument.h"
#include "app/review/load/forgereader.h"

namespace proofdeck {

/// Fetches the reactions that cards ask for, and sends the viewer's. A failed read leaves a card without them.
class ReactionController : public QObject
{
    Q_OBJECT

public:
    explicit ReactionController(ReviewDocument &document);
    ~ReactionController() override { m_reader.cancel(); }

signals:
    void failed(const proofdeck::Error &error);

private:
    void readReactions(const Comment &comment);
    void react(const Comment &comment, const QString &content, bool isSet);

    ReviewDocument &m_document;
    ForgeReader m_reader;
    /// Counts a comment's changes, so that a read from before one does not undo it on screen.
    QHash<qint64, int> m_changes;
};

} // namespace proofdeck
