#pragma once

#include "models/domain/result.h"

#include <QJsonObject>

#include <functional>

namespace proofdeck {

/// Splits a stream into one JSON object per line. Programs also print banners and logs there; those are noise.
class JsonLines
{
public:
    struct Handlers
    {
        std::function<void(const QJsonObject &)> object;
        /// Whole lines, often several.
        std::function<void(const QByteArray &)> noise;
    };

    explicit JsonLines(Handlers handlers) : m_handlers(std::move(handlers)) {}

    /// Fails for a line of more than 32 MiB.
    Result<> feed(const QByteArray &bytes);
    /// Reads a last line that lacks its line feed.
    void finish();

private:
    Handlers m_handlers;
    QByteArray m_unfinished;
};

} // namespace proofdeck
