#pragma once

#include "app/system/lifetime.h"

#include <QNetworkAccessManager>

namespace proofdeck {

/// The program's connections, and its lifetime.
class Network : public Lifetime
{
public:
    explicit Network(std::chrono::milliseconds firstRetryDelay = std::chrono::milliseconds(250))
        : m_firstRetryDelay(firstRetryDelay)
    {
    }

    [[nodiscard]] QNetworkAccessManager &manager() { return m_manager; }
    [[nodiscard]] std::chrono::milliseconds firstRetryDelay() const { return m_firstRetryDelay; }

private:
    QNetworkAccessManager m_manager;
    std::chrono::milliseconds m_firstRetryDelay;
};

using NetworkPtr = std::shared_ptr<Network>;

} // namespace proofdeck
