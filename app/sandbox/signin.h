#pragma once

#include "models/domain/result.h"

#include <QMap>

namespace proofdeck {

/// A private copy of one of an agent's sign-in files: a JSON file, or omp's database.
///
/// A service that renews a token revokes the old one, so the new one must get back to the user's own file. Nothing else
/// does.
class SignIn
{
public:
    [[nodiscard]] static Result<SignIn> copy(const QString &original, const QString &copy);
    /// All that may hold a secret in such a file.
    [[nodiscard]] static Result<QString> textOf(const QString &file);

    // Both once no process can write to the copy any more.

    /// The copy's text. Empty if it is gone, or is no longer a plain file.
    [[nodiscard]] Result<QString> textNow() const;
    /// It leaves an original alone that has changed meanwhile. Without `isBelieved`, it only fails if there are any.
    Result<> keepRenewedTokens(bool isBelieved) const;

private:
    [[nodiscard]] bool makeSafeToOpen() const;

    QString m_original;
    QString m_copy;
    /// By row. A plain file is one record.
    QMap<qint64, QByteArray> m_records;
};

} // namespace proofdeck
