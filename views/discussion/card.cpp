#include "views/discussion/card.h"

namespace proofdeck {

Card::Card(DiscussionHub &hub) : m_hub(hub)
{
    // The view behind may be showing a text cursor.
    setCursor(Qt::ArrowCursor);
    connect(&hub, &DiscussionHub::changed, this, &Card::refresh);
}

void Card::setAtLine(bool isAtLine)
{
    if (std::exchange(m_isAtLine, isAtLine) != isAtLine)
        refresh();
}

} // namespace proofdeck
