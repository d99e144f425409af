#include "app/store/mergestore.h"

#include "models/domain/enumnames.h"

namespace proofdeck {

namespace {

constexpr std::array plannedMergeStateNames{"waiting"_L1, "sent"_L1, "given-up"_L1};

} // namespace

Result<std::optional<PlannedMerge>> MergeStore::load() const
{
    const auto rows = select(u"SELECT method, head, base, message, deletes_branch, state, planned, problem "
                             "FROM planned_merge WHERE topic = :topic"_s);
    if (!rows)
        return failure(rows);
    if (rows->isEmpty())
        return std::nullopt;
    const QVariantList &row = rows->first();
    NameReader names;
    const PlannedMerge merge{{names.read<MergeMethod>(mergeMethodNames, row[0].toString()), row[1].toString(),
                              row[2].toString(), row[3].toString(), row[4].toBool()},
                             names.read<PlannedMerge::State>(plannedMergeStateNames, row[5].toString()),
                             QDateTime::fromMSecsSinceEpoch(row[6].toLongLong()),
                             row[7].toString()};
    return names.checked(std::optional(merge));
}

Result<> MergeStore::save(const PlannedMerge &merge) const
{
    const MergeRequest &request = merge.request;
    return run(u"INSERT OR REPLACE INTO planned_merge VALUES (:topic, ?, ?, ?, ?, ?, ?, ?, ?)"_s,
               {nameIn(mergeMethodNames, request.method), request.head, request.base, request.message,
                request.deletesBranch, nameIn(plannedMergeStateNames, merge.state), merge.planned.toMSecsSinceEpoch(),
                merge.problem});
}

Result<> MergeStore::replace(const PlannedMerge &before, const PlannedMerge &after) const
{
    return database().transaction([&]() -> Result<> {
        const auto stored = load();
        if (!stored)
            return failure(stored);
        return *stored == before ? save(after) : failure(Error::Kind::Cancelled, Tr::tr("The merge was called off."));
    });
}

Result<> MergeStore::remove() const
{
    return run(u"DELETE FROM planned_merge WHERE topic = :topic"_s);
}

} // namespace proofdeck
