#pragma once

#include "app/forge/restforge.h"

namespace proofdeck {

/// Gitea and Forgejo.
class GiteaForge final : public RestForge
{
public:
    GiteaForge(const Connection &connection, const ServerProfile &profile);

    Capabilities capabilities() const override;
    TokenGuide tokenGuide() const override;

    Task<User> viewer() override;
    Task<User> checkToken() override;
    Task<User> committer() override;
    Task<bool> hasWriteAccess(const RepoRef &repo, const QString &login) override;

    Task<QList<ListedTopic>> searchTopics(const RepoRef &repo, const QString &words, int most) override;
    Task<QList<ListedTopic>> searchPulls(const PullSearch &search) override;
    Task<Topic> topic(const TopicRef &ref) override;
    Task<Discussion> discussion(const Topic &topic, const User &viewer) override;
    Task<QList<Reaction>> reactions(const TopicRef &ref, const Comment &comment) override;
    Task<QList<Check>> checks(const RepoRef &repo, const QString &commit) override;
    Task<QList<Commit>> commits(const TopicRef &ref) override;
    Task<QList<Label>> labels(const RepoRef &repo) override;
    Task<int> diff(const TopicRef &ref, ByteSink sink) override;
    Task<QString> diffHead(const TopicRef &ref, const QString &awaited) override;
    Task<QByteArray> file(const RepoRef &repo, const QString &commit, const QString &path) override;
    Task<QByteArray> defaultBranchFile(const RepoRef &repo, const QString &path) override;

    Task<qint64> submitReview(const TopicRef &ref, const OutgoingReview &review) override;
    Task<qint64> reply(const TopicRef &ref, const Thread &thread, const QString &body) override;
    Task<> setResolved(const TopicRef &ref, const Thread &thread, bool isResolved) override;
    Task<Topic> createIssue(const RepoRef &repo, const QString &title, const QString &body,
                            const QList<Label> &labels) override;
    Task<> editComment(const TopicRef &ref, const Comment &comment, const QString &body) override;
    Task<> setLabel(const TopicRef &ref, const Label &label, bool isApplied) override;
    Task<> setReaction(const TopicRef &ref, const Comment &comment, const QString &content, bool isSet) override;
    Task<bool> addReaction(const TopicRef &ref, const Comment &comment, const QString &content) override;
    Task<> deleteComment(const TopicRef &ref, const Comment &comment) override;
};

} // namespace proofdeck
