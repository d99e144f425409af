#include "app/automation/publish/agentdraft.h"

namespace proofdeck {

namespace {

QString summaryPart(const Proposal &review, const QString &agent)
{
    return isBlank(review.body) ? QString() : u"_From the agent %1:_\n\n"_s.arg(codeSpan(agent)) + review.body;
}

const DraftComment *findDrafted(const ReviewDraft &draft, const DraftComment &comment)
{
    const auto found = std::ranges::find_if(draft.comments, [&](const DraftComment &there) {
        return !there.agent.isEmpty() && there.anchor == comment.anchor && draft.latestBody(there) == comment.body;
    });
    return found == draft.comments.end() ? nullptr : &*found;
}

} // namespace

Result<> addToDraft(const DraftStore &store, const Proposal &review, const QString &agent)
{
    const auto draft = store.load();
    if (!draft)
        return failure(draft);
    for (const DraftComment &comment : review.comments) {
        if (const auto added = findDrafted(*draft, comment) ? 0 : store.addComment(comment.anchor, comment.body, agent);
            !added)
            return failure(added);
    }
    const QString summary = draft->texts.value(summarySlot);
    const QString part = summaryPart(review, agent);
    return summary.contains(part) ? Result<>()
                                  : store.setText(summarySlot, isBlank(summary) ? part : summary + "\n\n"_L1 + part);
}

Result<> removeFromDraft(const DraftStore &store, const Proposal &review, const QString &agent)
{
    const auto draft = store.load();
    if (!draft)
        return failure(draft);
    for (const DraftComment &comment : review.comments) {
        const DraftComment *drafted = findDrafted(*draft, comment);
        if (auto removed = drafted ? store.removeComment(drafted->id) : Result<>(); !removed)
            return removed;
    }
    QString summary = draft->texts.value(summarySlot);
    const QString part = summaryPart(review, agent);
    return part.isEmpty() || !summary.contains(part) ? Result<>()
                                                     : store.setText(summarySlot, summary.remove(part).trimmed());
}

} // namespace proofdeck
