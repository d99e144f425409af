#pragma once

namespace proofdeck {

/// Has the allocator give large blocks back as they are freed. Left alone, glibc learns from one large diff to keep up
/// to 64 MiB for each thread.
void keepLittleFreeMemory();

/// Gives the system the memory that the allocator keeps unused. It works on another thread, and returns at once.
void returnFreeMemory();

} // namespace proofdeck
