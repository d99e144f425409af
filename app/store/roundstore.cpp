#include "app/store/roundstore.h"

#include "models/domain/json.h"

#include <QJsonDocument>

namespace proofdeck {

namespace {

QJsonObject roundRecord(const Round &round)
{
    const auto commentRecord = [](const RoundComment &comment) {
        return QJsonObject{
            {u"anchor"_s, anchorJson(comment.anchor)}, {u"body"_s, comment.body}, {u"outdated"_s, comment.isOutdated}};
    };
    return {{u"verdict"_s, verdictName(round.verdict)},
            {u"summary"_s, round.summary},
            {u"base"_s, round.revision.mergeBase},
            {u"head"_s, round.revision.head},
            {u"created"_s, round.created.toString(Qt::ISODateWithMs)},
            {u"comments"_s, jsonList(round.comments, commentRecord)}};
}

std::optional<Round> readRoundRecord(const QJsonDocument &record)
{
    const auto verdict = parseVerdict(record["verdict"_L1].toString());
    if (!verdict)
        return std::nullopt;
    Round round{.verdict = *verdict,
                .summary = record["summary"_L1].toString(),
                .revision = {record["base"_L1].toString(), record["head"_L1].toString()},
                .created = QDateTime::fromString(record["created"_L1].toString(), Qt::ISODateWithMs)};
    for (const QJsonValue comment : record["comments"_L1].toArray()) {
        const auto anchor = readAnchorJson(comment["anchor"_L1]);
        if (!anchor)
            return std::nullopt;
        round.comments.append({*anchor, comment["body"_L1].toString(), comment["outdated"_L1].toBool()});
    }
    return round;
}

} // namespace

Result<QList<Round>> RoundStore::load() const
{
    const auto rows = select(u"SELECT id, record FROM round WHERE topic = :topic ORDER BY id"_s);
    if (!rows)
        return failure(rows);
    QList<Round> rounds;
    for (const QVariantList &row : *rows) {
        auto round = readRoundRecord(QJsonDocument::fromJson(row[1].toString().toUtf8()));
        if (!round)
            return database().unreadable(Tr::tr("the round %1").arg(row[0].toString()));
        round->id = row[0].toLongLong();
        round->number = static_cast<int>(rounds.size()) + 1;
        rounds.append(*round);
    }
    return rounds;
}

Result<> RoundStore::add(const Round &round) const
{
    return run(u"INSERT INTO round (topic, record) VALUES (:topic, ?)"_s,
               {QString::fromUtf8(QJsonDocument(roundRecord(round)).toJson(QJsonDocument::Compact))});
}

} // namespace proofdeck
