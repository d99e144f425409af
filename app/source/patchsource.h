#pragma once

#include "app/source/changesource.h"

namespace proofdeck {

/// A `.diff` or `.patch` file, read-only.
class PatchSource : public ChangeSource
{
public:
    explicit PatchSource(const PatchFile &patch) : m_patch{patch.absolutePath()} {}

    Traits traits() const override { return {}; }
    Task<OpenReview> open(const Request &request) override;
    Task<Comparison> compare(const SnapshotPtr &snapshot, const DiffScope &scope) override;
    std::optional<FileStore> files() const override { return std::nullopt; }

private:
    PatchFile m_patch;
};

} // namespace proofdeck
