#pragma once

// `proofdeck-helper`: the two jobs that need a process of their own.

namespace proofdeck {

/// Tell `relay` where to connect, and how to prove that it belongs to the run.
inline constexpr const char *toolSocketVariable = "PROOFDECK_TOOL_SOCKET";
inline constexpr const char *toolPassVariable = "PROOFDECK_TOOL_PASS";

/// Runs `command`, and gives its status, or 128 plus the signal that ended it. When it ends, on SIGTERM, and when the
/// caller dies, everything that it started is ended too, even what left its process group.
int guard(char **command);

/// Copies standard input to the tool socket, and the socket to standard output.
int relay();

} // namespace proofdeck
