#pragma once

#include "models/domain/result.h"

#include <QMutex>
#include <QTemporaryFile>

namespace proofdeck {

/// Holds a log on disk under no name, so that nothing is left of it however the program ends. Any thread may read it.
class LogFile
{
public:
    [[nodiscard]] static Result<std::shared_ptr<LogFile>> create(const QString &folder);

    Result<> append(QByteArrayView bytes);
    [[nodiscard]] QByteArray read(qint64 offset, qint64 size);
    [[nodiscard]] qint64 size() const { return m_size; }

private:
    [[nodiscard]] std::unexpected<Error> writeFailure() const;

    QMutex m_mutex;
    QTemporaryFile m_file;
    qint64 m_size = 0;
};

} // namespace proofdeck
