#pragma once

#include <QString>

// What a file is for, going by its path.

namespace proofdeck {

[[nodiscard]] bool isTestPath(const QString &path);
[[nodiscard]] bool isDocumentPath(const QString &path);

/// What a file and its test have in common: `config` for `src/Config.cpp`, `test_config.py` and `ConfigTest.java`.
[[nodiscard]] QString subjectOf(const QString &path);

/// The same for files whose code can name each other's, such as `.h` and `.cpp`.
[[nodiscard]] QString languageFamilyOf(const QString &path);

/// How many folders two paths share from the root.
[[nodiscard]] int sharedFolders(QStringView first, QStringView second);

} // namespace proofdeck
