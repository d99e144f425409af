#pragma once

#include "app/source/changesource.h"

namespace proofdeck {

/// The work on a branch of the user's own checkout. Each opening takes the files as they are then, quiet or not.
class CheckoutSource : public ChangeSource
{
public:
    CheckoutSource(Services services, Checkout checkout);

    Traits traits() const override { return {.opensInBackground = true, .hasHistory = true}; }
    Task<OpenReview> open(const Request &request) override;
    Task<Comparison> compare(const SnapshotPtr &snapshot, const DiffScope &scope) override;
    std::optional<FileStore> files() const override { return m_files; }
    std::optional<CodeStore> code(const ReviewSnapshot &snapshot) const override;

private:
    Services m_services;
    Checkout m_checkout;
    FileStore m_files;
};

} // namespace proofdeck
