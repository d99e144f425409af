#pragma once

namespace proofdeck {

/// Tell `proofdeck-helper relay` where to connect, and how to prove that it belongs to the run.
inline constexpr const char *toolSocketVariable = "PROOFDECK_TOOL_SOCKET";
inline constexpr const char *toolPassVariable = "PROOFDECK_TOOL_PASS";

} // namespace proofdeck
