#pragma once

#include "app/forge/api/subjectapi.h"
#include "app/system/task.h"
#include "models/domain/merge.h"
#include "models/domain/topic.h"

namespace proofdeck {

/// Merging pull requests, and their branches.
class MergingApi : public SubjectApi
{
public:
    /// For merging into that branch. Needs a token.
    virtual Task<MergeRules> rules(const RepoRef &repo, const QString &base) const = 0;
    /// At once, and only if the head is that of `request`. It deletes no branch.
    virtual Task<> merge(const TopicRef &ref, const MergeRequest &request) const = 0;
    /// Merges the base into the pull request's branch, perhaps a moment later.
    virtual Task<> updateBranch(const TopicRef &ref, const QString &head) const = 0;
    virtual Task<Branch> branch(const RepoRef &repo, const QString &name) const = 0;
    /// The server closes the pull requests that are based on it.
    virtual Task<> deleteBranch(const RepoRef &repo, const QString &name) const = 0;
};

} // namespace proofdeck
