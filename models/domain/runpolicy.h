#pragma once

#include <QStringList>

namespace proofdeck {

/// What a run may read, change and publish. Each is one constant, so they are compared by address.
struct RunPolicy
{
    enum class Checkout {
        /// The agent cannot write there.
        ReadOnly,
        /// What the agent edits there is thrown away.
        Scratch,
        /// What the agent edits there becomes a proposed commit.
        Tracked,
    };

    /// In JSON and in the store.
    QString name;
    /// By their names in `models/rules/tools.cpp`. Apart from its reply and its commit, a run can propose only what
    /// one of these records.
    QStringList tools;
    Checkout checkout = Checkout::Scratch;
    /// The branch is the agent's own, so its commit may be pushed without a person.
    bool ownsBranch = false;
    /// Tells the agent, in English, what it may do with code.
    QString codeRule;
};

/// The policies that several kinds of run share.
namespace runpolicies {

[[nodiscard]] QStringList readingTools();

/// For an issue.
[[nodiscard]] const RunPolicy *conversation();
/// For somebody else's pull request, and for any review.
[[nodiscard]] const RunPolicy *pullRequest();
/// For the agent's own pull request.
[[nodiscard]] const RunPolicy *implementer();

} // namespace runpolicies

} // namespace proofdeck
