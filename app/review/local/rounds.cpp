#include "app/review/local/rounds.h"

#include "app/git/versionstore.h"
#include "app/review/account/ownership.h"
#include "app/review/local/checkoutload.h"
#include "app/review/place.h"
#include "app/store/roundstore.h"
#include "models/diff/placement.h"

namespace proofdeck {

namespace {

RoundComment roundCommentOf(const PlacedComment &placed, const Revision &revision)
{
    const auto &[comment, placement] = placed;
    const LineAnchor moved{commitOf(revision, placement.range.side), placement.range, comment.anchor.code()};
    const bool isAsWritten = moved.commit == comment.anchor.commit && moved.range == comment.anchor.range;
    // The lines above its own may be others by now.
    return {isAsWritten || placement.isOutdated() ? comment.anchor : moved, comment.body, placement.isOutdated()};
}

Result<> storeRound(const Services &services, const ReviewSnapshot &snapshot, const ReviewPlan &plan,
                    const Round &round)
{
    const auto earlier = loadRounds(services, snapshot.id());
    if (!earlier)
        return failure(earlier);
    if (earlier->size() + 1 != round.number)
        return failure(Error::Kind::Conflict, Tr::tr("Another window or command has just ended this round."));
    if (auto added = RoundStore(services.database, ownKey(services, snapshot.id())).add(round); !added)
        return added;

    ReviewDraft sent{.texts = {{summarySlot, plan.summary}}};
    for (const PlacedComment &placed : plan.comments)
        sent.comments.append(placed.comment);
    return draftStore(services, snapshot.id()).removeSent(sent);
}

} // namespace

Task<SnapshotPtr> withRounds(Services services, std::optional<FileStore> files, ReviewSnapshot snapshot)
{
    const auto rounds = loadRounds(services, snapshot.id());
    if (!rounds)
        co_return failure(rounds);
    snapshot.local->rounds = *rounds;
    snapshot.discussion = discussionOf(*rounds, snapshot.viewer);
    snapshot.fetched = services.clock->now().toUTC();
    snapshot.capabilities = {
        .takesPosts = false, .longestRange = std::numeric_limits<int>::max(), .commentsOnFiles = true};

    QList<LineAnchor> anchors;
    for (InlineComment &comment : snapshot.discussion.inlineComments) {
        anchors.append(comment.anchor);
        comment.inReplyTo = comment.comment.id;
    }
    const auto placements = co_await placeAnchors(files, snapshot.topic.revision(), snapshot.diff, anchors);
    if (!placements)
        co_return failure(placements);
    snapshot.threads = groupThreads(snapshot.discussion.inlineComments, *placements);
    for (Thread &thread : snapshot.threads)
        thread.code = thread.anchor.code();
    co_return std::make_shared<const ReviewSnapshot>(snapshot);
}

Result<Round> previewRound(const ReviewSnapshot &snapshot, const ReviewPlan &plan)
{
    if (plan.verdict != Verdict::Approve && isBlank(plan.summary) && plan.comments.isEmpty())
        return failure(Error::Kind::BadInput, Tr::tr("Write a summary or a comment, or approve."));
    Round round{.number = static_cast<int>(snapshot.local->rounds.size()) + 1,
                .verdict = plan.verdict,
                .summary = plan.summary,
                .revision = snapshot.topic.revision()};
    QList<PlacedComment> comments = plan.comments;
    std::ranges::sort(comments, {}, [](const PlacedComment &placed) {
        return std::tuple(placed.placement.range.path, placed.placement.range.last, placed.comment.id);
    });
    for (const PlacedComment &placed : std::as_const(comments))
        round.comments.append(roundCommentOf(placed, round.revision));
    return round;
}

Task<Round> endRound(Services services, SnapshotPtr snapshot, ReviewPlan plan)
{
    auto round = previewRound(*snapshot, plan);
    if (!round)
        co_return round;
    round->created = services.clock->now().toUTC();
    if (const Checkout *checkout = snapshot->local->id.checkout()) {
        if (const auto kept = co_await keepVersion(versionStoreOf(services, *checkout), round->revision); !kept)
            co_return failure(kept);
    }
    if (const auto stored =
            services.database->transaction([&] { return storeRound(services, *snapshot, plan, *round); });
        !stored)
        co_return failure(stored);
    co_return round;
}

Result<QList<Round>> loadRounds(const Services &services, const ReviewId &id)
{
    return RoundStore(services.database, ownKey(services, id)).load();
}

} // namespace proofdeck
