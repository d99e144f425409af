#pragma once

#include "app/forge/api/accountsapi.h"
#include "app/forge/api/checksapi.h"
#include "app/forge/api/commentsapi.h"
#include "app/forge/api/filesapi.h"
#include "app/forge/api/labelsapi.h"
#include "app/forge/api/mergingapi.h"
#include "app/forge/api/pullsapi.h"
#include "app/forge/api/reactionsapi.h"
#include "app/forge/api/repositoriesapi.h"
#include "app/forge/api/reviewsapi.h"
#include "app/forge/api/searchapi.h"
#include "app/forge/api/topicsapi.h"
#include "app/forge/http/httpclient.h"
#include "app/forge/postlength.h"
#include "app/forge/serverprofile.h"
#include "models/domain/capabilities.h"

#include <memory>

namespace proofdeck {

/// One server, as one user or anonymously. Everything that differs between forges lies behind this.
/// The tasks that its subjects return do not need it to stay alive.
class Forge
{
public:
    /// Has no default, so that a backend which leaves out a subject does not compile.
    template<typename Api>
    struct Required
    {
        Required(std::unique_ptr<Api> implementation) : api(std::move(implementation)) {}
        std::unique_ptr<Api> api;
    };

    struct Subjects
    {
        Required<AccountsApi> accounts;
        Required<ChecksApi> checks;
        Required<CommentsApi> comments;
        Required<FilesApi> files;
        Required<LabelsApi> labels;
        Required<MergingApi> merging;
        Required<PullsApi> pulls;
        Required<ReactionsApi> reactions;
        Required<RepositoriesApi> repositories;
        Required<ReviewsApi> reviews;
        Required<SearchApi> search;
        Required<TopicsApi> topics;
    };

    /// `client` is the one that the subjects send through.
    Forge(std::shared_ptr<HttpClient> client, QString product, Capabilities capabilities, Subjects subjects);
    Q_DISABLE_COPY_MOVE(Forge)

    /// “Forgejo 16.0.7”, to show and not to decide by.
    [[nodiscard]] QString product() const { return m_product; }
    [[nodiscard]] Capabilities capabilities() const { return m_capabilities; }
    [[nodiscard]] const Connection &connection() const { return m_client->connection(); }
    [[nodiscard]] bool hasToken() const { return m_client->hasToken(); }

    /// What the server has left out of the lists and diffs that were read through this object.
    [[nodiscard]] QList<Error> omissions() const { return m_client->omissions(); }
    /// See `Network::connectAhead`.
    void connectAhead() { m_client->connectAhead(); }
    /// Makes the running reads, and any later ones, fail as cancelled. Writes go on.
    void cancelReads() { m_client->cancelReads(); }

    [[nodiscard]] const AccountsApi &accounts() const { return *m_subjects.accounts.api; }
    [[nodiscard]] const ChecksApi &checks() const { return *m_subjects.checks.api; }
    [[nodiscard]] const CommentsApi &comments() const { return *m_subjects.comments.api; }
    [[nodiscard]] const FilesApi &files() const { return *m_subjects.files.api; }
    [[nodiscard]] const LabelsApi &labels() const { return *m_subjects.labels.api; }
    [[nodiscard]] const MergingApi &merging() const { return *m_subjects.merging.api; }
    [[nodiscard]] const PullsApi &pulls() const { return *m_subjects.pulls.api; }
    [[nodiscard]] const ReactionsApi &reactions() const { return *m_subjects.reactions.api; }
    [[nodiscard]] const RepositoriesApi &repositories() const { return *m_subjects.repositories.api; }
    [[nodiscard]] const ReviewsApi &reviews() const { return *m_subjects.reviews.api; }
    [[nodiscard]] const SearchApi &search() const { return *m_subjects.search.api; }
    [[nodiscard]] const TopicsApi &topics() const { return *m_subjects.topics.api; }

private:
    std::shared_ptr<HttpClient> m_client;
    QString m_product;
    Capabilities m_capabilities;
    Subjects m_subjects;
};

using ForgePtr = std::shared_ptr<Forge>;

/// An app's id and key as one secret, to be kept like a token. Fails if `pem` is no RSA private key.
[[nodiscard]] Result<QString> appSecret(const QString &appId, const QByteArray &pem);
/// Fails for what could not go into a header.
[[nodiscard]] Result<> checkSecret(const QString &secret);

/// Makes no request.
[[nodiscard]] Result<ForgePtr> makeForge(const Connection &connection, const ServerProfile &profile);

} // namespace proofdeck
