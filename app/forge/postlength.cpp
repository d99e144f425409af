#include "app/forge/postlength.h"

#include <algorithm>

namespace proofdeck {

Result<> checkPostLength(const Capabilities &capabilities, const QString &body, const QString &what)
{
    const qsizetype length =
        body.size() - std::ranges::count_if(body, [](QChar unit) { return unit.isLowSurrogate(); });
    if (capabilities.longestPost == 0 || length <= capabilities.longestPost)
        return {};
    return failure(Error::Kind::Refused,
                   Tr::tr("%1 has %2 characters, and the server takes at most %3.")
                       .arg(what.isEmpty() ? Tr::tr("The text") : what, QString::number(length),
                            QString::number(capabilities.longestPost)),
                   Tr::tr("Shorten it, or post a part of it as a comment of its own."));
}

} // namespace proofdeck
