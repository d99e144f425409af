#include "models/rules/tooltext.h"

#include "models/diff/difftext.h"
#include "models/domain/agentmark.h"
#include "models/rules/seedtext.h"

namespace proofdeck {

namespace {

QString commentText(const Comment &comment, const QString &did = u"wrote"_s)
{
    return u"%1 %2 (id %3, %4):\n%5"_s.arg(spanned(comment.author.login), did, QString::number(comment.id),
                                           comment.created.toUTC().toString(Qt::ISODate),
                                           fenced(withoutAgentMark(comment.body)));
}

QString topicLine(const Topic &topic, bool isPull)
{
    QStringList labels;
    for (const Label &label : topic.labels)
        labels.append(spanned(label.name));
    return u"#%1 %2: %3 %4 by %5%6"_s.arg(QString::number(topic.ref.number), spanned(topic.title),
                                          stateName(topic.state), isPull ? u"pull request"_s : u"issue"_s,
                                          spanned(topic.author.login),
                                          labels.isEmpty() ? QString() : ", labelled "_L1 + labels.join(", "_L1));
}

} // namespace

QString topicText(const ReviewSnapshot &snapshot)
{
    QList<std::pair<Comment, QString>> entries;
    for (const Comment &comment : snapshot.discussion.comments)
        entries.append({comment, u"wrote"_s});
    for (const Review &review : snapshot.discussion.reviews) {
        if (review.saysSomething())
            entries.append(
                {review.summary,
                 "reviewed with "_L1 + verdictName(review.verdict) + (review.dismissed ? " (dismissed)"_L1 : ""_L1)});
    }
    std::ranges::sort(entries, {}, [](const auto &entry) { return entry.first.timeOrder(); });
    QStringList parts{topicLine(snapshot.topic, snapshot.topic.pull.has_value()),
                      commentText(openingPost(snapshot.topic), u"opened it"_s)};
    for (const auto &[comment, did] : std::as_const(entries))
        parts.append(commentText(comment, did));
    return parts.join("\n\n"_L1);
}

QString threadsText(const ReviewSnapshot &snapshot)
{
    QStringList parts;
    for (const Thread &thread : snapshot.threads) {
        const LineRange &range = thread.placement.range;
        parts.append(u"## %1, %2 line %3%4%5"_s.arg(spanned(range.path), sideName(range.side),
                                                    QString::number(range.last),
                                                    thread.placement.isOutdated() ? u" (changed since)"_s : QString(),
                                                    thread.isResolved() ? u" (resolved)"_s : QString()));
        for (const Comment &comment : thread.comments)
            parts.append(commentText(comment));
    }
    return parts.isEmpty() ? u"There are no comments on lines."_s : parts.join("\n\n"_L1);
}

QString checksText(const ReviewSnapshot &snapshot)
{
    static constexpr std::array states{"failed"_L1, "pending"_L1, "warning"_L1, "passed"_L1, "skipped"_L1};
    QStringList lines;
    for (const Check &check : snapshot.checks)
        lines.append(
            QString(u"- %1: %2 %3 %4"_s.arg(spanned(check.name), states[static_cast<size_t>(check.state)],
                                            isBlank(check.description) ? QString() : spanned(check.description),
                                            check.url.toString(QUrl::FullyEncoded)))
                .trimmed());
    for (const Error &warning : snapshot.warnings)
        lines.append(warning.message);
    return lines.isEmpty() ? u"The head has no checks."_s : lines.join(u'\n');
}

QString searchText(const QList<ListedTopic> &found, int ownNumber)
{
    QStringList lines;
    for (const ListedTopic &listed : found) {
        if (listed.topic.ref.number != ownNumber)
            lines.append("- "_L1 + topicLine(listed.topic, listed.isPull));
    }
    return lines.isEmpty() ? u"Nothing else matches. Try fewer or other words."_s : lines.join(u'\n');
}

Result<QString> diffText(const Diff &diff, const QString &path)
{
    QString text;
    for (const FilePtr &file : diff.files()) {
        if (path.isEmpty() || file->path == path || file->oldPath == path)
            text += unifiedText(*file, std::numeric_limits<qsizetype>::max());
    }
    if (text.isEmpty() && !path.isEmpty())
        return failure(Error::Kind::NotFound, u"The diff has no file %1."_s.arg(spanned(path)), changedFilesText(diff));
    return text.isEmpty() ? u"The diff is empty."_s : fenced(text.chopped(1));
}

QString changedFilesText(const Diff &diff)
{
    constexpr qsizetype mostNamed = 40;
    QStringList paths;
    for (const FilePtr &file : diff.files().mid(0, mostNamed))
        paths.append(spanned(file->path));
    if (diff.files().size() > mostNamed)
        paths.append(u"and %1 more"_s.arg(diff.files().size() - mostNamed));
    return u"The pull request changes %1."_s.arg(paths.isEmpty() ? u"nothing"_s : paths.join(", "_L1));
}

QString pageOf(const QString &text, qsizetype offset)
{
    constexpr qsizetype pageSize = 40'000;
    offset = std::clamp<qsizetype>(offset, 0, text.size());
    QString page = cutAtCharacter(text.mid(offset, pageSize + 2), pageSize);
    if (offset + page.size() == text.size())
        return page;
    if (const qsizetype lineEnd = page.lastIndexOf(u'\n'); lineEnd > pageSize / 2)
        page.truncate(lineEnd + 1);
    const qsizetype next = offset + std::max<qsizetype>(page.size(), 1);
    return page
        + u"\n[Cut after %1 of %2 characters. Call again with offset %1 for more.]"_s.arg(next).arg(text.size());
}

} // namespace proofdeck
