#pragma once

namespace proofdeck {

/// Gives the system the memory that the allocator keeps unused. It works on another thread, and returns at once.
void returnFreeMemory();

} // namespace proofdeck
