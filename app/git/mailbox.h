#pragma once

#include "models/domain/result.h"

namespace proofdeck {

/// Has git decode a mail, or a mailbox, that is quoted-printable, in base64, flowed or in several parts. The result is
/// laid out as by `git format-patch`. Any other file comes back as it is. Waits for git.
[[nodiscard]] Result<QByteArray> decodeMails(const QByteArray &saved);

} // namespace proofdeck
