#pragma once

#include "app/desktop/page.h"
#include "models/domain/target.h"

namespace proofdeck {

/// Stands for a tab of last time until it is first shown, so that many tabs do not slow the start.
class DormantPage : public Page
{
    Q_OBJECT

public:
    explicit DormantPage(const ReviewId &id) : Page(id.key(), id.label()), m_id(id) {}

    /// A copy, since the page that is made from it replaces this one.
    [[nodiscard]] ReviewId id() const { return m_id; }
    void wake() override {}

private:
    ReviewId m_id;
};

} // namespace proofdeck
