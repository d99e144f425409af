#include "app/review/checks/logfile.h"

#include "app/store/folders.h"
#include "models/domain/text.h"

namespace proofdeck {

Result<std::shared_ptr<LogFile>> LogFile::create(const QString &folder)
{
    if (const auto made = makePrivateFolder(folder); !made)
        return failure(made);
    auto log = std::make_shared<LogFile>();
    log->m_file.setFileTemplate(folder + "/log"_L1);
    if (!log->m_file.open())
        return log->writeFailure();
    return log;
}

Result<> LogFile::append(QByteArrayView bytes)
{
    const QMutexLocker locker(&m_mutex);
    if (!m_file.seek(m_size) || m_file.write(bytes.data(), bytes.size()) != bytes.size() || !m_file.flush())
        return writeFailure();
    m_size += bytes.size();
    return {};
}

QByteArray LogFile::read(qint64 offset, qint64 size)
{
    const QMutexLocker locker(&m_mutex);
    return m_file.seek(offset) ? m_file.read(size) : QByteArray();
}

std::unexpected<Error> LogFile::writeFailure() const
{
    return failure(Error::Kind::Storage, Tr::tr("Cannot keep the log on disk: %1.").arg(m_file.errorString()));
}

} // namespace proofdeck
