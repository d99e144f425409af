#pragma once

#include "models/domain/text.h"

#include <QStringList>

#include <optional>

namespace proofdeck {

/// A place on the network: `HOST` or `HOST:PORT`.
struct Endpoint
{
    /// In lower case, and an international name in its ASCII form. A leading `*.` stands for any sub-domain.
    QString host;
    /// 0 stands for the web's ports, 80 and 443.
    quint16 port = 0;

    /// Also takes a web address, of which only host and port count.
    [[nodiscard]] static std::optional<Endpoint> parse(const QString &written);

    [[nodiscard]] bool isLoopback() const;
    [[nodiscard]] bool isWildcard() const { return host.startsWith(u'*'); }
    /// Whether listing this one lets a connection to `wanted` through.
    [[nodiscard]] bool admits(const Endpoint &wanted) const;
    /// As it is written in the settings.
    [[nodiscard]] QString text() const;
    bool operator==(const Endpoint &) const = default;
};

/// What a program may reach beyond its checkout.
struct SandboxPolicy
{
    bool isOff = false;
    /// Files and folders, each absolute or starting with `~/`.
    QStringList read;
    QStringList write;
    QList<Endpoint> hosts;

    [[nodiscard]] bool admits(const Endpoint &wanted) const;
    /// All that either allows.
    [[nodiscard]] SandboxPolicy unitedWith(const SandboxPolicy &other) const;
    /// One or two sentences for a preview.
    [[nodiscard]] QString reachText(bool canWriteCode = true) const;
    bool operator==(const SandboxPolicy &) const = default;
};

} // namespace proofdeck
