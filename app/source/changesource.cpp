#include "app/source/changesource.h"

#include "app/source/checkoutsource.h"
#include "app/source/patchsource.h"
#include "app/source/topicsource.h"

namespace proofdeck {

namespace {

std::unique_ptr<ChangeSource> sourceOf(const Services &services, const TopicRef &ref)
{
    return std::make_unique<TopicSource>(services, ref);
}

std::unique_ptr<ChangeSource> sourceOf(const Services &services, const PatchFile &patch)
{
    return std::make_unique<PatchSource>(services, patch);
}

std::unique_ptr<ChangeSource> sourceOf(const Services &services, const Checkout &checkout)
{
    return std::make_unique<CheckoutSource>(services, checkout);
}

} // namespace

std::unique_ptr<ChangeSource> makeChangeSource(const Services &services, const ReviewId &id)
{
    return std::visit([&](const auto &kind) { return sourceOf(services, kind); }, id);
}

} // namespace proofdeck
