#include "app/forge/gitea/giteatimeline.h"

#include "models/domain/text.h"

namespace proofdeck::gitea {

namespace {

/// Room for the comments of a review that somebody else has pending, whose number the server does not tell.
constexpr qsizetype rowsOfHiddenReview = 250;

/// The timeline has no total. Comments on lines take up rows in it, but are dropped after paging, so an empty page is
/// the end only once the pages before it had room for all of those.
Task<QList<QJsonObject>> readTimelinePages(RestApi api, QString route, CountedList reviews)
{
    qsizetype dropped = reviews.hidden * rowsOfHiddenReview;
    for (const QJsonObject &review : std::as_const(reviews.rows))
        dropped += review["comments_count"_L1].toInt();
    const auto size = co_await fetchPageSize(api);
    if (!size)
        co_return failure(size);

    QList<QJsonObject> rows;
    for (int page = 2;; page += 2) {
        if (const auto checked = checkPageNumber(route, page); !checked)
            co_return failure(checked);
        // Two at once, which for most topics is all of it and the empty page that shows so.
        auto firstTask = api.unpagedList(api.pageRoute(route, page - 1));
        const auto second = co_await api.unpagedList(api.pageRoute(route, page));
        const auto first = co_await firstTask;
        if (!first)
            co_return first;
        if (!second)
            co_return second;
        rows += *first + *second;
        if (second->isEmpty() && qsizetype(page) * *size > rows.size() + dropped)
            break;
    }
    removeRepeatedIds(rows);
    co_return rows;
}

} // namespace

Task<QList<QJsonObject>> probeTimeline(const RestApi &api, const TopicRef &ref)
{
    return api.unpagedList(issueRoute(ref) + "/timeline?limit=1"_L1);
}

Task<QList<QJsonObject>> completeTimeline(RestApi api, TopicRef ref, QList<QJsonObject> probed, CountedList reviews)
{
    if (probed.size() > 1)
        co_return probed;
    // The conversation's own list has a true total, so no comment depends on where the timeline seems to end.
    auto commentsTask = fetchCountedList(api, issueRoute(ref) + "/comments"_L1);
    auto timeline = co_await readTimelinePages(api, issueRoute(ref) + "/timeline"_L1, reviews);
    if (!timeline)
        co_return timeline;
    const auto comments = co_await commentsTask;
    if (!comments)
        co_return failure(comments);
    timeline->removeIf([](const QJsonObject &entry) { return entry["type"_L1] == "comment"_L1; });
    for (QJsonObject comment : comments->rows) {
        comment.insert(u"type"_s, u"comment"_s);
        timeline->append(comment);
    }
    co_return timeline;
}

} // namespace proofdeck::gitea
