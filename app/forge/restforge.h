#pragma once

#include "app/forge/forge.h"
#include "app/forge/restapi.h"

namespace proofdeck {

/// The requests that are the same on every forge.
class RestForge : public Forge
{
public:
    QString product() const override { return m_profile.text(); }
    bool hasToken() const override { return m_api.client().hasToken(); }
    QList<Error> omissions() const override { return m_api.client().omissions(); }
    void cancelReads() override { m_api.client().cancelReads(); }

    Task<GitRemote> gitRemote(const RepoRef &repo) override { return m_api.gitRemote(repo); }
    Task<QList<ListedTopic>> topics(const RepoRef &repo, const TopicQuery &query) override;
    Task<QHash<int, QDateTime>> commentedSince(const RepoRef &repo, const QDateTime &since) override;
    Task<QStringList> repositoryOwners() override;
    Task<QStringList> collaborators(const RepoRef &repo) override;
    Task<QByteArray> image(const RepoRef &repo, const QUrl &url) override;

    Task<> deletePendingReview(const TopicRef &ref, qint64 id) override;
    Task<> deleteReview(const TopicRef &ref, qint64 id) override;
    Task<qint64> postComment(const TopicRef &ref, const QString &body) override;

protected:
    static constexpr qsizetype largestConfig = qsizetype(1) << 20;

    RestForge(RestApi api, ServerProfile profile) : m_api(std::move(api)), m_profile(std::move(profile)) {}

    [[nodiscard]] const RestApi &api() const { return m_api; }
    [[nodiscard]] const ServerProfile &profile() const { return m_profile; }

    /// A pull request's, or else an issue's. If it is neither, the error tells why.
    Task<QJsonObject> topicJson(const TopicRef &ref) const;
    /// Of a file in a repository.
    Task<QByteArray> bytes(const HttpRequest &request) const;
    /// For an address whose content never changes.
    Task<QByteArray> lastingBytes(const HttpRequest &request) const;
    /// Rows of a search, which each name their repository.
    Task<QList<ListedTopic>> searchResults(const QString &route, const QString &member = {}) const;
    Task<Topic> postIssue(const RepoRef &repo, const QString &title, const QString &body,
                          const QJsonArray &labels) const;
    Task<> patchBody(const QString &route, const QString &body) const;

private:
    RestApi m_api;
    ServerProfile m_profile;
};

Task<QByteArray> fetchPicture(const RestApi &api, const QUrl &url);
/// Where a comment of the conversation is, and on Gitea any other.
[[nodiscard]] QString issueCommentRoute(const TopicRef &ref, const Comment &comment);

/// For an answer whose verdict is not the one that was sent.
[[nodiscard]] std::unexpected<Error> storedOtherwise(const TopicRef &ref, const QJsonObject &stored, Verdict sent);

} // namespace proofdeck
