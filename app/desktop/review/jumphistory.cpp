#include "app/desktop/review/jumphistory.h"

namespace proofdeck {

void JumpHistory::noteJump()
{
    // A place can hold on to a file.
    constexpr qsizetype mostPlaces = 100;
    if (m_isMoving)
        return;
    beginMove();
    m_forward.clear();
    m_back.append(here());
    if (m_back.size() > mostPlaces)
        m_back.removeFirst();
}

JumpHistory::Place JumpHistory::here() const
{
    Place place;
    for (const auto &capture : m_views)
        place.append(capture());
    return place;
}

bool JumpHistory::travel(QList<Place> &from, QList<Place> &to)
{
    if (from.isEmpty())
        return false;
    beginMove();
    to.append(here());
    for (const Restore &restore : from.takeLast())
        restore();
    return true;
}

void JumpHistory::beginMove()
{
    m_isMoving = true;
    QMetaObject::invokeMethod(this, [this] { m_isMoving = false; }, Qt::QueuedConnection);
}

} // namespace proofdeck
