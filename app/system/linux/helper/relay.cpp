#include "app/system/helpervariables.h"
#include "app/system/linux/helper/helper.h"
#include "app/system/linux/helper/streams.h"

#include <cstdio>
#include <cstdlib>
#include <string>
#include <sys/socket.h>
#include <thread>
#include <unistd.h>

namespace proofdeck {

int relay()
{
    const char *path = std::getenv(toolSocketVariable);
    const char *pass = std::getenv(toolPassVariable);
    if (!path || !pass) {
        std::fprintf(stderr, "proofdeck-helper: %s and %s must be set.\n", toolSocketVariable, toolPassVariable);
        return 2;
    }
    const int server = connectToSocket(path);
    if (server < 0 || !writeAll(server, std::string(pass) + '\n')) {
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
