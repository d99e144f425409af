#include "app/system/signalname.h"

#include <csignal>
#include <cstring>

namespace proofdeck {

std::optional<QString> signalName(int number)
{
    if (number <= 0 || number >= NSIG)
        return std::nullopt;
    return QString::fromLocal8Bit(strsignal(number));
}

} // namespace proofdeck
