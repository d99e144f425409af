#pragma once

#include "views/discussion/cardcontext.h"

#include <QPushButton>
#include <QVBoxLayout>

namespace proofdeck {

class CommentView;

/// The comments of one thread. Of a long one it shows the first and a stretch of the replies, with buttons for the
/// rest, since each comment takes a dozen widgets.
class ThreadComments : public QWidget
{
    Q_OBJECT

public:
    explicit ThreadComments(CardContext &context);

    void showComments(const QList<Comment> &comments);
    /// Both are 0 before `showComments`.
    [[nodiscard]] qint64 threadId() const { return m_comments.value(0).id; }
    [[nodiscard]] qint64 lastShown() const { return m_stretch ? m_comments.at(m_stretch->end - 1).id : 0; }

private:
    /// Indexes of `m_comments`, half open.
    struct Stretch
    {
        qsizetype begin = 0;
        qsizetype end = 0;
    };

    [[nodiscard]] bool isEdited(const Comment &comment) const;
    [[nodiscard]] Stretch stretchFrom(qsizetype begin) const;
    [[nodiscard]] Stretch openingStretch() const;
    void showEarlier();
    void showLater();
    void showStretch();

    CardContext &m_context;
    QList<Comment> m_comments;
    std::optional<Stretch> m_stretch;
    /// How many of the sought comments have been dealt with.
    qsizetype m_soughtCount = 0;
    QHash<qint64, CommentView *> m_views;
    QVBoxLayout *m_column;
    /// Made when they are first needed.
    QPushButton *m_earlier = nullptr;
    QPushButton *m_later = nullptr;
};

} // namespace proofdeck
