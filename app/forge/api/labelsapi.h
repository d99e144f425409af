#pragma once

#include "app/forge/api/subjectapi.h"
#include "models/domain/topic.h"

namespace proofdeck {

/// The labels that a repository offers, and those on a topic.
class LabelsApi : public SubjectApi
{
public:
    /// The repository's labels, then its organisation's if those may be listed.
    virtual Task<QList<Label>> list(const RepoRef &repo) const = 0;
    /// Adds or removes one label and touches no other, except those of its exclusive scope. Safe to repeat.
    virtual Task<> setLabel(const TopicRef &ref, const Label &label, bool isApplied) const = 0;
};

} // namespace proofdeck
