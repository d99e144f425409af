#pragma once

// `proofdeck-helper`: the jobs that need a process of their own.

namespace proofdeck {

/// Runs `command`, and gives its status, or 128 plus the signal that ended it. When it ends, on SIGTERM, and when the
/// caller dies, everything that it started is ended too, even what left its process group. In the
/// background, all of that gives way to the caller.
int guard(char **command, bool isInBackground);

/// The first program in a sandbox. For `FOLDER PORT... -- COMMAND...`, it forwards each loopback port to the socket of
/// that name in the folder, and becomes the command.
int enter(char **arguments);

/// Copies standard input to the tool socket, and the socket to standard output.
int relay();

} // namespace proofdeck
