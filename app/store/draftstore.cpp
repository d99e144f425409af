#include "app/store/draftstore.h"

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
};

DraftComment readDraftComment(const QVariantList &row)
{
    const Side side = parseSide(row[3].toString()).value_or(Side::New);
    const QStringList excerpt = QJsonDocument::fromJson(row[6].toString().toUtf8()).toVariant().toStringList();
    return {row[0].toLongLong(),
            {row[1].toString(), {row[2].toString(), side, row[4].toInt(), row[5].toInt()}, excerpt},
            row[7].toString(),
            row[8].toString()};
}

} // namespace

Result<QList<TopicRef>> topicsWithDrafts(Database &database)
{
    const auto rows = database.select(u"SELECT topic FROM draft_comment UNION SELECT topic FROM draft_text"_s);
    if (!rows)
        return failure(rows);
    QList<TopicRef> topics;
    for (const QVariantList &row : *rows) {
        if (const auto target = parseTarget(row[0].toString(), {}); target && std::holds_alternative<TopicRef>(*target))
            topics.append(std::get<TopicRef>(*target));
    }
    return topics;
}

QString slotKindName(TextSlot::Kind kind)
{
    return std::ranges::find(slotKindNames, kind, [](const auto &entry) { return entry.first; })->second;
}

TextSlot::Kind parseSlotKind(const QString &name)
{
    const auto *found = std::ranges::find_if(slotKindNames, [&](const auto &entry) { return entry.second == name; });
    return found == slotKindNames.end() ? TextSlot::Kind::Edit : found->first;
}

Result<ReviewDraft> DraftStore::load() const
{
    const auto comments =
        m_database->select(u"SELECT id, commit_id, path, side, first_line, last_line, excerpt, body, agent "
                           "FROM draft_comment WHERE topic = ? ORDER BY id"_s,
                           {m_topic});
    const auto texts = m_database->select(u"SELECT slot, slot_id, text FROM draft_text WHERE topic = ?"_s, {m_topic});
    const auto verdicts = m_database->select(u"SELECT verdict FROM draft_verdict WHERE topic = ?"_s, {m_topic});
    for (const auto *rows : {&comments, &texts, &verdicts}) {
        if (!*rows)
            return failure(*rows);
    }

    ReviewDraft draft;
    for (const QVariantList &row : *comments)
        draft.comments.append(readDraftComment(row));
    for (const QVariantList &row : *texts)
        draft.texts.insert({parseSlotKind(row[0].toString()), row[1].toLongLong()}, row[2].toString());
    for (const QVariantList &row : *verdicts)
        draft.verdict = parseVerdict(row[0].toString()).value_or(Verdict::Comment);
    return draft;
}

Result<qint64> DraftStore::addComment(const LineAnchor &anchor, const QString &body, const QString &agent) const
{
    const LineRange &range = anchor.range;
    const QByteArray excerpt = QJsonDocument(QJsonArray::fromStringList(anchor.excerpt)).toJson(QJsonDocument::Compact);
    return m_database->insert(
        u"INSERT INTO draft_comment (topic, commit_id, path, side, first_line, last_line, excerpt, body, agent) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"_s,
        {m_topic, anchor.commit, range.path, sideName(range.side), range.first, range.last, QString::fromUtf8(excerpt),
         body, agent});
}

Result<> DraftStore::finishComment(qint64 id, const QString &body) const
{
    return m_database->transaction([&]() -> Result<> {
        const TextSlot slot{TextSlot::Kind::DraftComment, id};
        const auto updated =
            m_database->select(u"UPDATE draft_comment SET body = ? WHERE id = ? RETURNING id"_s, {body, id});
        if (!updated)
            return failure(updated);
        // Another program may have sent or discarded the comment meanwhile.
        return updated->isEmpty() ? moveToConversation(slot) : removeText(slot);
    });
}

Result<> DraftStore::removeComment(qint64 id) const
{
    return m_database->transaction([&] {
        const auto removed = m_database->run(u"DELETE FROM draft_comment WHERE id = ?"_s, {id});
        return removed ? removeText({TextSlot::Kind::DraftComment, id}) : removed;
    });
}

Result<> DraftStore::removeBlankComments() const
{
    return m_database->transaction([&]() -> Result<> {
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
    return m_database->run(
        u"INSERT INTO draft_text VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET text = excluded.text"_s,
        {m_topic, slotKindName(slot.kind), slot.id, text, slot.kind == TextSlot::Kind::Edit ? text : QVariant()});
}

Result<QString> DraftStore::originalOf(TextSlot slot, const QString &otherwise) const
{
    const auto rows = m_database->select(
        u"SELECT original FROM draft_text WHERE topic = ? AND slot = ? AND slot_id = ? AND original IS NOT NULL"_s,
        {m_topic, slotKindName(slot.kind), slot.id});
    if (!rows)
        return failure(rows);
    return rows->isEmpty() ? otherwise : rows->first().first().toString();
}

Result<> DraftStore::setOriginal(TextSlot slot, const QString &text) const
{
    return m_database->run(u"UPDATE draft_text SET original = ? WHERE topic = ? AND slot = ? AND slot_id = ?"_s,
                           {text, m_topic, slotKindName(slot.kind), slot.id});
}

Result<> DraftStore::removeText(TextSlot slot) const
{
    return m_database->run(u"DELETE FROM draft_text WHERE topic = ? AND slot = ? AND slot_id = ?"_s,
                           {m_topic, slotKindName(slot.kind), slot.id});
}

Result<> DraftStore::setVerdict(Verdict verdict) const
{
    return m_database->run(u"INSERT OR REPLACE INTO draft_verdict VALUES (?, ?)"_s, {m_topic, verdictName(verdict)});
}

Result<> DraftStore::discardReview() const
{
    return m_database->transaction([&] {
        Result<> done = m_database->run(u"DELETE FROM draft_comment WHERE topic = ?"_s, {m_topic});
        if (done)
            done = m_database->run(
                u"DELETE FROM draft_text WHERE topic = ? AND slot IN (?, ?)"_s,
                {m_topic, slotKindName(TextSlot::Kind::DraftComment), slotKindName(TextSlot::Kind::Summary)});
        return done ? setVerdict(Verdict::Comment) : done;
    });
}

Result<> DraftStore::removeSent(const ReviewDraft &sent) const
{
    return m_database->transaction([&]() -> Result<> {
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

Result<> DraftStore::moveToConversation(TextSlot slot) const
{
    return m_database->transaction([&]() -> Result<> {
        const auto draft = load();
        if (!draft)
            return failure(draft);
        QStringList parts{draft->texts.value(conversationSlot), draft->texts.value(slot)};
        parts.removeIf([](const QString &part) { return isBlank(part); });
        const auto kept = setText(conversationSlot, parts.join("\n\n"_L1));
        return kept ? removeText(slot) : kept;
    });
}

} // namespace proofdeck
