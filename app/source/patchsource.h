#pragma once

#include "app/source/changesource.h"

namespace proofdeck {

/// A `.diff` or `.patch` file. It is read again at each opening.
class PatchSource : public ChangeSource
{
public:
    PatchSource(Services services, const PatchFile &patch)
        : m_services(std::move(services))
        , m_patch{patch.absolutePath()}
    {
    }

    Traits traits() const override { return {}; }
    Task<OpenReview> open(const Request &request) override;
    Task<Comparison> compare(const SnapshotPtr &snapshot, const DiffScope &scope) override;
    std::optional<FileStore> files() const override { return std::nullopt; }

private:
    Services m_services;
    PatchFile m_patch;
};

} // namespace proofdeck
