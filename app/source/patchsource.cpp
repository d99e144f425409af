#include "app/source/patchsource.h"

#include "app/review/inputfile.h"
#include "app/review/load/storeddraft.h"
#include "app/review/local/rounds.h"

namespace proofdeck {

namespace {

Task<OpenReview> openPatchFile(Services services, PatchFile patch)
{
    const auto diff = openPatch(patch);
    if (!diff)
        co_return failure(diff);
    const ReviewSnapshot unreviewed{
        .topic = {.title = patch.label()}, .viewer = {Tr::tr("You")}, .diff = *diff, .local = LocalFacts{patch}};
    const auto snapshot = co_await withRounds(services, std::nullopt, unreviewed);
    if (!snapshot)
        co_return failure(snapshot);
    co_return co_await placeStoredDraft(services, std::nullopt, *snapshot);
}

} // namespace

Task<OpenReview> PatchSource::open(const Request & /*request*/)
{
    return openPatchFile(m_services, m_patch);
}

Task<Comparison> PatchSource::compare(const SnapshotPtr & /*snapshot*/, const DiffScope & /*scope*/)
{
    return readyTask<Comparison>(failure(Error::Kind::Refused, Tr::tr("A patch file has only one version.")));
}

} // namespace proofdeck
