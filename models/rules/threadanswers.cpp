#include "models/rules/threadanswers.h"

namespace proofdeck {

namespace {

QList<AuthorChange::Line> changeAt(const Diff &changes, const LineRange &range)
{
    constexpr int linesNear = 3;
    constexpr qsizetype mostShown = 24;
    const auto file = std::ranges::find_if(
        changes.files(), [&](const FilePtr &each) { return each->oldPath == range.path || each->path == range.path; });
    if (file == changes.files().end())
        return {};
    // The number of a removed line says little about the head.
    const bool takesAll = range.isWholeFile() || range.side == Side::Old;
    const std::vector<DiffLine> &all = (*file)->lines;
    QList<AuthorChange::Line> lines;
    for (const Hunk &hunk : (*file)->hunks) {
        int position = hunk.oldFirst;
        for (int index = hunk.begin; index < hunk.end; ++index) {
            const DiffLine &line = all[index];
            position = line.oldNumber == 0 ? position : line.oldNumber;
            const bool isNear = position >= range.first - linesNear && position <= range.last + linesNear;
            const bool isCommented = !takesAll && line.oldNumber >= range.first && line.oldNumber <= range.last;
            if ((takesAll || isNear) && (line.kind != LineKind::Context || isCommented))
                lines.append({line.kind, line.newNumber, (*file)->text(index), isCommented});
            if (lines.size() == mostShown)
                return lines << AuthorChange::Line{.text = u"…"_s};
        }
    }
    const bool isChanged =
        std::ranges::any_of(lines, [](const AuthorChange::Line &line) { return line.kind != LineKind::Context; });
    return isChanged ? lines : QList<AuthorChange::Line>();
}

} // namespace

QString ThreadAnswer::doubt() const
{
    if (key.isEmpty())
        return Tr::tr("The agent did not answer this thread.");
    if (outcome == ProposedReply::Outcome::Fixed && change.isEmpty())
        return Tr::tr("The agent says that it is fixed, but nothing changed at this place.");
    return {};
}

QList<ThreadAnswer> threadAnswers(const Run &run, const Diff &changes)
{
    QList<ThreadAnswer> answers;
    for (const OpenThread &thread : run.threads) {
        ThreadAnswer answer{thread};
        for (const Proposal &proposal : run.proposals) {
            if (proposal.threadId() != thread.id)
                continue;
            const auto *reply = proposal.as<ProposedReply>();
            answer.key = proposal.key;
            answer.outcome = reply ? reply->outcome : ProposedReply::Outcome::None;
        }
        if (!thread.isAsked && answer.key.isEmpty())
            continue;
        answer.change = changeAt(changes, thread.range);
        answers.append(answer);
    }
    return answers;
}

} // namespace proofdeck
