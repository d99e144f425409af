#include "app/store/draftstore.h"

#include "models/domain/textmerge.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace proofdeck {

namespace {

constexpr std::array slotKindNames{
    std::pair{TextSlot::Kind::Summary, "summary"_L1},
    std::pair{TextSlot::Kind::Conversation, "conversation"_L1},
    std::pair{TextSlot::Kind::DraftComment, "comment"_L1},
    std::pair{TextSlot::Kind::Reply, "reply"_L1},
    std::pair{TextSlot::Kind::Edit, "edit"_L1},
    std::pair{TextSlot::Kind::Instruction, "instruction"_L1},
    std::pair{TextSlot::Kind::Seed, "seed"_L1},
    std::pair{TextSlot::Kind::FollowUp, "follow-up"_L1},
    std::pair{TextSlot::Kind::Question, "question"_L1},
    std::pair{TextSlot::Kind::MergeMessage, "merge"_L1},
};

std::optional<DraftComment> readDraftComment(const QVariantList &row)
{
    const auto side = parseSide(row[3].toString());
    const QJsonDocument excerpt = QJsonDocument::fromJson(row[6].toString().toUtf8());
    if (!side || !excerpt.isArray())
        return std::nullopt;
    const LineRange range{row[2].toString(), *side, row[4].toInt(), row[5].toInt()};
    return DraftComment{row[0].toLongLong(),
                        {row[1].toString(), range, excerpt.toVariant().toStringList()},
                        row[7].toString(),
                        row[8].toString()};
}

QVariantList anchorValues(const LineAnchor &anchor)
{
    const LineRange &range = anchor.range;
    const QByteArray excerpt = QJsonDocument(QJsonArray::fromStringList(anchor.excerpt)).toJson(QJsonDocument::Compact);
    return {anchor.commit, range.path, sideName(range.side), range.first, range.last, excerpt};
}

} // namespace

QString slotKindName(TextSlot::Kind kind)
{
    return std::ranges::find(slotKindNames, kind, [](const auto &entry) { return entry.first; })->second;
}

std::optional<TextSlot::Kind> parseSlotKind(const QString &name)
{
    const auto *found = std::ranges::find_if(slotKindNames, [&](const auto &entry) { return entry.second == name; });
    return found == slotKindNames.end() ? std::nullopt : std::optional(found->first);
}

Result<ReviewDraft> DraftStore::load() const
{
    const auto comments = select(u"SELECT id, commit_id, path, side, first_line, last_line, excerpt, body, agent "
                                 "FROM draft_comment WHERE topic = :topic ORDER BY id"_s);
    const auto texts = select(u"SELECT slot, slot_id, text FROM draft_text WHERE topic = :topic"_s);
    const auto verdicts = select(u"SELECT verdict FROM draft_verdict WHERE topic = :topic"_s);
    for (const auto *rows : {&comments, &texts, &verdicts}) {
        if (!*rows)
            return failure(*rows);
    }

    ReviewDraft draft;
    for (const QVariantList &row : *comments) {
        const auto comment = readDraftComment(row);
        if (!comment)
            return database().unreadable(Tr::tr("the draft comment %1").arg(row[0].toString()));
        draft.comments.append(*comment);
    }
    for (const QVariantList &row : *texts) {
        const auto kind = parseSlotKind(row[0].toString());
        if (!kind)
            return database().unreadable(Tr::tr("a text of the kind “%1”").arg(row[0].toString()));
        draft.texts.insert({*kind, row[1].toLongLong()}, row[2].toString());
    }
    for (const QVariantList &row : *verdicts) {
        const auto verdict = parseVerdict(row[0].toString());
        if (!verdict)
            return database().unreadable(Tr::tr("the verdict “%1”").arg(row[0].toString()));
        draft.verdict = *verdict;
    }
    return draft;
}

Result<qint64> DraftStore::addComment(const LineAnchor &anchor, const QString &body, const QString &agent) const
{
    return insert(
        u"INSERT INTO draft_comment (topic, commit_id, path, side, first_line, last_line, excerpt, body, agent) "
        "VALUES (:topic, ?, ?, ?, ?, ?, CAST(? AS TEXT), ?, ?)"_s,
        anchorValues(anchor) << body << agent);
}

Result<> DraftStore::setAnchor(qint64 id, const LineAnchor &anchor) const
{
    return run(u"UPDATE draft_comment SET commit_id = ?, path = ?, side = ?, first_line = ?, last_line = ?, "
               "excerpt = CAST(? AS TEXT) WHERE topic = :topic AND id = ?"_s,
               anchorValues(anchor) << id);
}

Result<> DraftStore::finishComment(qint64 id, const QString &body) const
{
    return database().transaction([&]() -> Result<> {
        const TextSlot slot{TextSlot::Kind::DraftComment, id};
        const auto updated =
            select(u"UPDATE draft_comment SET body = ? WHERE topic = :topic AND id = ? RETURNING id"_s, {body, id});
        if (!updated)
            return failure(updated);
        // Another program may have sent or discarded the comment meanwhile.
        return updated->isEmpty() ? moveText(slot, conversationSlot) : removeText(slot);
    });
}

Result<> DraftStore::removeComment(qint64 id) const
{
    return database().transaction([&] {
        const auto removed = run(u"DELETE FROM draft_comment WHERE topic = :topic AND id = ?"_s, {id});
        return removed ? removeText({TextSlot::Kind::DraftComment, id}) : removed;
    });
}

Result<> DraftStore::removeBlankComments() const
{
    return database().transaction([&]() -> Result<> {
        const auto draft = load();
        if (!draft)
            return failure(draft);
        Result<> done;
        for (const DraftComment &comment : draft->comments) {
            if (done && isBlank(draft->latestBody(comment)))
                done = removeComment(comment.id);
        }
        return done;
    });
}

Result<> DraftStore::setText(TextSlot slot, const QString &text) const
{
    const bool keepsOriginal = slot.kind == TextSlot::Kind::Edit || slot.kind == TextSlot::Kind::Seed;
    return run(u"INSERT INTO draft_text VALUES (:topic, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET text = excluded.text"_s,
               {slotKindName(slot.kind), slot.id, text, keepsOriginal ? text : QVariant()});
}

Result<QString> DraftStore::changeText(TextSlot slot, const QString &before, const QString &after) const
{
    QString merged;
    const auto changed = database().transaction([&]() -> Result<> {
        const auto rows = select(u"SELECT text FROM draft_text WHERE topic = :topic AND slot = ? AND slot_id = ?"_s,
                                 {slotKindName(slot.kind), slot.id});
        if (!rows)
            return failure(rows);
        merged = rows->isEmpty() ? after : mergeEdits(before, after, rows->first().first().toString());
        return setText(slot, merged);
    });
    if (!changed)
        return failure(changed);
    return merged;
}

Result<> DraftStore::closeText(TextSlot slot, const QString &last) const
{
    return run(u"DELETE FROM draft_text WHERE topic = :topic AND slot = ? AND slot_id = ? AND text = ?"_s,
               {slotKindName(slot.kind), slot.id, last});
}

Result<QString> DraftStore::originalOf(TextSlot slot, const QString &otherwise) const
{
    const auto rows = select(u"SELECT original FROM draft_text WHERE topic = :topic AND slot = ? AND slot_id = ?"_s,
                             {slotKindName(slot.kind), slot.id});
    if (!rows)
        return failure(rows);
    return rows->isEmpty() ? otherwise : rows->first().first().toString();
}

Result<> DraftStore::setOriginal(TextSlot slot, const QString &text) const
{
    return run(u"UPDATE draft_text SET original = ? WHERE topic = :topic AND slot = ? AND slot_id = ?"_s,
               {text, slotKindName(slot.kind), slot.id});
}

Result<> DraftStore::removeText(TextSlot slot) const
{
    return run(u"DELETE FROM draft_text WHERE topic = :topic AND slot = ? AND slot_id = ?"_s,
               {slotKindName(slot.kind), slot.id});
}

Result<> DraftStore::setVerdict(Verdict verdict) const
{
    return run(u"INSERT OR REPLACE INTO draft_verdict VALUES (:topic, ?)"_s, {verdictName(verdict)});
}

Result<> DraftStore::discardReview() const
{
    return database().transaction([&] {
        Result<> done = run(u"DELETE FROM draft_comment WHERE topic = :topic"_s);
        if (done)
            done = run(u"DELETE FROM draft_text WHERE topic = :topic AND slot IN (?, ?)"_s,
                       {slotKindName(TextSlot::Kind::DraftComment), slotKindName(TextSlot::Kind::Summary)});
        if (done)
            done = run(u"DELETE FROM outbox WHERE topic = :topic"_s);
        return done ? setVerdict(Verdict::Comment) : done;
    });
}

Result<> DraftStore::removeSent(const ReviewDraft &sent) const
{
    return database().transaction([&]() -> Result<> {
        const auto draft = load();
        if (!draft)
            return failure(draft);
        Result<> done;
        for (const DraftComment &comment : draft->writtenComments()) {
            const DraftComment *asSent = sent.comment(comment.id);
            if (done && asSent && asSent->body == comment.body)
                done = removeComment(comment.id);
        }
        for (const auto &[slot, text] : sent.texts.asKeyValueRange()) {
            if (done && draft->texts.value(slot) == text)
                done = removeText(slot);
        }
        return done && sent.texts.contains(summarySlot) ? setVerdict(Verdict::Comment) : done;
    });
}

Result<> DraftStore::moveText(TextSlot slot, TextSlot to) const
{
    return database().transaction([&]() -> Result<> {
        const auto draft = load();
        if (!draft)
            return failure(draft);
        QStringList parts{draft->texts.value(to), draft->texts.value(slot)};
        parts.removeIf([](const QString &part) { return isBlank(part); });
        const auto kept = setText(to, parts.join("\n\n"_L1));
        return kept ? removeText(slot) : kept;
    });
}

} // namespace proofdeck
