#include "app/desktop/review/reviewdocument.h"

#include "app/review/account/ownership.h"
#include "models/diff/placement.h"
#include "models/domain/landing.h"

namespace proofdeck {

ReviewDocument::ReviewDocument(Services services, ReviewId id, Highlighter &highlighter)
    : services(std::move(services))
    , id(std::move(id))
    , source(makeChangeSource(this->services, this->id))
    , cards(this->id.topic() ? topicRef().repo : RepoRef(), highlighter)
{
    noteOwner();
}

void ReviewDocument::noteOwner()
{
    if (!id.topic() || !owner.isEmpty())
        return;
    // If this fails, so does every use of the store, and that is reported.
    if (const auto login = signedInLogin(services, topicRef().repo.server))
        owner = *login;
}

Result<QString> ReviewDocument::storeKey() const
{
    return ownKey(services, id, owner);
}

Placement ReviewDocument::placeShown(const LineAnchor &anchor) const
{
    return source->files() ? placeLines(wholeDiff(), anchor.range) : placeInPatch(wholeDiff(), anchor);
}

QList<Pin> ReviewDocument::pins() const
{
    QList<Pin> pins = pinsOf(discussion.content().threads, editor.draft(), editor.placements());
    for (qsizetype at = 0; at < discussion.content().threads.size(); ++at)
        pins[at].isResolved = discussion.isDone(discussion.content().threads[at]);
    for (const Questions::Entry &entry : cards.questions().entries()) {
        // An opinion shows on the checklist.
        if (entry.question.threadId == 0)
            pins.append({{EntryId::Kind::Question, entry.question.id}, entry.placement});
    }
    for (const auto &[number, findings] : cards.findings().byLine().asKeyValueRange()) {
        const Finding &first = findings.first();
        pins.append({{EntryId::Kind::Finding, number},
                     placeLines(wholeDiff(), {first.path, Side::New, first.line, first.line})});
    }
    return pins;
}

QStringList ReviewDocument::openPoints() const
{
    const auto isOpen = [this](const Thread &thread) { return !discussion.isDone(thread); };
    const auto isUnviewed = [this](const FilePtr &file) { return !isViewed || !isViewed(*file); };
    QStringList points;
    if (const int threads = static_cast<int>(std::ranges::count_if(snapshot->threads, isOpen)); threads > 0)
        points.append(Tr::tr("%n threads are open", nullptr, threads));
    if (const int files = static_cast<int>(std::ranges::count_if(snapshot->diff.files(), isUnviewed)); files > 0)
        points.append(Tr::tr("%n files are not viewed", nullptr, files));
    if (!snapshot->checks.isEmpty() && !havePassed(snapshot->checks))
        points.append(summariseChecks(snapshot->checks).second);
    return points;
}

Revision ReviewDocument::shownRevision() const
{
    return comparison ? Revision{comparison->scope.from, comparison->scope.to} : revision;
}

bool ReviewDocument::showsAllThatIsNew() const
{
    return !comparison || comparison->scope.kind == DiffScope::Kind::SinceReview;
}

} // namespace proofdeck
