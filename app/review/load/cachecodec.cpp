#include "app/review/load/cachecodec.h"

#include <QDataStream>
#include <QIODevice>

namespace proofdeck {

namespace {

/// Raise it with any change to the fields below, or to `DiffLine`.
constexpr quint32 cacheFormat = 6;

// A structured binding names every field, so one that is added to a type and not here does not compile.
#define FIELDS(Type, ...)                                                                                              \
    auto fieldsOf(Type &value) /* NOLINT(bugprone-macro-parentheses) */                                                \
    {                                                                                                                  \
        auto &[__VA_ARGS__] = value;                                                                                   \
        return std::tie(__VA_ARGS__);                                                                                  \
    }

FIELDS(Error, kind, message, advice)
FIELDS(RepoRef, server, owner, name)
FIELDS(TopicRef, repo, number)
FIELDS(User, login, avatar, email)
FIELDS(Label, id, name, description, color, exclusive, org)
FIELDS(Check, name, description, state, url, isJob, id, hasAnnotations)
FIELDS(Commit, id, message, author, created, url, parents)
FIELDS(Revision, mergeBase, head)
FIELDS(Topic::Pull, revision, baseBranch, headBranch, isDraft, headRepo, headRef, isFromFork, baseTip, defaultBranch,
       hasConflicts, isBlocked, isBeingChecked, assignees, additions, deletions, mergeCommit)
FIELDS(Topic, ref, title, body, author, state, created, labels, url, pull, stamp, repoId, currentRepo)
FIELDS(ListedTopic, topic, isPull, updated)
FIELDS(LineRange, path, side, first, last)
FIELDS(LineAnchor, commit, range, excerpt)
FIELDS(Replacement, range, excerpt)
FIELDS(Placement, range, fit, replacement, patchSubject)
FIELDS(Comment, id, kind, author, body, created, url, forgeId, reviewId, updated, mayHaveReactions, partOf)
FIELDS(InlineComment, comment, anchor, resolver, inReplyTo, placed, isTraced)
FIELDS(Review, id, verdict, summary, dismissed, stale, head)
FIELDS(PendingReview, id, body, comments)
FIELDS(TopicEvent, id, kind, actor, created, label, commits, reviewer, formerBase, base)
FIELDS(Discussion, comments, reviews, inlineComments, events, pending, warnings)
FIELDS(Thread, anchor, placement, comments, resolver, hasOwnReplies, code)
FIELDS(Capabilities, takesPosts, longestRange, commentsOnFiles, requestChangesWithoutSummary, repliesToThreads,
       joinsThreadsByLine, mergesPendingReview, resolvesThreads, reactsToSummaries, listsLineEdits, deletesReviews,
       anchorsToReviewedCommit, rerunsJobs, runsJobsOnMerges, longestPost, mostCommentedLines, mostCommentedBytes,
       sourceFolder, sourceQuery, pictureHosts)
FIELDS(Encoding, name)
FIELDS(VersionEncodings, before, after)
FIELDS(Hunk, oldFirst, oldCount, newFirst, newCount, begin, end, section)
FIELDS(FileDiff, path, oldPath, status, oldMode, newMode, isBinary, isWithheld, isOnlyWhitespace, reachesEnd, isListing,
       additions, deletions, subject, remark, blob, encodings, content, lines, hunks)
FIELDS(CachedTopic, snapshot, placements)
FIELDS(CachedOpening, topic, files)
FIELDS(VersionBase, branch, mergeBase)
FIELDS(DiffScope, kind, from, to, fromBase, toBase)
FIELDS(Comparison, scope, diff, isRebased, conflicts)
FIELDS(ReadingPlan, order, generated)
FIELDS(InboxEntry, section, listed, note, checks, file, stackedOn)
FIELDS(Inbox, entries, problems, fetched, secondLooks)

#undef FIELDS

/// Only a topic's is cached, which has nothing `local`.
auto fieldsOf(ReviewSnapshot &snapshot)
{
    auto &[topic, viewer, diff, discussion, threads, checks, commits, warnings, capabilities, fetched, isCached,
           newerHead, newerBase, local] = snapshot;
    return std::tie(topic, viewer, diff, discussion, threads, checks, commits, warnings, capabilities, fetched,
                    isCached, newerHead, newerBase);
}

/// Reads or writes, so that one description of a type serves for both.
template<bool Reads>
class Coder
{
public:
    explicit Coder(QDataStream &stream) : m_stream(stream) { stream.setVersion(QDataStream::Qt_6_4); }

    template<typename T>
    void code(T &value)
    {
        if constexpr (requires { fieldsOf(value); })
            std::apply([this](auto &...fields) { (this->code(fields), ...); }, fieldsOf(value));
        else if constexpr (Reads)
            m_stream >> value;
        else
            m_stream << value;
    }

    template<typename T>
    void code(QList<T> &list)
    {
        list.resize(sizeOf(list));
        for (T &item : list)
            code(item);
    }

    template<typename T>
    void code(std::vector<T> &list)
    {
        list.resize(sizeOf(list));
        if constexpr (std::is_same_v<T, DiffLine>) {
            auto *bytes = reinterpret_cast<char *>(list.data());
            const auto size = static_cast<int>(list.size() * sizeof(T));
            Reads ? m_stream.readRawData(bytes, size) : m_stream.writeRawData(bytes, size);
        } else {
            for (T &item : list)
                code(item);
        }
    }

    template<typename Key, typename T>
    void code(QHash<Key, T> &hash)
    {
        QList<Key> keys = hash.keys();
        code(keys);
        for (const Key &key : std::as_const(keys))
            code(hash[key]);
    }

    template<typename T>
    void code(std::optional<T> &value)
    {
        bool isThere = value.has_value();
        code(isThere);
        if (isThere && !value)
            value = T{};
        if (isThere)
            code(*value);
    }

    void code(FilePtr &file)
    {
        if constexpr (Reads)
            file = std::make_shared<FileDiff>();
        // Writing changes nothing, and what is read into is ours alone.
        code(const_cast<FileDiff &>(*file));
    }

    void code(Diff &diff)
    {
        QList<FilePtr> files = diff.files();
        int unlisted = diff.unlistedFiles();
        code(files);
        code(unlisted);
        if constexpr (Reads) {
            diff.append(files);
            diff.setUnlistedFiles(unlisted);
        }
    }

private:
    template<typename List>
    qint64 sizeOf(const List &list)
    {
        qint64 size = std::ssize(list);
        code(size);
        return size;
    }

    QDataStream &m_stream;
};

} // namespace

template<typename T>
QByteArray encodeForCache(T value)
{
    QByteArray bytes;
    QDataStream stream(&bytes, QIODevice::WriteOnly);
    Coder<false>(stream << cacheFormat).code(value);
    return bytes;
}

template<typename T>
std::optional<T> decodeFromCache(const std::optional<QByteArray> &bytes)
{
    QDataStream stream(bytes.value_or(QByteArray()));
    quint32 format = 0;
    stream >> format;
    if (format != cacheFormat)
        return std::nullopt;
    T value;
    Coder<true>(stream).code(value);
    return stream.status() == QDataStream::Ok && stream.atEnd() ? std::optional(std::move(value)) : std::nullopt;
}

template QByteArray encodeForCache(CachedTopic);
template QByteArray encodeForCache(CachedOpening);
template std::optional<CachedOpening> decodeFromCache(const std::optional<QByteArray> &);
template QByteArray encodeForCache(Diff);
template QByteArray encodeForCache(Comparison);
template QByteArray encodeForCache(Inbox);
template QByteArray encodeForCache(ReadingPlan);
template std::optional<ReadingPlan> decodeFromCache(const std::optional<QByteArray> &);
template std::optional<CachedTopic> decodeFromCache(const std::optional<QByteArray> &);
template std::optional<Diff> decodeFromCache(const std::optional<QByteArray> &);
template std::optional<Comparison> decodeFromCache(const std::optional<QByteArray> &);
template std::optional<Inbox> decodeFromCache(const std::optional<QByteArray> &);

} // namespace proofdeck
