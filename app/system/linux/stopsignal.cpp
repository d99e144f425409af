#include "app/system/stopsignal.h"

#include <QSocketNotifier>

#include <csignal>
#include <sys/eventfd.h>
#include <unistd.h>

namespace proofdeck {

namespace {

volatile std::sig_atomic_t stopEvent = -1;

void handleStopSignals(void (*handler)(int))
{
    struct sigaction action = {};
    action.sa_handler = handler;
    action.sa_flags = SA_RESETHAND;
    for (const int signal : {SIGINT, SIGTERM, SIGHUP})
        sigaction(signal, &action, nullptr);
}

} // namespace

void onStopSignal(QObject *receiver, const std::function<void()> &stop)
{
    stopEvent = eventfd(0, EFD_CLOEXEC);
    auto *notifier = new QSocketNotifier(stopEvent, QSocketNotifier::Read, receiver);
    QObject::connect(
        notifier, &QSocketNotifier::activated, receiver,
        [notifier, stop] {
            notifier->setEnabled(false);
            stop();
        },
        Qt::SingleShotConnection);
    QObject::connect(notifier, &QObject::destroyed, [] {
        handleStopSignals(SIG_DFL);
        close(stopEvent);
    });
    handleStopSignals([](int) {
        const uint64_t one = 1;
        [[maybe_unused]] const ssize_t written = write(stopEvent, &one, sizeof one);
    });
}

} // namespace proofdeck
