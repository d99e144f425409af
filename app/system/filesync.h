#pragma once

#include <QString>

namespace proofdeck {

/// Blocks until the file's contents are on the disk. Gives 0, or a code for `qt_error_string`.
///
/// It opens and closes the file, which drops any record lock that this process holds on it.
[[nodiscard]] int syncFileToDisk(const QString &path);

} // namespace proofdeck
