#pragma once

namespace proofdeck {

class DiffView;

/// Presents the view to screen readers as a list of the rows in view, whose focus follows the line cursor.
void makeAccessible(DiffView &view);

} // namespace proofdeck
