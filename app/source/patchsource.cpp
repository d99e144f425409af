#include "app/source/patchsource.h"

#include "app/review/inputfile.h"

namespace proofdeck {

Task<OpenReview> PatchSource::open(const Request & /*request*/)
{
    const auto diff = openPatch(m_patch);
    if (!diff)
        return readyTask<OpenReview>(failure(diff));

    const auto snapshot = std::make_shared<ReviewSnapshot>();
    snapshot->diff = *diff;
    snapshot->fetched = QDateTime::currentDateTimeUtc();
    return readyTask<OpenReview>(OpenReview{snapshot});
}

Task<Comparison> PatchSource::compare(const SnapshotPtr & /*snapshot*/, const DiffScope & /*scope*/)
{
    return readyTask<Comparison>(failure(Error::Kind::Refused, Tr::tr("A patch file has only one version.")));
}

} // namespace proofdeck
