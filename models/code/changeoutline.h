#pragma once

#include "models/code/symbols.h"

namespace proofdeck {

struct SymbolChange
{
    enum class Kind { Added, Altered, Removed };

    Kind kind = Kind::Altered;
    /// Of the old version if it was removed, and else of the new one.
    Symbol symbol;
};

/// What `file` adds, alters and removes, given the symbols of its two whole versions. A changed line alters only the
/// innermost symbol that holds it. Local names, and the fields of a type that came or went, are left out.
[[nodiscard]] QList<SymbolChange> outlineChange(const FileDiff &file, QList<Symbol> before, QList<Symbol> after);

} // namespace proofdeck
