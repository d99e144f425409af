#include "models/rules/reply.h"

#include "models/domain/posttext.h"
#include "models/rules/commitmessage.h"
#include "models/rules/seedtext.h"

namespace proofdeck {

namespace {

constexpr qsizetype longestUnmarkedReply = 4000;

std::optional<QString> lastBlock(const QString &output, const QRegularExpression &start, const QRegularExpression &end)
{
    // Each `match()` validates the rest of the text anew, which `globalMatch()` does once.
    qsizetype lastEnd = -1;
    for (const QRegularExpressionMatch &closing : end.globalMatch(output))
        lastEnd = closing.capturedStart();
    qsizetype begin = -1;
    for (const QRegularExpressionMatch &opening : start.globalMatch(output)) {
        if (opening.capturedEnd() <= lastEnd)
            begin = opening.capturedEnd();
    }
    if (begin < 0)
        return std::nullopt;
    return output.sliced(begin, end.match(output, begin).capturedStart() - begin);
}

/// A first line keeps its indentation, which may make it code, unless it stood on the marker's own line.
QString withoutOuterBlanks(QString text)
{
    static const QRegularExpression leading(uR"(\A(\s*\n|[ \t]+))"_s);
    text.remove(leading);
    while (!text.isEmpty() && text.back().isSpace())
        text.chop(1);
    return text.replace("\r\n"_L1, "\n"_L1);
}

const QRegularExpression &closingMarker()
{
    static const QRegularExpression marker(uR"(([*`]{0,2})REPLY_END\1[ \t\r]*$)"_s,
                                           QRegularExpression::MultilineOption);
    return marker;
}

/// Takes the blocks that name a thread out of `output`. One whose id is of no thread goes to `rules.place`.
QList<ProposedReply> takeThreadAnswers(QString &output, const ReplyRules &rules)
{
    using Outcome = ProposedReply::Outcome;
    static const QRegularExpression marker(
        uR"(^[ \t]*[*`]{0,2}REPLY_START(?:[ \t]+#?(?<id>\d{1,18})(?:[ \t]+(?<outcome>(?i)fixed|declined)\b[*`:]*|[*`:]*[ \t\r]*$))?)"
        uR"(|(?<end>[*`]{0,2}REPLY_END[*`]{0,2}[ \t\r]*$))"_s,
        QRegularExpression::MultilineOption);
    QList<ProposedReply> answers;
    QString rest;
    qsizetype copied = 0;
    QRegularExpressionMatch opening;
    for (const QRegularExpressionMatch &match : marker.globalMatch(output)) {
        if (opening.hasCaptured(u"id")) {
            const QString word = opening.captured(u"outcome").toLower();
            answers.append({rules.threads.value(opening.captured(u"id").toLongLong(), rules.place),
                            withoutOuterBlanks(
                                output.sliced(opening.capturedEnd(), match.capturedStart() - opening.capturedEnd())),
                            word.isEmpty()           ? Outcome::None
                                : word == "fixed"_L1 ? Outcome::Fixed
                                                     : Outcome::Declined});
            rest += output.sliced(copied, opening.capturedStart() - copied);
            copied = match.hasCaptured(u"end") ? match.capturedEnd() : match.capturedStart();
        }
        opening = match;
    }
    output = rest + output.sliced(copied);
    return answers;
}

} // namespace

std::optional<QString> extractReply(const QString &output)
{
    // Models like to set the markers in bold or as code. A reply that speaks of them does so in the middle of a line.
    constexpr auto byLine = QRegularExpression::MultilineOption;
    static const QRegularExpression startOfLine(uR"(^[ \t]*([*`]{0,2})REPLY_START\1:?)"_s, byLine);
    static const QRegularExpression start(u"REPLY_START"_s);
    auto block = lastBlock(output, startOfLine, closingMarker());
    if (!block)
        block = lastBlock(output, start, closingMarker());
    return block ? std::optional(withoutOuterBlanks(*block)) : std::nullopt;
}

QString withoutReplyMarkers(QString message)
{
    static const QRegularExpression marker(uR"(^[ \t]*[*`]{0,2}REPLY_(START( #?\d+( \w+)?)?|END)[*`]{0,2}[ \t\r]*$)"_s,
                                           QRegularExpression::MultilineOption);
    return withoutCommitSubject(message.remove(marker));
}

Result<QList<Proposal>> withReply(QList<Proposal> proposals, const QStringList &messages, const ReplyRules &rules)
{
    QString said = messages.join(u'\n');
    const QList<ProposedReply> answers =
        rules.threads.isEmpty() ? QList<ProposedReply>() : takeThreadAnswers(said, rules);
    const auto marked = extractReply(said);
    const QString last = withoutCommitSubject(messages.value(messages.size() - 1)).trimmed();
    ProposedReply reply{.place = rules.place};
    if (marked)
        reply.body = withoutOuterBlanks(withoutCommitSubject(*marked));
    else if (rules.trustsUnmarkedText && !rules.isSoft && !rules.hasSpoken && answers.isEmpty())
        reply.body = cutAtCharacter(last, longestUnmarkedReply);
    // Only the last answer to a thread counts. What shares the reply's place is posted with it.
    ProposedReply atPlace{.place = rules.place};
    for (ProposedReply answer : answers) {
        if (answer.body.isEmpty() && answer.outcome == ProposedReply::Outcome::Fixed)
            answer.body = u"Done."_s;
        if (answer.place != rules.place && !answer.body.isEmpty())
            propose(proposals, {answer});
        else if (answer.place == rules.place)
            atPlace = {rules.place, rules.place.threadId ? answer.body : withParagraph(atPlace.body, answer.body),
                       answer.outcome};
    }
    if (!atPlace.body.isEmpty() && atPlace.body != reply.body)
        reply.body = withParagraph(atPlace.body, reply.body).trimmed();
    reply.outcome = atPlace.outcome;
    if (!reply.body.isEmpty())
        propose(proposals, {reply});
    else if (marked)
        withdrawRevised(proposals, reply);
    else if (!rules.isSoft && !rules.hasOtherWork && answers.isEmpty())
        return failure(Error::Kind::Agent,
                       last.isEmpty() ? Tr::tr("The agent ended without a reply, a proposal or a change.")
                                      : Tr::tr("The agent marked nothing as its reply. Its last words were: “%1”")
                                            .arg(cutAtCharacter(last, 300)));
    return proposals;
}

void addWordsForCommit(QList<Proposal> &proposals, const PostPlace &place)
{
    const auto changes = std::ranges::find_if(
        proposals, [](const Proposal &proposal) { return proposal.isOpen() && proposal.is<ProposedChanges>(); });
    const bool hasWords = std::ranges::any_of(proposals, [](const Proposal &proposal) {
        return proposal.isOpen() && (proposal.is<ProposedReply>() || proposal.is<ProposedComment>());
    });
    if (changes == proposals.end() || hasWords)
        return;
    const QString words = "I made a change: "_L1 + codeSpan(changes->body().section(u'\n', 0, 0));
    propose(proposals,
            {.action = ProposedReply{place, words, ProposedReply::Outcome::Pushed}, .isKept = changes->isKept});
}

} // namespace proofdeck
