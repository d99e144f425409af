#pragma once

#include <QObject>

#include <functional>

namespace proofdeck {

/// Back and Forward for one page. Each view of the page says for itself where it is, and how to get there again.
class JumpHistory : public QObject
{
    Q_OBJECT

public:
    using Restore = std::function<void()>;

    /// Views are restored in the order in which they were added.
    void addView(std::function<Restore()> capture) { m_views.append(std::move(capture)); }

    /// To be called before the reader is moved. All the moves that one key or click makes are one jump.
    void noteJump();
    /// False if there is nowhere to go.
    bool goBack() { return travel(m_back, m_forward); }
    bool goForward() { return travel(m_forward, m_back); }

private:
    using Place = QList<Restore>;

    [[nodiscard]] Place here() const;
    bool travel(QList<Place> &from, QList<Place> &to);
    void beginMove();

    QList<std::function<Restore()>> m_views;
    QList<Place> m_back;
    QList<Place> m_forward;
    bool m_isMoving = false;
};

} // namespace proofdeck
