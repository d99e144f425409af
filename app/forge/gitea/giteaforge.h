#pragma once

#include "app/forge/forge.h"
#include "app/forge/gitea/giteaapi.h"

namespace proofdeck {

/// Gitea, and Forgejo as far as it keeps Gitea's API.
class GiteaForge final : public Forge
{
public:
    explicit GiteaForge(GiteaApi api) : m_api(std::move(api)) {}

    Capabilities capabilities() const override { return {}; }
    bool hasToken() const override { return m_api.client().hasToken(); }
    TokenGuide tokenGuide() const override;
    QUrl permalink(const RepoRef &repo, const QString &commit, const LineRange &range) const override;
    void cancelReads() override { m_api.client().cancelReads(); }

    Task<User> viewer() override;
    Task<User> checkToken() override;
    Task<User> committer() override;
    Task<bool> hasWriteAccess(const RepoRef &repo, const QString &login) override;
    Task<GitRemote> gitRemote(const RepoRef &repo) override;

    Task<QList<ListedTopic>> topics(const RepoRef &repo, const TopicQuery &query) override;
    Task<QList<ListedTopic>> searchTopics(const RepoRef &repo, const QString &words, int most) override;
    Task<Topic> topic(const TopicRef &ref) override;
    Task<Discussion> discussion(const Topic &topic, const User &viewer) override;
    Task<QList<Check>> checks(const RepoRef &repo, const QString &commit) override;
    Task<QList<Commit>> commits(const TopicRef &ref) override;
    Task<QList<Label>> labels(const RepoRef &repo) override;
    Task<> diff(const TopicRef &ref, ByteSink sink) override;
    Task<QByteArray> file(const RepoRef &repo, const QString &commit, const QString &path) override;
    Task<QByteArray> defaultBranchFile(const RepoRef &repo, const QString &path) override;
    Task<QByteArray> image(const QUrl &url) override;

    Task<qint64> submitReview(const TopicRef &ref, const OutgoingReview &review) override;
    Task<> deletePendingReview(const TopicRef &ref, qint64 id) override;
    Task<Topic> createIssue(const RepoRef &repo, const QString &title, const QString &body,
                            const QList<Label> &labels) override;
    Task<qint64> postComment(const TopicRef &ref, const QString &body) override;
    Task<> editComment(const TopicRef &ref, const Comment &comment, const QString &body) override;
    Task<> setLabel(const TopicRef &ref, const Label &label, bool isApplied) override;
    Task<> deleteComment(const TopicRef &ref, const Comment &comment) override;

private:
    GiteaApi m_api;
};

} // namespace proofdeck
