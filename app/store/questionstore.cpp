#include "app/store/questionstore.h"

#include "models/domain/json.h"

#include <QJsonDocument>

namespace proofdeck {

Result<QList<Question>> QuestionStore::load() const
{
    const auto rows =
        select(u"SELECT id, anchor, draft_comment, run_id, thread_id FROM question WHERE topic = :topic ORDER BY id"_s);
    if (!rows)
        return failure(rows);
    QList<Question> questions;
    for (const QVariantList &row : *rows) {
        const auto anchor = readAnchorJson(QJsonDocument::fromJson(row[1].toString().toUtf8()).object());
        if (!anchor)
            return database().unreadable(Tr::tr("the question %1").arg(row[0].toString()));
        questions.append({row[0].toLongLong(), *anchor, row[2].toString(), row[3].toLongLong(), row[4].toLongLong()});
    }
    return questions;
}

Result<qint64> QuestionStore::add(const Question &question) const
{
    const QByteArray anchor = QJsonDocument(anchorJson(question.anchor)).toJson(QJsonDocument::Compact);
    return insert(
        u"INSERT INTO question (topic, anchor, draft_comment, run_id, thread_id) VALUES (:topic, ?, ?, ?, ?)"_s,
        {QString::fromUtf8(anchor), question.draftComment, question.runId, question.threadId});
}

Result<> QuestionStore::setRun(qint64 id, qint64 runId) const
{
    return run(u"UPDATE question SET run_id = ? WHERE topic = :topic AND id = ?"_s, {runId, id});
}

Result<> QuestionStore::remove(qint64 id) const
{
    return run(u"DELETE FROM question WHERE topic = :topic AND id = ?"_s, {id});
}

} // namespace proofdeck
