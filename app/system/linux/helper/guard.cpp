#include "app/system/linux/helper/helper.h"
#include "app/system/priority.h"

#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <fcntl.h>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <thread>
#include <tuple>
#include <unistd.h>
#include <vector>

namespace proofdeck {

namespace {

using namespace std::chrono_literals;

constexpr auto timeToTidyUp = 500ms;
constexpr auto timeToDie = 3s;
constexpr int notStarted = 127;
constexpr int signalled = 128;

/// As a subreaper, we become the parent of every descendant whose own parent has ended.
std::vector<pid_t> children()
{
    std::vector<pid_t> found;
    std::error_code error;
    for (std::filesystem::directory_iterator entry("/proc", error), end; !error && entry != end;
         entry.increment(error)) {
        pid_t process = 0;
        std::string line;
        if (!(std::istringstream(entry->path().filename()) >> process)
            || !std::getline(std::ifstream(entry->path() / "stat"), line, '\0'))
            continue;
        // The name before these fields may hold any character.
        char state = 0;
        pid_t parent = 0;
        std::istringstream(line.substr(line.rfind(')') + 1)) >> state >> parent;
        if (parent == getpid())
            found.push_back(process);
    }
    return found;
}

bool hasChildrenLeft()
{
    pid_t reaped = 1;
    while (reaped > 0)
        reaped = waitpid(-1, nullptr, WNOHANG);
    return reaped == 0;
}

void signalChildren(int signal)
{
    for (const pid_t child : children())
        kill(getpgid(child) == child ? -child : child, signal);
}

void endDescendants()
{
    const auto begun = std::chrono::steady_clock::now();
    if (hasChildrenLeft())
        signalChildren(SIGTERM);
    while (hasChildrenLeft() && std::chrono::steady_clock::now() - begun < timeToDie) {
        if (std::chrono::steady_clock::now() - begun > timeToTidyUp)
            signalChildren(SIGKILL);
        std::this_thread::sleep_for(5ms);
    }
}

int waitFor(pid_t command, const sigset_t &awaited)
{
    for (int signal = SIGCHLD; signal == SIGCHLD; sigwait(&awaited, &signal)) {
        int status = 0;
        for (pid_t ended = waitpid(-1, &status, WNOHANG); ended > 0; ended = waitpid(-1, &status, WNOHANG)) {
            if (ended == command)
                return WIFEXITED(status) ? WEXITSTATUS(status) : signalled + WTERMSIG(status);
        }
    }
    return signalled + SIGTERM;
}

/// Leaves the terminal, but not the session: Linux shares the processors evenly among sessions, whatever the nice
/// values within them. False if it could not.
bool leaveTerminal()
{
    const int terminal = open("/dev/tty", O_RDONLY | O_NOCTTY | O_CLOEXEC);
    const bool hasLeft = terminal < 0 ? errno == ENXIO : ioctl(terminal, TIOCNOTTY) == 0;
    if (terminal >= 0)
        close(terminal);
    return hasLeft && setpgid(0, 0) == 0;
}

} // namespace

int guard(char **command, bool isInBackground)
{
    sigset_t awaited;
    sigset_t usual;
    sigemptyset(&awaited);
    for (const int signal : {SIGCHLD, SIGHUP, SIGINT, SIGTERM})
        sigaddset(&awaited, signal);
    sigprocmask(SIG_BLOCK, &awaited, &usual);
    const pid_t caller = getppid();
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    // Without a terminal, nothing can prompt there or be stopped by it.
    if (!isInBackground || !leaveTerminal())
        setsid();

    const pid_t child = getppid() == caller ? fork() : -1;
    if (child == 0) {
        setpgid(0, 0);
        // Not the guard itself, for whose end the caller may wait.
        if (isInBackground)
            std::ignore = nice(backgroundNiceness);
        sigprocmask(SIG_SETMASK, &usual, nullptr);
        // Whoever started Proofdeck may have left a file or a socket open.
        closefrom(STDERR_FILENO + 1);
        execvp(command[0], command);
    }
    if (child <= 0) {
        std::perror(command[0]);
        return notStarted;
    }
    close(STDIN_FILENO);
    const int status = waitFor(child, awaited);
    endDescendants();
    return status;
}

} // namespace proofdeck
