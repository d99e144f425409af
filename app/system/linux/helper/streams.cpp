#include "app/system/linux/helper/streams.h"

#include <array>
#include <cerrno>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

namespace proofdeck {

namespace {

using Buffer = std::array<char, 65536>;

} // namespace

int connectToSocket(const std::string &path)
{
    sockaddr_un address{.sun_family = AF_UNIX};
    path.copy(address.sun_path, sizeof address.sun_path - 1);
    const int server = socket(AF_UNIX, SOCK_STREAM, 0);
    if (connect(server, reinterpret_cast<const sockaddr *>(&address), sizeof address) == 0)
        return server;
    close(server);
    return -1;
}

bool writeAll(int target, std::string_view bytes)
{
    while (!bytes.empty()) {
        const ssize_t written = write(target, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR)
            return false;
        bytes.remove_prefix(std::max<ssize_t>(written, 0));
    }
    return true;
}

void copyUntilEnd(int source, int target)
{
    Buffer buffer{};
    ssize_t size = read(source, buffer.data(), buffer.size());
    while (size > 0 && writeAll(target, {buffer.data(), static_cast<size_t>(size)}))
        size = read(source, buffer.data(), buffer.size());
}

void discardUntilEnd(int source)
{
    Buffer buffer{};
    while (read(source, buffer.data(), buffer.size()) > 0) {
    }
}

} // namespace proofdeck
