#pragma once

namespace proofdeck {

/// What background work adds to its nice value. It then gets a tenth of a core that something else wants too.
inline constexpr int backgroundNiceness = 10;

/// Has the calling thread give way to the others. It cannot be undone, and a second call does nothing.
void moveThreadToBackground();

} // namespace proofdeck
