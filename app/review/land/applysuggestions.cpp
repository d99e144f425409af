#include "app/review/land/applysuggestions.h"

#include "app/review/account/accounts.h"
#include "app/review/land/editpull.h"
#include "app/review/load/forgereader.h"
#include "app/review/load/readingclone.h"
#include "models/diff/suggestions.h"

namespace proofdeck {

namespace {

using SuggestionsByPath = QMap<QString, QList<Suggestion>>;

Result<SuggestionsByPath> findSuggestions(const ReviewSnapshot &snapshot, const QList<qint64> &commentIds)
{
    const Topic &topic = snapshot.topic;
    if (!topic.pull || topic.state != Topic::State::Open)
        return failure(Error::Kind::Refused, Tr::tr("%1 is not an open pull request.").arg(topic.ref.label()));
    if (!topic.pull->headRepo || topic.pull->headRef.isEmpty())
        return failure(Error::Kind::Refused, Tr::tr("%1 has no branch to commit to.").arg(topic.ref.label()));
    SuggestionsByPath byPath;
    for (const qint64 id : QSet(commentIds.begin(), commentIds.end())) {
        const auto suggestion = findSuggestion(snapshot, id);
        if (!suggestion)
            return failure(suggestion);
        byPath[suggestion->range.path].append(*suggestion);
    }
    return byPath;
}

/// Where the forge anchors a comment to one line, only that line was followed.
Task<QByteArray> suggestedContent(FileStore files, QString head, QList<Suggestion> suggestions)
{
    const auto now = co_await files.read(head, suggestions.first().range.path);
    if (!now)
        co_return now;
    for (const Suggestion &suggestion : std::as_const(suggestions)) {
        const LineAnchor &written = suggestion.written;
        if (written.commit == head || written.range.count() == 1)
            continue;
        const auto then = co_await files.read(written.commit, written.range.path);
        if (!then && then.error().kind != Error::Kind::NotFound)
            co_return then;
        if (!then || !replacesSameLines(suggestion, *then, *now))
            co_return changedUnderSuggestion(suggestion.range);
    }
    co_return withSuggestions(*now, suggestions);
}

QString suggestionsMessage(const SuggestionsByPath &byPath, const QString &subject)
{
    QStringList credits;
    qsizetype count = 0;
    for (const QList<Suggestion> &suggestions : byPath) {
        for (const Suggestion &suggestion : suggestions)
            credits.append("Suggested-by: "_L1 + suggestion.author.login.simplified());
        count += suggestions.size();
    }
    credits.sort();
    credits.removeDuplicates();
    const QString usual = count == 1 ? u"Apply a suggestion from review to %1"_s.arg(byPath.firstKey().simplified())
                                     : u"Apply %1 suggestions from review"_s.arg(count);
    return (isBlank(subject) ? usual : subject.trimmed()) + "\n\n"_L1 + credits.join(u'\n') + u'\n';
}

Task<QString> commitSuggestions(Clone clone, ForgePtr forge, Topic topic, SuggestionsByPath byPath, QString message)
{
    const QString head = topic.revision().head;
    const FileStore files = forgeFiles(forge, topic.ref.repo);
    QMap<QString, QByteArray> contents;
    for (const QString &path : byPath.keys()) {
        const auto content = co_await suggestedContent(files, head, byPath.value(path));
        if (!content)
            co_return failure(content);
        contents.insert(path, *content);
    }
    const auto tree = co_await treeWithFiles(clone, head, contents);
    if (!tree)
        co_return tree;
    const auto parent = co_await readCommitDraft(clone, head);
    if (!parent)
        co_return failure(parent);
    if (parent->tree == *tree)
        co_return failure(Error::Kind::Refused,
                          Tr::tr("The branch has those lines already, so there is nothing to commit."));
    const auto author = co_await forge->accounts().committer();
    if (!author)
        co_return failure(author);
    const CommitDraft draft{*tree, {head}, suggestionsMessage(byPath, message), *author};
    co_return co_await makeCommit(clone, draft);
}

} // namespace

Task<QString> applySuggestions(Services services, SnapshotPtr snapshot, QList<qint64> commentIds, QString message)
{
    const auto byPath = findSuggestions(*snapshot, commentIds);
    if (!byPath)
        co_return failure(byPath);
    const Topic topic = snapshot->topic;
    const QString head = topic.revision().head;
    const auto forge = co_await connectSignedIn(services, topic.ref.repo.server);
    if (!forge)
        co_return failure(forge);
    const QStringList commits{head};
    const auto clone = co_await codeOfTopic(services, topic).open(services.network, commits);
    if (!clone)
        co_return failure(clone);
    const auto commit = co_await commitSuggestions(*clone, *forge, topic, *byPath, message);
    if (!commit)
        co_return commit;

    const auto current = co_await (*forge)->topics().topic(topic.ref);
    if (!current)
        co_return failure(current);
    if (current->state != Topic::State::Open)
        co_return failure(Error::Kind::Refused,
                          Tr::tr("%1 is no longer open, so nothing was committed.").arg(topic.ref.label()));
    // A push would also bring back a branch that was deleted, or commits that were taken off it.
    const RepoRef repo = *topic.pull->headRepo;
    const QString name = topic.pull->headRef;
    const auto before = co_await (*forge)->merging().branch(repo, name);
    if (!before)
        co_return failure(before);
    if (before->tip != head)
        co_return failure(
            Error::Kind::HeadMoved,
            Tr::tr("The branch has moved on to %1, so nothing was committed.").arg(shortCommit(before->tip)),
            Tr::tr("Look at it as it is now, and try again."));
    const auto remote = co_await (*forge)->repositories().gitRemote(repo);
    if (!remote)
        co_return failure(remote);
    const auto pushed = co_await pushCommit(*clone, *remote, *commit, name);
    const bool isPushed = pushed.has_value();
    const auto after = co_await awaitTopic(services, *forge, topic.ref, [isPushed, head](const Topic &now) {
        return !isPushed || now.revision().head != head;
    });
    if (isPushed || (after && *after && (*after)->revision().head == *commit))
        co_return commit;
    const auto tip = co_await (*forge)->merging().branch(repo, name);
    co_return tip && tip->tip == *commit ? commit : failure(pushed);
}

} // namespace proofdeck
