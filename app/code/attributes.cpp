#include "app/code/attributes.h"

#include "app/git/blobreader.h"
#include "app/system/threadpool.h"

#include <QDir>
#include <QTemporaryDir>

#include <set>

namespace proofdeck {

namespace {

constexpr auto generatedAttribute = "linguist-generated"_L1;

struct AttributeQuery
{
    QStringList paths;
    /// Those that could apply to them, nearest to the root first.
    QStringList files;
};

AttributeQuery attributeQueryFor(QStringList paths)
{
    paths.removeIf(std::not_fn(isRepositoryPath));
    std::set<std::pair<qsizetype, QString>> folders{{0, {}}};
    for (const QString &path : std::as_const(paths)) {
        qsizetype depth = 0;
        for (qsizetype slash = path.indexOf(u'/'); slash >= 0; slash = path.indexOf(u'/', slash + 1))
            folders.emplace(++depth, path.first(slash + 1));
    }
    QStringList files;
    for (const auto &[depth, folder] : folders)
        files.append(folder + ".gitattributes"_L1);
    return {paths, files};
}

Result<> writeAttributeFiles(const QTemporaryDir &scratch, const QHash<QString, QByteArray> &contents)
{
    if (!scratch.isValid())
        return failure(Error::Kind::Storage, Tr::tr("Cannot make a temporary folder: %1.").arg(scratch.errorString()));
    for (const auto &[path, content] : contents.asKeyValueRange()) {
        QFile file(scratch.filePath(path));
        QDir().mkpath(QFileInfo(file).path());
        if (!file.open(QIODevice::WriteOnly) || file.write(content) != content.size())
            return failure(Error::Kind::Storage,
                           Tr::tr("Cannot write %1: %2.").arg(file.fileName(), file.errorString()));
    }
    return {};
}

/// Git 2.39 reads attributes only from a checkout, so it gets one that holds nothing else.
Task<GeneratedMarks> checkAttributes(LifetimePtr lifetime, QHash<QString, QByteArray> contents, QStringList paths)
{
    if (std::ranges::none_of(contents,
                             [](const QByteArray &content) { return content.contains(generatedAttribute.data()); }))
        co_return GeneratedMarks();
    const QTemporaryDir scratch;
    if (const auto written = writeAttributeFiles(scratch, contents); !written)
        co_return failure(written);
    const Git git = Git(lifetime, scratch.filePath(u".git"_s))
                        .withWorkTree(scratch.path())
                        .withSetting(u"core.attributesFile"_s, u"/dev/null"_s);
    if (const auto made = co_await git.run({u"init"_s, u"--quiet"_s, u"--template="_s}); !made)
        co_return failure(made);
    const auto answer = co_await git.run({u"check-attr"_s, u"-z"_s, u"--stdin"_s, generatedAttribute},
                                         paths.join(QChar(0)).toUtf8() + '\0');
    if (!answer)
        co_return failure(answer);

    GeneratedMarks marks;
    const QByteArrayList fields = answer->split('\0');
    for (qsizetype at = 0; at + 2 < fields.size(); at += 3) {
        if (const QByteArray &value = fields[at + 2]; value != "unspecified")
            marks.insert(QString::fromUtf8(fields[at]), value != "unset" && value != "false");
    }
    co_return marks;
}

} // namespace

Task<GeneratedMarks> readGeneratedMarks(Clone clone, QString commit, QStringList paths)
{
    const auto query = co_await runOnThreadPool(clone.lifetime, std::bind_front(attributeQueryFor, paths));
    if (!query)
        co_return failure(query);
    const auto contents = co_await readFiles(clone, commit, query->files);
    if (!contents)
        co_return failure(contents);
    co_return co_await checkAttributes(clone.lifetime, *contents, query->paths);
}

Task<GeneratedMarks> readGeneratedMarks(LifetimePtr lifetime, FileStore files, QString commit, QStringList paths,
                                        qsizetype mostFolders)
{
    const auto query = co_await runOnThreadPool(lifetime, std::bind_front(attributeQueryFor, paths));
    if (!query)
        co_return failure(query);
    std::vector<std::pair<QString, Task<QByteArray>>> reads;
    for (const QString &path : query->files.mid(0, mostFolders))
        reads.emplace_back(path, files.read(commit, path));

    QHash<QString, QByteArray> contents;
    for (auto &[path, read] : reads) {
        const auto content = co_await read;
        if (content)
            contents.insert(path, *content);
        else if (content.error().kind != Error::Kind::NotFound)
            co_return failure(content);
    }
    co_return co_await checkAttributes(lifetime, contents, query->paths);
}

} // namespace proofdeck
