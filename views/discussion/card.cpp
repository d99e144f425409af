#include "views/discussion/card.h"

namespace proofdeck {

Card::Card(CardContext &context) : m_context(context)
{
    // The view behind may be showing a text cursor.
    setCursor(Qt::ArrowCursor);
    connect(&context, &CardContext::changed, this, &Card::refresh);
}

void Card::setAtLine(bool isAtLine)
{
    if (std::exchange(m_isAtLine, isAtLine) != isAtLine)
        refresh();
}

} // namespace proofdeck
