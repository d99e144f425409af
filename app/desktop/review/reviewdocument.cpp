#include "app/desktop/review/reviewdocument.h"

#include "app/review/account/ownership.h"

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

Revision ReviewDocument::shownRevision() const
{
    return comparison ? Revision{comparison->scope.from, comparison->scope.to} : revision;
}

bool ReviewDocument::showsAllThatIsNew() const
{
    return !comparison || comparison->scope.kind == DiffScope::Kind::SinceReview;
}

} // namespace proofdeck
