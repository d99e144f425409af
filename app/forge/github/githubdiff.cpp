#include "app/forge/github/githubdiff.h"

#include "app/forge/github/githubmergebase.h"
#include "app/git/clone.h"

namespace proofdeck::github {
namespace {

QByteArray quotedPath(const QByteArray &prefix, const QString &path)
{
    QByteArray quoted;
    for (const char byte : prefix + path.toUtf8()) {
        if (static_cast<unsigned char>(byte) < ' ' || byte == '"' || byte == '\\')
            quoted += '\\' + QByteArray::number(byte, 8).rightJustified(3, '0');
        else
            quoted += byte;
    }
    return '"' + quoted + '"';
}

/// A file without a patch may be binary, empty, only renamed, or too large. The list does not say which.
bool isSurelyBinary(const QJsonObject &file)
{
    static const QRegularExpression suffix(uR"(\.(png|jpe?g|gif|webp|ico|pdf|zip|gz|jar|woff2?|ttf|otf|mp[34])$)"_s,
                                           QRegularExpression::CaseInsensitiveOption);
    return file["changes"_L1] == 0 && file["filename"_L1].toString().contains(suffix);
}

bool isOnlyRenamed(const QJsonObject &file)
{
    return file["changes"_L1] == 0 && file["status"_L1] == "renamed"_L1;
}

bool isWithheld(const QJsonObject &file)
{
    return !file.contains("patch"_L1) && !isOnlyRenamed(file) && !isSurelyBinary(file);
}

/// By path, before and after.
struct FileModes
{
    QHash<QString, QByteArray> before;
    QHash<QString, QByteArray> after;
};

/// Fails as `TooLarge` if the server cuts the tree short.
Task<QHash<QString, QByteArray>> fetchModesAt(RestApi api, RepoRef repo, QString commit)
{
    const auto tree = co_await api.object(repoRoute(repo) + "/git/trees/"_L1 + commit + "?recursive=1"_L1);
    if (!tree)
        co_return failure(tree);
    if (tree->value("truncated"_L1).toBool())
        co_return failure(Error::Kind::TooLarge, Tr::tr("%1 has too many files to list.").arg(repo.fullName()));
    QHash<QString, QByteArray> modes;
    for (const QJsonObject &entry : objectsIn(tree->value("tree"_L1)))
        modes.insert(entry["path"_L1].toString(), QByteArray::number(entry["mode"_L1].toString().toInt()));
    co_return modes;
}

/// The list of files does not tell a program or a link from a plain file.
Task<FileModes> fetchModes(RestApi api, Topic topic)
{
    if (topic.revision().mergeBase.isEmpty())
        co_return failure(Error::Kind::TooLarge, Tr::tr("The server does not name the merge base."));
    auto afterTask = fetchModesAt(api, topic.ref.repo, topic.revision().head);
    const auto before = co_await fetchModesAt(api, topic.ref.repo, topic.revision().mergeBase);
    if (!before)
        co_return failure(before);
    const auto after = co_await afterTask;
    if (!after)
        co_return failure(after);
    co_return FileModes{*before, *after};
}

QByteArray asGitDiff(const QJsonObject &file, const FileModes &modes)
{
    const QString path = file["filename"_L1].toString();
    const QString oldPath = file["previous_filename"_L1].toString(path);
    const QString status = file["status"_L1].toString();
    QByteArray text = "diff --git " + quotedPath("a/", oldPath) + ' ' + quotedPath("b/", path) + '\n';
    const QByteArray oldMode = modes.before.value(oldPath, "100644");
    const QByteArray newMode = modes.after.value(path, "100644");
    if (status == "added"_L1)
        text += "new file mode " + newMode + '\n';
    else if (status == "removed"_L1)
        text += "deleted file mode " + oldMode + '\n';
    else if (oldMode != newMode)
        text += "old mode " + oldMode + "\nnew mode " + newMode + '\n';
    if (const QByteArray verb = status == "copied"_L1 ? "copy" : "rename"; oldPath != path)
        text += verb + " from " + quotedPath({}, oldPath) + '\n' + verb + " to " + quotedPath({}, path) + '\n';
    if (isWithheld(file))
        return text + withheldDiffHeader + '\n';
    if (!file.contains("patch"_L1))
        return isOnlyRenamed(file) ? text : text + "Binary files differ\n";
    return text + "--- " + (status == "added"_L1 ? "/dev/null" : quotedPath("a/", oldPath)) + "\n+++ "
        + (status == "removed"_L1 ? "/dev/null" : quotedPath("b/", path)) + '\n' + file["patch"_L1].toString().toUtf8()
        + '\n';
}

Task<QByteArray> diffByGit(RestApi api, Topic topic)
{
    const Connection connection = api.client().connection();
    const Revision revision = topic.revision();
    const auto remote = co_await api.gitRemote(topic.repoForGit());
    if (!remote)
        co_return failure(remote);
    // Apart from the agent's clone, which needs the history that this one leaves out.
    const auto clone = co_await openClone(connection.network, connection.dataFolder + "/shallow"_L1, topic.ref.repo);
    if (!clone)
        co_return failure(clone);
    const QStringList commits{revision.mergeBase, revision.head};
    if (const auto fetched = co_await fetchCommits(*clone, *remote, commits, 1); !fetched)
        co_return failure(fetched);
    co_return co_await diffBetween(*clone, revision.mergeBase, revision.head);
}

/// GitHub also gives up on a large answer with a 5xx.
bool isRefusedForSize(const Error &error)
{
    return error.kind == Error::Kind::TooLarge || error.kind == Error::Kind::Server;
}

Task<Topic> fetchPull(RestApi api, TopicRef ref)
{
    const auto json = co_await api.object(pullRoute(ref));
    if (!json)
        co_return failure(json);
    co_return co_await readPullWithMergeBase(api, ref, *json);
}

/// From the list of files, or by git if that has gaps. Gives how many files are left out.
Task<int> assembleDiff(RestApi api, TopicRef ref, ByteSink sink)
{
    const auto pull = co_await api.object(pullRoute(ref));
    if (!pull)
        co_return failure(pull);
    const auto files = co_await api.pagedList(pullRoute(ref) + "/files"_L1);
    if (!files && !isRefusedForSize(files.error()))
        co_return failure(files);
    const auto topic = co_await fetchPull(api, ref);
    if (!topic)
        co_return failure(topic);
    const auto modes = co_await fetchModes(api, *topic);
    if (!modes && !isRefusedForSize(modes.error()))
        co_return failure(modes);

    const int unlisted =
        files ? std::max(0, pull->value("changed_files"_L1).toInt() - static_cast<int>(files->size())) : 0;
    if (!files || !modes || unlisted > 0 || std::ranges::any_of(*files, isWithheld)) {
        const auto made = co_await diffByGit(api, *topic);
        if (made) {
            sink(*made);
            co_return 0;
        }
        if (!files || made.error().kind == Error::Kind::Cancelled)
            co_return failure(made);
        if (!modes)
            api.client().noteOmission(
                {Error::Kind::TooLarge,
                 Tr::tr("Changes to the modes of files are not shown. %1").arg(made.error().message)});
    }
    const FileModes known = modes.value_or(FileModes());
    for (const QJsonObject &file : *files)
        sink(asGitDiff(file, known));
    co_return unlisted;
}

} // namespace

Task<> fetchPlainDiff(const RestApi &api, const TopicRef &ref, ByteSink sink)
{
    return withoutValue(api.send({.method = "GET",
                                  .url = api.url(pullRoute(ref)),
                                  .sink = std::move(sink),
                                  .accept = "application/vnd.github.diff"}));
}

Task<int> fetchDiff(RestApi api, TopicRef ref, ByteSink sink)
{
    const auto whole = co_await fetchPlainDiff(api, ref, sink);
    if (whole)
        co_return 0;
    if (!isRefusedForSize(whole.error()))
        co_return failure(whole);
    co_return co_await assembleDiff(api, ref, sink);
}

} // namespace proofdeck::github
