#pragma once

#include "views/discussion/cardcontext.h"

#include <QFrame>

namespace proofdeck {

/// A row of a `RowScroller` that is a real widget, showing one entry of the discussion or the draft.
class Card : public QFrame
{
    Q_OBJECT

public:
    /// Opens the composer that belongs to this card, if it has one, and puts the focus there.
    virtual void compose() {}
    /// What Return does on it.
    virtual void activate() { compose(); }
    /// Shows the entry as it is now. The entry may be gone; the card then stays as it is until it is dropped.
    virtual void refresh() = 0;

    /// False where the line that it belongs to is not shown above it.
    void setAtLine(bool isAtLine);

protected:
    [[nodiscard]] bool isAtLine() const { return m_isAtLine; }

    explicit Card(CardContext &context);

    [[nodiscard]] CardContext &context() const { return m_context; }

private:
    CardContext &m_context;
    bool m_isAtLine = true;
};

} // namespace proofdeck
