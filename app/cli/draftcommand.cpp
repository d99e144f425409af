#include "app/cli/command.h"
#include "app/cli/console.h"
#include "app/cli/snapshotjson.h"
#include "app/review/account/ownership.h"
#include "app/review/load/forgereader.h"
#include "app/review/load/seenversions.h"
#include "app/review/load/topiccache.h"
#include "app/review/place.h"
#include "app/review/send/compose.h"
#include "app/review/send/deliverylookup.h"
#include "app/store/draftstore.h"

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
Task<> updateDraft(Services services, QString target, std::optional<OutgoingComment> added, bool json)
{
    const auto topic = co_await connectToTopic(services, target);
    if (!topic)
        co_return failure(topic);
    const auto opened = co_await openOrRecall(services, topic->forge, topic->ref);
    if (!opened)
        co_return failure(opened);
    if (opened->snapshot->isCached)
        console::warn(opened->snapshot->warnings.first().text());
    std::ranges::for_each(opened->notices, console::warn);
    if (opened->recovered > 0)
        console::warn(Tr::tr("Your earlier post did arrive, so it was removed from the draft."));
    const SnapshotPtr snapshot = opened->snapshot;
    if (const QString refusal = verdictRefusal(Verdict::Comment, snapshot->topic, {}); !refusal.isEmpty())
        co_return failure(Error::Kind::Refused, refusal);

    QList<PlacedComment> comments = placedComments(opened->draft, opened->placements);
    if (added) {
        auto placed = co_await commentOnLines(forgeFiles(topic->forge, snapshot->topic.ref.repo), snapshot,
                                              added->range, added->body);
        if (!placed)
            co_return failure(placed);
        if (const auto warned = warnOfUnseenLines(services, *snapshot); !warned)
            co_return warned;
        if (const auto seen = noteSeen(services, snapshot->topic.ref, *snapshot); !seen)
            co_return seen;
        const auto id = draftStore(services, topic->ref).addComment(placed->comment.anchor, added->body);
        if (!id)
            co_return failure(id);
        placed->comment.id = *id;
        comments.append(*placed);
        if (!json) {
            const LineAnchor &anchor = placed->comment.anchor;
            console::print(Tr::tr("Added a comment on %1:").arg(placed->placement.range.text()));
            if (!anchor.excerpt.isEmpty())
                console::printIndented(u"  | "_s,
                                       anchor.excerpt.mid(anchor.excerpt.size() - anchor.range.count()).join(u'\n'));
            console::print(Tr::tr("The draft is now:"));
        }
    }
    printDraft(comments, json);
    co_return Result<>();
}

Task<> discardDraft(Services services, QString target, std::optional<qint64> id, bool json)
{
    const auto ref = resolveTopic(services, target);
    if (!ref)
        co_return failure(ref);
    if (const auto known = co_await identifyViewer(services); !known)
        co_return known;
    const DraftStore store = draftStore(services, *ref);
    const auto draft = store.load();
    if (!draft)
        co_return failure(draft);
    if (id && !draft->comment(*id))
        co_return failure(Error::Kind::NotFound, Tr::tr("The draft has no comment with id %1.").arg(*id));
    if (const auto discarded = id ? store.removeComment(*id) : store.discardReview(); !discarded)
        co_return discarded;
    if (id)
        co_return co_await updateDraft(services, target, std::nullopt, json);
    const auto attempts = deliveryStore(services, *ref).load();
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
    constexpr int lastLine = std::numeric_limits<int>::max();
    const auto side = parseSide(arguments.optional(u"side"_s).value_or(sideName(Side::New)));
    if (!side)
        throw UsageError{Tr::tr("--side is old or new.")};
    const bool hasLines = arguments.has(u"line"_s) || arguments.has(u"start-line"_s);
    const int last = hasLines ? static_cast<int>(arguments.number(u"line"_s, 1, lastLine)) : 0;
    const int first =
        arguments.has(u"start-line"_s) ? static_cast<int>(arguments.number(u"start-line"_s, 1, lastLine)) : last;
    if (first > last)
        throw UsageError{Tr::tr("--start-line must not be greater than --line.")};
    const QString body = arguments.required(u"body"_s);
    if (isBlank(body))
        throw UsageError{Tr::tr("--body is empty.")};
    return {{arguments.required(u"path"_s), *side, first, last}, body};
}

CommandJob prepareDraft(const Arguments &arguments)
{
    const QStringList words = arguments.words({Tr::tr("action"), Tr::tr("pull request")});
    const QString &action = words[0];
    const QString &target = words[1];
    const bool json = arguments.has(u"json"_s);
    if (action == "discard"_L1) {
        const auto id = arguments.has(u"id"_s)
            ? std::optional(arguments.number(u"id"_s, 1, std::numeric_limits<qint64>::max()))
            : std::nullopt;
        // Someone who names a line wants that comment gone, and would lose all the others.
        if (arguments.has(u"path"_s) || arguments.has(u"line"_s))
            throw UsageError{Tr::tr("To discard one comment, name it with --id.")};
        return [=](const Services &services) { return discardDraft(services, target, id, json); };
    }
    if (action != "add"_L1 && action != "list"_L1)
        throw UsageError{Tr::tr("Unknown action “%1”.").arg(action)};
    const auto added = action == "add"_L1 ? std::optional(readAddedComment(arguments)) : std::nullopt;
    return [=](const Services &services) { return updateDraft(services, target, added, json); };
}

} // namespace

Command draftCommand()
{
    return {u"draft"_s,
            Tr::tr("Add to, list or discard your unsent review. The window shows the same draft."),
            {u"add PR --path P [--line N] [--side old] [--start-line N] --body T"_s, u"list PR"_s,
             u"discard PR [--id N]"_s},
            {u"add 'acme/parser#7' --path src/config.cpp --line 19 --body 'What if it is missing?'"_s,
             u"list 'acme/parser#7'"_s},
            {{u"path"_s, Tr::tr("Any file of the repository, by its path from the root."), u"P"_s},
             {u"line"_s, Tr::tr("The line's number; of a range, the last. Without it, the whole file."), u"N"_s},
             {u"start-line"_s, Tr::tr("The first line of a range."), u"N"_s},
             {u"side"_s, Tr::tr("“old” for a line as it was before the change. The default is “new”."), u"SIDE"_s},
             {u"body"_s, Tr::tr("The comment, in Markdown."), u"T"_s},
             {u"id"_s, Tr::tr("Discard only this comment."), u"N"_s}},
            prepareDraft};
}

} // namespace proofdeck
