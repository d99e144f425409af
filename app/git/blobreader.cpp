#include "app/git/blobreader.h"

#include "models/domain/text.h"

#include <QHash>
#include <QSet>

namespace proofdeck {

namespace {

constexpr qint64 largestBlob = qint64(8) << 20;

/// By `COMMIT:PATH`.
using Blobs = QHash<QByteArray, QByteArray>;

/// For each name, git prints “ID TYPE SIZE” and then the object, or else the name and why it has none.
Blobs parseBatch(const QByteArrayList &names, const QByteArray &output)
{
    Blobs blobs;
    qsizetype at = 0;
    for (const QByteArray &name : names) {
        const qsizetype end = output.indexOf('\n', at);
        if (end < 0)
            break;
        const QByteArray header = output.mid(at, end - at);
        at = end + 1;
        if (header.startsWith(name))
            continue;

        const QByteArrayList fields = header.split(' ');
        const qsizetype size = fields.value(2).toLongLong();
        if (fields.value(1) == "blob")
            blobs.insert(name, output.mid(at, size));
        at += size + 1;
    }
    return blobs;
}

Task<QByteArrayList> smallOnesOf(Clone clone, QByteArrayList names)
{
    const auto output =
        co_await clone.git().run({u"cat-file"_s, u"--batch-check=%(objectsize)"_s}, names.join('\n') + '\n');
    if (!output)
        co_return failure(output);
    const QByteArrayList sizes = output->split('\n');
    QByteArrayList small;
    for (qsizetype at = 0; at < names.size(); ++at) {
        bool exists = false;
        if (sizes.value(at).toLongLong(&exists) <= largestBlob && exists)
            small.append(names.at(at));
    }
    co_return small;
}

Task<Blobs> readBlobs(Clone clone, QByteArrayList wanted)
{
    const auto names = co_await smallOnesOf(clone, wanted);
    if (!names)
        co_return failure(names);
    if (names->isEmpty())
        co_return Blobs();
    const auto output = co_await clone.git().run({u"cat-file"_s, u"--batch"_s}, names->join('\n') + '\n');
    if (!output)
        co_return failure(output);
    co_return parseBatch(*names, *output);
}

/// Git reads a name up to the end of its line.
bool canBeAskedFor(const QString &commit, const QString &path)
{
    return isCommitId(commit) && !path.contains(u'\n') && !path.contains(u'\r');
}

Task<std::optional<QByteArray>> noBlob()
{
    co_return std::optional<QByteArray>();
}

} // namespace

Task<QHash<QString, QByteArray>> readFiles(Clone clone, QString commit, QStringList paths)
{
    const auto nameOf = [commit](const QString &path) -> QByteArray { return commit.toUtf8() + ':' + path.toUtf8(); };
    QByteArrayList names;
    for (const QString &path : std::as_const(paths)) {
        if (canBeAskedFor(commit, path))
            names.append(nameOf(path));
    }
    const auto blobs = co_await readBlobs(clone, names);
    if (!blobs)
        co_return failure(blobs);
    QHash<QString, QByteArray> files;
    for (const QString &path : std::as_const(paths)) {
        if (const auto blob = blobs->constFind(nameOf(path)); blob != blobs->cend())
            files.insert(path, *blob);
    }
    co_return files;
}

class BlobReader::Batch : public QObject
{
    Q_OBJECT

public:
    explicit Batch(Clone clone) : m_clone(std::move(clone)) {}

    [[nodiscard]] bool takesMore() const { return !m_hasBegun; }

signals:
    void finished();

private:
    friend BlobReader;

    Clone m_clone;
    QSet<QByteArray> m_names;
    bool m_hasBegun = false;
    Result<Blobs> m_blobs = cancelled();
};

Task<std::optional<QByteArray>> BlobReader::read(const Clone &clone, const QString &commit, const QString &path)
{
    if (!canBeAskedFor(commit, path))
        return noBlob();

    std::shared_ptr<Batch> batch = m_latest.lock();
    if (!batch || !batch->takesMore() || batch->m_clone.folder != clone.folder) {
        batch = std::make_shared<Batch>(clone);
        m_latest = batch;
    }
    return readIn(batch, commit.toUtf8() + ':' + path.toUtf8());
}

/// The first reader of a batch runs git, and the others wait for it.
Task<std::optional<QByteArray>> BlobReader::readIn(std::shared_ptr<Batch> batch, QByteArray name)
{
    const LifetimePtr lifetime = batch->m_clone.lifetime;
    const bool isFirst = batch->m_names.isEmpty();
    batch->m_names.insert(name);

    if (isFirst) {
        const auto waited = co_await sleepFor(lifetime, std::chrono::milliseconds(0));
        batch->m_hasBegun = true;
        if (waited)
            batch->m_blobs = co_await readBlobs(batch->m_clone, batch->m_names.values());
        emit batch->finished();
    } else {
        co_await lifetime->until(batch.get(), &Batch::finished);
    }

    if (!batch->m_blobs)
        co_return failure(batch->m_blobs);
    const auto blob = batch->m_blobs->constFind(name);
    if (blob == batch->m_blobs->cend())
        co_return std::optional<QByteArray>();
    co_return std::optional(*blob);
}

} // namespace proofdeck

#include "blobreader.moc"
