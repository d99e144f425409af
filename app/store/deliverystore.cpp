#include "app/store/deliverystore.h"

#include "app/store/draftstore.h"
#include "models/domain/json.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace proofdeck {

namespace {

QJsonObject recordReview(const OutgoingReview &review)
{
    const auto recordComment = [](const OutgoingComment &comment) {
        const LineRange &range = comment.range;
        return QJsonObject{{u"path"_s, range.path},
                           {u"side"_s, sideName(range.side)},
                           {u"first"_s, range.first},
                           {u"last"_s, range.last},
                           {u"body"_s, comment.body}};
    };
    return {{u"verdict"_s, verdictName(review.verdict)},
            {u"body"_s, review.body},
            {u"head"_s, review.head},
            {u"comments"_s, jsonList(review.comments, recordComment)}};
}

std::optional<OutgoingReview> recallReview(const QJsonValue &json)
{
    const auto verdict = parseVerdict(json["verdict"_L1].toString());
    if (!verdict)
        return std::nullopt;
    OutgoingReview review{*verdict, json["body"_L1].toString(), json["head"_L1].toString()};
    for (const QJsonValue comment : json["comments"_L1].toArray()) {
        const auto side = parseSide(comment["side"_L1].toString());
        if (!side)
            return std::nullopt;
        review.comments.append(
            {{comment["path"_L1].toString(), *side, comment["first"_L1].toInt(), comment["last"_L1].toInt()},
             comment["body"_L1].toString()});
    }
    return review;
}

QString recordDelivery(const Delivery &delivery)
{
    const auto recordComment = [](const DraftComment &comment) {
        return QJsonObject{{u"id"_s, comment.id}, {u"body"_s, comment.body}};
    };
    const auto recordText = [&](TextSlot slot) {
        return QJsonObject{
            {u"slot"_s, slotKindName(slot.kind)}, {u"id"_s, slot.id}, {u"text"_s, delivery.source.texts.value(slot)}};
    };
    const auto *review = std::get_if<OutgoingReview>(&delivery.payload);
    const auto *reply = std::get_if<OutgoingReply>(&delivery.payload);
    const QJsonObject record{{u"payload"_s,
                              review      ? QJsonValue(recordReview(*review))
                                  : reply ? reply->body
                                          : std::get<QString>(delivery.payload)},
                             {u"reply_to"_s, reply ? QJsonValue(reply->thread.id()) : QJsonValue()},
                             {u"source_comments"_s, jsonList(delivery.source.comments, recordComment)},
                             {u"source_texts"_s, jsonList(delivery.source.texts.keys(), recordText)},
                             {u"fingerprint"_s, delivery.fingerprint},
                             {u"sender"_s, delivery.sender},
                             {u"known_reviews"_s, jsonList(delivery.knownReviews, std::identity())},
                             {u"known_comments"_s, jsonList(delivery.knownComments, std::identity())},
                             {u"had_pending_review"_s, delivery.hadPendingReview},
                             {u"post_id"_s, delivery.postId ? QJsonValue(*delivery.postId) : QJsonValue()},
                             {u"has_arrived"_s, delivery.hasArrived},
                             {u"is_cleared_up"_s, delivery.isClearedUp},
                             {u"was_refused"_s, delivery.wasRefused},
                             {u"is_reported"_s, delivery.isReported},
                             {u"retry_of"_s, delivery.retryOf},
                             {u"checked_head"_s, delivery.checkedHead},
                             {u"checked_base"_s, delivery.checkedBase},
                             {u"is_misplaced"_s, delivery.isMisplaced},
                             {u"pending_comments"_s, delivery.pendingComments},
                             {u"pending_since"_s, delivery.pendingSince.toString(Qt::ISODateWithMs)}};
    return QString::fromUtf8(QJsonDocument(record).toJson(QJsonDocument::Compact));
}

std::optional<Delivery> recallDelivery(qint64 id, const QJsonDocument &json)
{
    const auto recallId = [](const QJsonValue &value) { return value.toInteger(); };
    Delivery delivery{.id = id,
                      .fingerprint = json["fingerprint"_L1].toString(),
                      .sender = json["sender"_L1].toString(),
                      .knownReviews = readJsonList(json["known_reviews"_L1], recallId),
                      .knownComments = readJsonList(json["known_comments"_L1], recallId),
                      .hadPendingReview = json["had_pending_review"_L1].toBool(),
                      .postId =
                          json["post_id"_L1].isDouble() ? std::optional(json["post_id"_L1].toInteger()) : std::nullopt,
                      .hasArrived = json["has_arrived"_L1].toBool(),
                      .isClearedUp = json["is_cleared_up"_L1].toBool(),
                      .wasRefused = json["was_refused"_L1].toBool(),
                      .isReported = json["is_reported"_L1].toBool(),
                      .retryOf = json["retry_of"_L1].toInteger(),
                      .checkedHead = json["checked_head"_L1].toString(),
                      .checkedBase = json["checked_base"_L1].toString(),
                      .isMisplaced = json["is_misplaced"_L1].toBool(),
                      .pendingComments = json["pending_comments"_L1].toInteger(),
                      .pendingSince = QDateTime::fromString(json["pending_since"_L1].toString(), Qt::ISODateWithMs)};

    const QJsonValue payload = json["payload"_L1];
    if (const auto review = recallReview(payload))
        delivery.payload = *review;
    else if (!payload.isString())
        return std::nullopt;
    else if (json["reply_to"_L1].isDouble())
        delivery.payload = OutgoingReply{{.comments = {{json["reply_to"_L1].toInteger()}}}, payload.toString()};
    else
        delivery.payload = payload.toString();

    delivery.source.comments = readJsonList(json["source_comments"_L1], [](const QJsonValue &comment) {
        return DraftComment{comment["id"_L1].toInteger(), {}, comment["body"_L1].toString()};
    });
    for (const QJsonValue text : json["source_texts"_L1].toArray()) {
        const auto kind = parseSlotKind(text["slot"_L1].toString());
        if (!kind)
            return std::nullopt;
        delivery.source.texts.insert({*kind, text["id"_L1].toInteger()}, text["text"_L1].toString());
    }
    return delivery;
}

} // namespace

Result<QList<Delivery>> DeliveryStore::load() const
{
    const auto rows = select(u"SELECT id, record FROM delivery WHERE topic = :topic "
                             "AND (looked_for IS NULL OR looked_for > datetime('now', '-1 day')) ORDER BY id"_s);
    if (!rows)
        return failure(rows);

    QList<Delivery> deliveries;
    for (const QVariantList &row : *rows) {
        const auto delivery = recallDelivery(row[0].toLongLong(), QJsonDocument::fromJson(row[1].toString().toUtf8()));
        if (!delivery)
            return database().unreadable(Tr::tr("the record of post %1").arg(row[0].toString()));
        deliveries.append(*delivery);
    }
    return deliveries;
}

Result<qint64> DeliveryStore::add(const Delivery &delivery) const
{
    if (const auto expired = removeExpired(); !expired)
        return failure(expired);

    // This record must be on the disk before the post leaves, so it alone waits for that.
    if (const auto careful = database().run(u"PRAGMA synchronous = FULL"_s); !careful)
        return failure(careful);
    auto id = insert(u"INSERT INTO delivery (topic, record) VALUES (:topic, ?)"_s, {recordDelivery(delivery)});
    if (const auto quick = database().run(u"PRAGMA synchronous = NORMAL"_s); !quick)
        return failure(quick);
    return id;
}

Result<> DeliveryStore::update(const Delivery &delivery) const
{
    return database().run(
        u"UPDATE delivery SET record = ?, looked_for = CASE WHEN ? THEN datetime('now') END WHERE id = ?"_s,
        {recordDelivery(delivery), !delivery.isMisplaced && (delivery.hasArrived || delivery.isClearedUp),
         delivery.id});
}

Result<> DeliveryStore::remove(qint64 id) const
{
    return database().run(u"DELETE FROM delivery WHERE id = ?"_s, {id});
}

Result<> DeliveryStore::removeExpired() const
{
    return database().run(u"DELETE FROM delivery WHERE looked_for <= datetime('now', '-1 day')"_s);
}

Result<QList<RetriedIssue>> DeliveryStore::retriedIssues() const
{
    const auto rows = select(u"SELECT mark, began, retried FROM retried_issue WHERE topic = :topic"_s);
    if (!rows)
        return failure(rows);
    const auto time = [](const QVariant &seconds) { return QDateTime::fromSecsSinceEpoch(seconds.toLongLong()); };
    QList<RetriedIssue> issues;
    for (const QVariantList &row : *rows)
        issues.append({row[0].toString(), time(row[1]), time(row[2])});
    return issues;
}

Result<> DeliveryStore::addRetriedIssue(const RetriedIssue &issue) const
{
    return run(u"INSERT OR REPLACE INTO retried_issue VALUES (:topic, ?, ?, ?)"_s,
               {issue.mark, issue.began.toSecsSinceEpoch(), issue.retried.toSecsSinceEpoch()});
}

Result<> DeliveryStore::removeRetriedIssue(const QString &mark) const
{
    return run(u"DELETE FROM retried_issue WHERE topic = :topic AND mark = ?"_s, {mark});
}

} // namespace proofdeck
