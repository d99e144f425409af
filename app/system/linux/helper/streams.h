#pragma once

#include <string>

namespace proofdeck {

/// Negative if it fails.
int connectToSocket(const std::string &path);

bool writeAll(int target, std::string_view bytes);
/// Also ends if `target` takes no more.
void copyUntilEnd(int source, int target);
void discardUntilEnd(int source);

} // namespace proofdeck
