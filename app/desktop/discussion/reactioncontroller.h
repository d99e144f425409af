#pragma once

#include "app/desktop/review/topicloader.h"

namespace proofdeck {

/// Fetches what cards and composers ask for about people: reactions, and whom and what a comment can name. It also
/// sends the viewer's reactions. A failed read leaves them without, and says nothing.
class ReactionController : public QObject
{
    Q_OBJECT

public:
    explicit ReactionController(TopicDocument &document);

signals:
    void failed(const proofdeck::Error &error);

private:
    template<typename T>
    void ask(bool isBackground, std::function<Task<T>(Forge &)> request, std::function<void(const Result<T> &)> done);
    void readReactions(const Comment &comment);
    void react(const Comment &comment, const QString &content, bool isSet);

    TopicDocument &m_document;
    /// Counts a comment's changes, so that a read from before one does not undo it on screen.
    QHash<qint64, int> m_changes;
};

} // namespace proofdeck
