#include "app/cli/command.h"
#include "app/cli/snapshotjson.h"
#include "app/cli/target.h"
#include "app/review/account/ownership.h"
#include "app/review/load/forgereader.h"
#include "app/review/load/seenversions.h"
#include "app/review/load/topiccache.h"
#include "app/review/place.h"
#include "app/review/resolvetarget.h"
#include "app/review/send/compose.h"
#include "app/review/send/deliverylookup.h"
#include "app/store/draftstore.h"
#include "app/system/console.h"

#include <QJsonArray>

namespace proofdeck {

namespace {

void printDraft(const QList<PlacedComment> &comments, bool json)
{
    QJsonArray list;
    for (const auto &[comment, placement] : comments) {
        QJsonObject entry = rangeJson(placement.range);
        entry.insert(u"id"_s, comment.id);
        entry.insert(u"body"_s, comment.body);
        entry.insert(u"outdated"_s, placement.isOutdated());
        entry.insert(u"in_hunk"_s, placement.fit == Placement::Fit::InHunk);
        list.append(entry);
        if (json)
            continue;
        const QString mark = placement.isOutdated() ? Tr::tr(" [outdated]")
            : placement.fit == Placement::Fit::OutsideHunks && !placement.range.isWholeFile()
            ? Tr::tr(" [outside the diff]")
            : QString();
        console::print(Tr::tr("%1 (id %2)").arg(placement.range.text(), QString::number(comment.id)) + mark);
        console::printIndented(u"  "_s, comment.body);
    }
    if (json)
        console::printJson(QJsonDocument(QJsonObject{{u"comments"_s, list}}));
    else if (comments.isEmpty())
        console::print(Tr::tr("The draft has no comments."));
}

/// Prints the draft, after adding `added` if there is one.
Task<> updateDraft(Services services, ReviewId id, std::optional<OutgoingComment> added, bool json)
{
    const auto target = co_await openTarget(services, id);
    if (!target)
        co_return failure(target);
    const OpenReview opened = target->review;
    if (opened.snapshot->isCached)
        console::warn(opened.snapshot->warnings.first().text());
    std::ranges::for_each(opened.notices, console::warn);
    if (opened.recovered > 0)
        console::warn(Tr::tr("Your earlier post did arrive, so it was removed from the draft."));
    const SnapshotPtr snapshot = opened.snapshot;
    if (const QString refusal = verdictRefusal(Verdict::Comment, snapshot->topic, {}); id.topic() && !refusal.isEmpty())
        co_return failure(Error::Kind::Refused, refusal);

    QList<PlacedComment> comments = placedComments(opened.draft, opened.placements);
    if (added) {
        auto placed = co_await commentOnLines(target->files, snapshot, added->range, added->body);
        if (!placed)
            co_return failure(placed);
        if (const auto warned = warnOfUnseenLines(services, *snapshot); !warned)
            co_return warned;
        if (const auto seen = noteSeen(services, id, *snapshot); !seen)
            co_return seen;
        const auto stored = draftStore(services, id).addComment(placed->comment.anchor, added->body);
        if (!stored)
            co_return failure(stored);
        placed->comment.id = *stored;
        comments.append(*placed);
        if (!json) {
            const LineAnchor &anchor = placed->comment.anchor;
            console::print(Tr::tr("Added a comment on %1:").arg(placed->placement.range.text()));
            if (!anchor.excerpt.isEmpty())
                console::printIndented(u"  | "_s, anchor.code().join(u'\n'));
            console::print(Tr::tr("The draft is now:"));
        }
    }
    printDraft(comments, json);
    co_return Result<>();
}

Task<> discardDraft(Services services, ReviewId target, std::optional<qint64> id, bool json)
{
    if (target.topic()) {
        if (const auto known = co_await identifyViewer(services); !known)
            co_return known;
    }
    const DraftStore store = draftStore(services, target);
    const auto draft = store.load();
    if (!draft)
        co_return failure(draft);
    if (id && !draft->comment(*id))
        co_return failure(Error::Kind::NotFound, Tr::tr("The draft has no comment with id %1.").arg(*id));
    if (const auto discarded = id ? store.removeComment(*id) : store.discardReview(); !discarded)
        co_return discarded;
    if (id)
        co_return co_await updateDraft(services, target, std::nullopt, json);
    const auto attempts = target.topic() ? deliveryStore(services, *target.topic()).load() : QList<Delivery>();
    if (!attempts)
        co_return failure(attempts);
    const auto mayYetArrive = [](const Delivery &attempt) {
        return attempt.source.texts.contains(summarySlot) && !attempt.hasArrived && !attempt.wasRefused;
    };
    if (std::ranges::any_of(*attempts, mayYetArrive))
        console::warn(
            Tr::tr("An attempt to send this review got no answer, and may still arrive. “show” says if it has."));
    if (json)
        printDraft({}, json);
    else
        console::print(Tr::tr("Discarded the draft."));
    co_return Result<>();
}

OutgoingComment readAddedComment(const Arguments &arguments)
{
    const LineRange range = readLines(arguments);
    const QString body = arguments.required(u"body"_s);
    if (isBlank(body))
        throw UsageError{Tr::tr("--body is empty.")};
    return {range, body};
}

CommandJob prepareDraft(const Arguments &arguments)
{
    const QStringList words = arguments.words({Tr::tr("action"), Tr::tr("target")});
    const QString &action = words[0];
    const TargetArgument target = readTarget(arguments, words[1]);
    const bool json = arguments.has(u"json"_s);
    if (action == "discard"_L1) {
        const auto id = arguments.has(u"id"_s)
            ? std::optional(arguments.number(u"id"_s, 1, std::numeric_limits<qint64>::max()))
            : std::nullopt;
        // Someone who names a line wants that comment gone, and would lose all the others.
        if (arguments.has(u"path"_s) || arguments.has(u"line"_s))
            throw UsageError{Tr::tr("To discard one comment, name it with --id.")};
        return [=](const Services &services) {
            const auto review = resolveArgument(services, target.text, target.base);
            return review ? discardDraft(services, *review, id, json) : readyTask<void>(failure(review));
        };
    }
    if (action != "add"_L1 && action != "list"_L1)
        throw UsageError{Tr::tr("Unknown action “%1”.").arg(action)};
    const auto added = action == "add"_L1 ? std::optional(readAddedComment(arguments)) : std::nullopt;
    return [=](const Services &services) {
        const auto review = resolveArgument(services, target.text, target.base);
        return review ? updateDraft(services, *review, added, json) : readyTask<void>(failure(review));
    };
}

} // namespace

Command draftCommand()
{
    return {u"draft"_s,
            Tr::tr("Add to, list or discard your unsent review. The window shows the same draft."),
            {u"add TARGET --path P [--line N] [--side old] [--start-line N] --body T"_s, u"list TARGET"_s,
             u"discard TARGET [--id N]"_s},
            {u"add 'acme/parser#7' --path src/config.cpp --line 19 --body 'What if it is missing?'"_s,
             u"list 'acme/parser#7'"_s},
            lineOptions()
                + QList<QCommandLineOption>{baseOption(),
                                            {u"body"_s, Tr::tr("The comment, in Markdown."), u"T"_s},
                                            {u"id"_s, Tr::tr("Discard only this comment."), u"N"_s}},
            prepareDraft};
}

} // namespace proofdeck
