#include "app/system/helper/helper.h"

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <sys/socket.h>
#include <sys/un.h>
#include <thread>
#include <unistd.h>

namespace proofdeck {

namespace {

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
    std::array<char, 65536> buffer{};
    ssize_t size = read(source, buffer.data(), buffer.size());
    while (size > 0 && writeAll(target, {buffer.data(), static_cast<size_t>(size)}))
        size = read(source, buffer.data(), buffer.size());
}

} // namespace

int relay()
{
    const char *path = std::getenv(toolSocketVariable);
    const char *pass = std::getenv(toolPassVariable);
    if (!path || !pass) {
        std::fprintf(stderr, "proofdeck-helper: %s and %s must be set.\n", toolSocketVariable, toolPassVariable);
        return 2;
    }
    sockaddr_un address{.sun_family = AF_UNIX};
    std::string_view(path).copy(address.sun_path, sizeof address.sun_path - 1);
    const int server = socket(AF_UNIX, SOCK_STREAM, 0);
    if (connect(server, reinterpret_cast<const sockaddr *>(&address), sizeof address) != 0
        || !writeAll(server, std::string(pass) + '\n')) {
        std::perror("proofdeck-helper: the run is over");
        return 1;
    }
    std::thread([server] {
        copyUntilEnd(STDIN_FILENO, server);
        shutdown(server, SHUT_WR);
    }).detach();
    copyUntilEnd(server, STDOUT_FILENO);
    return 0;
}

} // namespace proofdeck
