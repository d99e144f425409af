#pragma once

#include "app/forge/forge.h"
#include "app/review/services.h"
#include "models/domain/agentmark.h"

namespace proofdeck {

/// The account that publishes for the agent: its own if that is signed in, else the user's.
struct PostingAccount
{
    /// Use cases that are given these act as that account.
    Services services;
    ForgePtr forge;
    /// Unknown if nobody is signed in.
    User user;
    /// The settings name it as the agent, though it is signed in as the user.
    bool isNamedAgent = false;

    [[nodiscard]] bool isAgent() const { return services.role == Role::Agent || isNamedAgent; }
    /// `body` as it is posted.
    [[nodiscard]] QString signedPost(const QString &body, const AgentMark &mark, const QString &agentName) const
    {
        return withAgentMark(body, mark, isAgent() ? QString() : agentName);
    }
};

Task<PostingAccount> findPostingAccount(Services services, RepoRef repo);

} // namespace proofdeck
