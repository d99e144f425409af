#include "app/system/terminal.h"

#include <termios.h>
#include <unistd.h>

namespace proofdeck {

bool isInputTerminal()
{
    return isatty(STDIN_FILENO) != 0;
}

bool isOutputTerminal()
{
    return isatty(STDOUT_FILENO) != 0;
}

QSocketNotifier *watchStandardInput(QObject *parent)
{
    return new QSocketNotifier(STDIN_FILENO, QSocketNotifier::Read, parent);
}

struct HiddenTyping::Mode
{
    termios settings{};
};

HiddenTyping::HiddenTyping()
{
    Mode usual;
    if (tcgetattr(STDIN_FILENO, &usual.settings) != 0)
        return;
    m_usual = std::make_unique<Mode>(usual);
    termios silent = usual.settings;
    silent.c_lflag = (silent.c_lflag & ~ECHO) | ECHONL;
    tcsetattr(STDIN_FILENO, TCSANOW, &silent);
}

HiddenTyping::~HiddenTyping()
{
    if (m_usual)
        tcsetattr(STDIN_FILENO, TCSANOW, &m_usual->settings);
}

} // namespace proofdeck
