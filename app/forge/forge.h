#pragma once

#include "app/forge/httpclient.h"
#include "app/forge/serverprofile.h"
#include "models/domain/capabilities.h"
#include "models/domain/discussion.h"
#include "models/domain/draft.h"

namespace proofdeck {

/// How a person gets a token that will do.
struct TokenGuide
{
    QUrl page;
    /// What the server calls that page.
    QString place;
    QStringList scopes;
};

struct TopicQuery
{
    /// Only those that changed since then, if it is valid.
    QDateTime since;
    bool onlyOpen = false;
    /// Paging stops once it has as many. 0 for no limit.
    int most = 0;
};

/// Open pull requests in all repositories.
struct PullSearch
{
    enum class Kind { ReviewRequested, Reviewed, Own, ByAuthor };

    Kind kind = Kind::Own;
    /// For `ByAuthor`: who opened them, and whose repositories to look in.
    QString author;
    QString owner;
};

/// One server, as one user or anonymously. Everything that differs between forges lies behind this.
/// The tasks that it returns do not need it to stay alive.
class Forge
{
public:
    Forge() = default;
    virtual ~Forge() = default;
    Q_DISABLE_COPY_MOVE(Forge)

    /// “Forgejo 16.0.7”, to show and not to decide by.
    [[nodiscard]] virtual QString product() const = 0;
    [[nodiscard]] virtual Capabilities capabilities() const = 0;
    [[nodiscard]] virtual bool hasToken() const = 0;
    [[nodiscard]] virtual TokenGuide tokenGuide() const = 0;

    /// What the server has left out of the lists and diffs that were read through this object.
    [[nodiscard]] virtual QList<Error> omissions() const = 0;
    /// Makes the running reads, and any later ones, fail as cancelled. Writes go on.
    virtual void cancelReads() = 0;

    virtual Task<User> viewer() = 0;
    /// The viewer, if the token has every scope in `tokenGuide`. Changes nothing on the server.
    virtual Task<User> checkToken() = 0;
    /// The viewer with an address for commits, a private one if they hide their own.
    virtual Task<User> committer() = 0;
    /// False also if the server will not say.
    virtual Task<bool> hasWriteAccess(const RepoRef &repo, const QString &login) = 0;
    virtual Task<GitRemote> gitRemote(const RepoRef &repo) = 0;

    virtual Task<QList<ListedTopic>> topics(const RepoRef &repo, const TopicQuery &query) = 0;
    /// By topic, when a comment was last written or edited, as far as that was since then.
    virtual Task<QHash<int, QDateTime>> commentedSince(const RepoRef &repo, const QDateTime &since) = 0;
    /// Open and closed ones that hold all of `words`.
    virtual Task<QList<ListedTopic>> searchTopics(const RepoRef &repo, const QString &words, int most) = 0;
    /// At most a few hundred. Needs a token.
    virtual Task<QList<ListedTopic>> searchPulls(const PullSearch &search) = 0;
    /// Of the repositories that the viewer works in. Needs a token.
    virtual Task<QStringList> repositoryOwners() = 0;
    /// The logins of those who can be given work there.
    virtual Task<QStringList> collaborators(const RepoRef &repo) = 0;
    virtual Task<Topic> topic(const TopicRef &ref) = 0;
    virtual Task<Discussion> discussion(const Topic &topic, const User &viewer) = 0;
    virtual Task<QList<Reaction>> reactions(const TopicRef &ref, const Comment &comment) = 0;
    virtual Task<QList<Check>> checks(const RepoRef &repo, const QString &commit) = 0;
    /// Oldest first.
    virtual Task<QList<Commit>> commits(const TopicRef &ref) = 0;
    /// The repository's labels, then its organisation's if those may be listed.
    virtual Task<QList<Label>> labels(const RepoRef &repo) = 0;
    /// Streams the pull request's diff as git writes it, and gives how many files had to be left out.
    virtual Task<int> diff(const TopicRef &ref, ByteSink sink) = 0;
    /// The head that `diff` would be of now, which can lag behind a push. With `awaited`, it gives that a few seconds
    /// to catch up. Empty for an issue. It costs the server far less than `topic`.
    virtual Task<QString> diffHead(const TopicRef &ref, const QString &awaited) = 0;
    /// `commit` must be a full id. Fails as `NotFound` when the commit or the file is not there. It is cached.
    virtual Task<QByteArray> file(const RepoRef &repo, const QString &commit, const QString &path) = 0;
    /// Fails as `NotFound` when the default branch has no such file.
    virtual Task<QByteArray> defaultBranchFile(const RepoRef &repo, const QString &path) = 0;
    /// Any web address that a post in `repo` names. The token goes along only to this server.
    virtual Task<QByteArray> image(const RepoRef &repo, const QUrl &url) = 0;

    /// Also publishes the viewer's pending review. Gives the review's id once the server confirms the verdict.
    /// A failure may leave some of the comments in a pending review.
    virtual Task<qint64> submitReview(const TopicRef &ref, const OutgoingReview &review) = 0;
    /// Only with `Capabilities::repliesToThreads`. Like `postComment`, gives the `forgeId`.
    virtual Task<qint64> reply(const TopicRef &ref, const Thread &thread, const QString &body) = 0;
    /// Only with `Capabilities::resolvesThreads`. Safe to repeat.
    virtual Task<> setResolved(const TopicRef &ref, const Thread &thread, bool isResolved) = 0;
    virtual Task<> deletePendingReview(const TopicRef &ref, qint64 id) = 0;
    /// Only with `Capabilities::deletesReviews`. Deletes a review that the viewer submitted, with its comments, and
    /// succeeds once it is seen to be gone.
    virtual Task<> deleteReview(const TopicRef &ref, qint64 id) = 0;
    virtual Task<Topic> createIssue(const RepoRef &repo, const QString &title, const QString &body,
                                    const QList<Label> &labels) = 0;
    virtual Task<qint64> postComment(const TopicRef &ref, const QString &body) = 0;
    virtual Task<> editComment(const TopicRef &ref, const Comment &comment, const QString &body) = 0;
    /// Adds or removes one label and touches no other, except those of its exclusive scope. Safe to repeat.
    virtual Task<> setLabel(const TopicRef &ref, const Label &label, bool isApplied) = 0;
    /// The viewer's. Safe to repeat.
    virtual Task<> setReaction(const TopicRef &ref, const Comment &comment, const QString &content, bool isSet) = 0;
    /// The same, and says whether it is new. Of two programs that add it at once, only one is told so.
    virtual Task<bool> addReaction(const TopicRef &ref, const Comment &comment, const QString &content) = 0;
    /// Succeeds if it is gone already.
    virtual Task<> deleteComment(const TopicRef &ref, const Comment &comment) = 0;
};

using ForgePtr = std::shared_ptr<Forge>;

/// An app's id and key as one secret, to be kept like a token. Fails if `pem` is no RSA private key.
[[nodiscard]] Result<QString> appSecret(const QString &appId, const QByteArray &pem);
/// Fails for what could not go into a header.
[[nodiscard]] Result<> checkSecret(const QString &secret);

/// Fails if the forge would refuse `body` for its length. `what` begins the message, and is “The text” unless given.
[[nodiscard]] Result<> checkPostLength(const Capabilities &capabilities, const QString &body, const QString &what = {});
/// Makes no request.
[[nodiscard]] Result<ForgePtr> makeForge(const Connection &connection, const ServerProfile &profile);

} // namespace proofdeck
