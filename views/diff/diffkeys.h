#pragma once

class QKeyEvent;

namespace proofdeck {

class DiffView;

/// Moves the cursor, or opens what it is on. A key that is for the view's parent is left ignored. False for one that
/// should scroll sideways.
[[nodiscard]] bool handleDiffKey(DiffView &view, QKeyEvent &event);

} // namespace proofdeck
