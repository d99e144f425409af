#pragma once

#include "app/forge/api/subjectapi.h"
#include "models/domain/topic.h"

namespace proofdeck {

/// How a person gets a token that will do.
struct TokenGuide
{
    QUrl page;
    /// What the server calls that page.
    QString place;
    QStringList scopes;
};

/// The account that a token belongs to.
class AccountsApi : public SubjectApi
{
public:
    [[nodiscard]] virtual TokenGuide tokenGuide() const = 0;

    virtual Task<User> viewer() const = 0;
    /// The viewer, if the token has every scope in `tokenGuide`. Changes nothing on the server.
    virtual Task<User> checkToken() const = 0;
    /// The viewer with an address for commits, a private one if they hide their own.
    virtual Task<User> committer() const = 0;
};

} // namespace proofdeck
