#include "app/system/linux/helper/helper.h"
#include "app/system/linux/helper/streams.h"

#include <charconv>
#include <csignal>
#include <cstdio>
#include <linux/keyctl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>
#include <vector>

namespace proofdeck {

namespace {

constexpr int notEntered = 127;

struct Forwarding
{
    int listener = -1;
    std::string socket;
};

/// Negative if it fails.
template<typename Address>
int listenOn(int family, const Address &address)
{
    const int listener = socket(family, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (bind(listener, reinterpret_cast<const sockaddr *>(&address), sizeof address) == 0
        && listen(listener, SOMAXCONN) == 0)
        return listener;
    close(listener);
    return -1;
}

void carry(int client, const std::string &socket)
{
    const int isOn = 1;
    setsockopt(client, IPPROTO_TCP, TCP_NODELAY, &isOn, sizeof isOn);
    if (const int gateway = connectToSocket(socket); gateway >= 0) {
        std::thread outward([=] {
            copyUntilEnd(client, gateway);
            shutdown(gateway, SHUT_WR);
            // Closing with a request unread would reset the connection, and lose a refusal's text.
            discardUntilEnd(client);
        });
        copyUntilEnd(gateway, client);
        shutdown(client, SHUT_WR);
        shutdown(gateway, SHUT_RDWR);
        outward.join();
        close(gateway);
    }
    close(client);
}

void acceptForever(const Forwarding &forwarding)
{
    for (;;) {
        if (const int client = accept(forwarding.listener, nullptr, nullptr); client >= 0)
            std::thread(carry, client, forwarding.socket).detach();
        else
            std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }
}

/// As a grandchild, so that the command has no child that it did not start. It ends with the sandbox.
bool startForwarder(const std::vector<Forwarding> &forwardings)
{
    const pid_t child = fork();
    if (child != 0) {
        int status = 1;
        return child > 0 && waitpid(child, &status, 0) == child && status == 0;
    }
    if (const pid_t grandchild = fork(); grandchild != 0)
        _exit(grandchild < 0 ? 1 : 0);
    setsid();
    std::signal(SIGPIPE, SIG_IGN);
    for (const int standard : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
        close(standard);
    for (const Forwarding &forwarding : forwardings)
        std::thread(acceptForever, forwarding).detach();
    for (;;)
        pause();
}

} // namespace

int enter(char **arguments)
{
    // The kernel's keyring follows a process into any namespace.
    syscall(SYS_keyctl, KEYCTL_JOIN_SESSION_KEYRING, nullptr);

    const std::string folder = *arguments;
    std::vector<Forwarding> forwardings;
    for (++arguments; *arguments && std::string_view(*arguments) != "--"; ++arguments) {
        const std::string_view number = *arguments;
        uint16_t port = 0;
        std::from_chars(number.begin(), number.end(), port);
        const std::string socket = folder + '/' + *arguments;
        const sockaddr_in version4{
            .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
        forwardings.push_back({listenOn(AF_INET, version4), socket});
        if (forwardings.back().listener < 0) {
            std::perror("proofdeck-helper: cannot listen on loopback");
            return notEntered;
        }
        // A machine may have no IPv6.
        const sockaddr_in6 version6{.sin6_family = AF_INET6, .sin6_port = htons(port), .sin6_addr = in6addr_loopback};
        if (const int listener = listenOn(AF_INET6, version6); listener >= 0)
            forwardings.push_back({listener, socket});
    }
    if (!arguments[0] || !arguments[1])
        return notEntered;
    if (startForwarder(forwardings))
        execvp(arguments[1], arguments + 1);
    std::perror(arguments[1]);
    return notEntered;
}

} // namespace proofdeck
