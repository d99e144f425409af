#include "models/rules/roundtext.h"

#include "models/domain/json.h"
#include "models/domain/posttext.h"
#include "models/rules/seedtext.h"

namespace proofdeck {

namespace {

QString verdictSentence(Verdict verdict)
{
    switch (verdict) {
    case Verdict::Approve:
        return u"Verdict: approved."_s;
    case Verdict::RequestChanges:
        return u"Verdict: changes requested."_s;
    case Verdict::Comment:
        return u"Verdict: comments only."_s;
    }
    std::unreachable();
}

QString commentMarkdown(const RoundComment &comment, qsizetype number)
{
    const LineRange &range = comment.anchor.range;
    QStringList parts{u"## %1. %2"_s.arg(QString::number(number), placeInPost(range))};
    if (comment.isOutdated)
        parts.append(u"This code has changed since the comment was written. It was:"_s);
    else if (range.side == Side::Old && !range.isWholeFile())
        parts.append(u"These lines are numbered as they were before the change."_s);
    if (const QStringList code = comment.anchor.code(); !code.isEmpty())
        parts.append(fenced(code.join(u'\n')));
    parts.append(comment.body.trimmed());
    return parts.join("\n\n"_L1);
}

QJsonObject roundCommentJson(const RoundComment &comment)
{
    const LineRange &range = comment.anchor.range;
    return {{u"path"_s, range.path},
            {u"side"_s, sideName(range.side)},
            {u"line"_s, range.isWholeFile() ? QJsonValue() : range.last},
            {u"start_line"_s, range.count() > 1 ? range.first : QJsonValue()},
            {u"code"_s, comment.anchor.code().join(u'\n')},
            {u"body"_s, comment.body},
            {u"outdated"_s, comment.isOutdated}};
}

} // namespace

QString roundMarkdown(const Round &round, const QString &title)
{
    QStringList parts{u"# Review of %1, round %2"_s.arg(title, QString::number(round.number)),
                      verdictSentence(round.verdict)};
    if (!isBlank(round.summary))
        parts.append(round.summary.trimmed());
    for (qsizetype index = 0; index < round.comments.size(); ++index)
        parts.append(commentMarkdown(round.comments[index], index + 1));
    return parts.join("\n\n"_L1) + u'\n';
}

QJsonObject roundJson(const Round &round)
{
    return {{u"round"_s, round.number},
            {u"verdict"_s, verdictName(round.verdict)},
            {u"body"_s, round.summary},
            {u"comments"_s, jsonList(round.comments, roundCommentJson)}};
}

QString reviewTitle(const ReviewId &id)
{
    const Checkout *checkout = id.checkout();
    const QString name = codeSpan(id.label());
    return checkout && !checkout->branch.isEmpty() ? u"%1 (branch %2)"_s.arg(name, codeSpan(checkout->branch)) : name;
}

} // namespace proofdeck
