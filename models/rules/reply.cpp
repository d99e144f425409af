#include "models/rules/reply.h"

#include "models/rules/seedtext.h"

#include <QUuid>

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

/// Whether a new action takes the place of `earlier`.
struct Revises
{
    const Proposal &earlier;

    bool operator()(const ProposedChanges & /*changes*/) const { return earlier.is<ProposedChanges>(); }
    bool operator()(const ProposedLabelRemoval &removal) const { return changesLabel(removal.label); }
    bool operator()(const ProposedLabelAddition &addition) const { return changesLabel(addition.label); }
    bool operator()(const ProposedIssue &issue) const
    {
        const auto *other = earlier.as<ProposedIssue>();
        return other && other->title == issue.title;
    }
    bool operator()(const ProposedEdit &edit) const
    {
        const auto *other = earlier.as<ProposedEdit>();
        return other && other->commentId == edit.commentId;
    }
    bool operator()(const ProposedReview & /*review*/) const { return earlier.is<ProposedReview>(); }
    bool operator()(const ProposedComment &comment) const
    {
        const auto *other = earlier.as<ProposedComment>();
        return other && other->place.threadId == comment.place.threadId && other->body == comment.body;
    }
    bool operator()(const ProposedReply &reply) const
    {
        const bool isAnswer = earlier.is<ProposedReply>() || earlier.is<ProposedComment>();
        return isAnswer && earlier.threadId() == reply.place.threadId;
    }

    [[nodiscard]] bool changesLabel(const QString &label) const
    {
        const auto *removal = earlier.as<ProposedLabelRemoval>();
        const auto *addition = earlier.as<ProposedLabelAddition>();
        return (removal && removal->label == label) || (addition && addition->label == label);
    }
};

/// What a person reworded stays, dropped.
void withdrawRevised(QList<Proposal> &proposals, const ProposedAction &later)
{
    const auto isRevised = [&](const Proposal &earlier) {
        return earlier.isOpen() && std::visit(Revises{earlier}, later);
    };
    for (Proposal &earlier : proposals) {
        if (isRevised(earlier))
            earlier.isKept = false;
    }
    proposals.removeIf([&](const Proposal &earlier) { return isRevised(earlier) && !earlier.isAmended; });
}

} // namespace

std::optional<QString> extractReply(const QString &output)
{
    // Models like to set the markers in bold or as code. A reply that speaks of them does so in the middle of a line.
    constexpr auto byLine = QRegularExpression::MultilineOption;
    static const QRegularExpression startOfLine(uR"(^[ \t]*([*`]{0,2})REPLY_START\1:?)"_s, byLine);
    static const QRegularExpression endOfLine(uR"(([*`]{0,2})REPLY_END\1[ \t\r]*$)"_s, byLine);
    static const QRegularExpression start(u"REPLY_START"_s);
    auto block = lastBlock(output, startOfLine, endOfLine);
    if (!block)
        block = lastBlock(output, start, endOfLine);
    return block ? std::optional(withoutOuterBlanks(*block)) : std::nullopt;
}

QString withoutReplyMarkers(QString message)
{
    static const QRegularExpression marker(uR"(^[ \t]*[*`]{0,2}REPLY_(START|END)[*`]{0,2}[ \t\r]*$)"_s,
                                           QRegularExpression::MultilineOption);
    return message.remove(marker);
}

Result<QList<Proposal>> withReply(QList<Proposal> proposals, const QStringList &messages, const ReplyRules &rules)
{
    const auto marked = extractReply(messages.join(u'\n'));
    const QString last = messages.value(messages.size() - 1).trimmed();
    ProposedReply reply{.place = rules.place};
    if (marked)
        reply.body = *marked;
    else if (rules.trustsUnmarkedText && !rules.isSoft && !rules.hasSpoken)
        reply.body = cutAtCharacter(last, longestUnmarkedReply);

    if (!reply.body.isEmpty())
        propose(proposals, {reply});
    else if (marked)
        withdrawRevised(proposals, reply);
    else if (!rules.isSoft && !rules.hasOtherWork)
        return failure(Error::Kind::Agent,
                       last.isEmpty() ? Tr::tr("The agent ended without a reply, a proposal or a change.")
                                      : Tr::tr("The agent marked nothing as its reply. Its last words were: “%1”")
                                            .arg(cutAtCharacter(last, 300)));
    return proposals;
}

void propose(QList<Proposal> &proposals, Proposal proposal)
{
    withdrawRevised(proposals, proposal.action);
    proposal.key = QUuid::createUuid().toString(QUuid::Id128);
    const auto later = std::ranges::find_if(
        proposals, [&](const Proposal &other) { return other.isOpen() && other.kind().stage > proposal.kind().stage; });
    proposals.insert(later - proposals.begin(), std::move(proposal));
}

} // namespace proofdeck
