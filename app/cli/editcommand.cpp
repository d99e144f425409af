#include "app/cli/showfacts.h"
#include "app/cli/snapshotjson.h"
#include "app/cli/target.h"
#include "app/review/land/editpull.h"
#include "app/review/load/forgereader.h"
#include "app/system/console.h"

#include <QJsonDocument>

namespace proofdeck {

namespace {

struct EditRequest
{
    QString target;
    std::optional<PullEdit> edit;
    bool updatesBranch = false;
    bool json = false;
};

Task<> changePull(Services services, EditRequest request)
{
    const auto connected = co_await connectToTopic(services, request.target);
    if (!connected)
        co_return failure(connected);
    auto topic = co_await connected->forge->topics().topic(connected->ref);
    if (topic && request.edit)
        topic = co_await editPull(services, *topic, *request.edit);
    if (!topic)
        co_return failure(topic);
    if (request.updatesBranch) {
        if (const auto head = co_await updateBranch(services, *topic); !head)
            co_return failure(head);
    }

    const auto pull = co_await openPull(services, request.target);
    if (!pull)
        co_return failure(pull.error().kind,
                          Tr::tr("The change was made, but its result cannot be shown. %1").arg(pull.error().message));
    const ReviewSnapshot &snapshot = *pull->second;
    const ShowFacts found =
        co_await loadShowFacts(services, pull->second, forgeFiles(pull->first, connected->ref.repo));
    if (request.json) {
        QJsonObject json = snapshotJson(snapshot, found);
        json.remove("files"_L1);
        console::printJson(QJsonDocument(json));
    } else {
        printHeading(snapshot, found);
    }
    co_return Result<>();
}

/// True for the first of two options that exclude each other, and false for the second.
std::optional<bool> eitherOf(const Arguments &arguments, const QString &first, const QString &second)
{
    if (!arguments.has(first) && !arguments.has(second))
        return std::nullopt;
    return arguments.oneOf({first, second}) == first;
}

CommandJob prepareEdit(const Arguments &arguments)
{
    const PullEdit edit{.title = arguments.optional(u"title"_s),
                        .body = arguments.optional(u"body"_s),
                        .isOpen = eitherOf(arguments, u"reopen"_s, u"close"_s),
                        .isDraft = eitherOf(arguments, u"draft"_s, u"ready"_s),
                        .addReviewers = arguments.all(u"add-reviewer"_s),
                        .removeReviewers = arguments.all(u"remove-reviewer"_s),
                        .addAssignees = arguments.all(u"add-assignee"_s),
                        .removeAssignees = arguments.all(u"remove-assignee"_s)};
    const EditRequest request{arguments.words({Tr::tr("pull request")}).first(),
                              edit == PullEdit() ? std::nullopt : std::optional(edit),
                              arguments.has(u"update-branch"_s), arguments.has(u"json"_s)};
    if (!request.edit && !request.updatesBranch)
        throw UsageError{Tr::tr("Say what to change.")};
    return [request](const Services &services) { return changePull(services, request); };
}

} // namespace

Command editCommand()
{
    return {u"edit"_s,
            Tr::tr("Change a pull request's title, description, reviewers, assignees or state, or update its branch."),
            {u"PR [--title T] [--body T] [--ready|--draft] [--close|--reopen] [--update-branch]"_s,
             u"PR [--add-reviewer U] [--remove-reviewer U] [--add-assignee U] [--remove-assignee U]"_s},
            {u"'acme/parser#7' --ready --add-reviewer maya"_s, u"'acme/parser#7' --update-branch"_s},
            {{u"title"_s, Tr::tr("The new title."), u"T"_s},
             {u"body"_s, Tr::tr("The new description."), u"T"_s},
             {u"add-reviewer"_s, Tr::tr("Ask this person for a review. A team is ORGANISATION/TEAM."), u"U"_s},
             {u"remove-reviewer"_s, Tr::tr("Withdraw that request."), u"U"_s},
             {u"add-assignee"_s, Tr::tr("Assign it to this person."), u"U"_s},
             {u"remove-assignee"_s, Tr::tr("Take it from this person."), u"U"_s},
             {u"ready"_s, Tr::tr("Mark it as ready for review.")},
             {u"draft"_s, Tr::tr("Mark it as a draft.")},
             {u"close"_s, Tr::tr("Close it without merging.")},
             {u"reopen"_s, Tr::tr("Open it again.")},
             {u"update-branch"_s, Tr::tr("Merge its base into its branch.")}},
            prepareEdit};
}

} // namespace proofdeck
