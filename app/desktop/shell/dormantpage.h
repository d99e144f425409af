#pragma once

#include "app/desktop/page.h"

namespace proofdeck {

/// Stands for a tab of last time until it is first shown, so that many tabs do not slow the start.
class DormantPage : public Page
{
    Q_OBJECT

public:
    DormantPage(const QString &target, const QString &reference) : Page(target, reference) {}

    void wake() override {}
};

} // namespace proofdeck
