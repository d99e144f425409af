#pragma once

#include <QSocketNotifier>

#include <memory>

namespace proofdeck {

[[nodiscard]] bool isInputTerminal();
[[nodiscard]] bool isOutputTerminal();

/// Signals when standard input can be read.
[[nodiscard]] QSocketNotifier *watchStandardInput(QObject *parent);

/// While it lives, a terminal on standard input does not show what is typed, but for the end of the line.
class HiddenTyping
{
public:
    HiddenTyping();
    ~HiddenTyping();
    Q_DISABLE_COPY_MOVE(HiddenTyping)

private:
    struct Mode;

    /// Null if standard input is no terminal.
    std::unique_ptr<Mode> m_usual;
};

} // namespace proofdeck
