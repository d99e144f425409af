#include "app/review/land/editpull.h"

#include "app/forge/postlength.h"
#include "app/review/account/accounts.h"
#include "app/review/land/landingload.h"

namespace proofdeck {

namespace {

Result<> checkEdit(const Topic &seen, const Topic &now, const PullEdit &edit)
{
    const QString label = now.ref.label();
    if (!now.pull)
        return failure(Error::Kind::BadInput, Tr::tr("%1 is an issue, and not a pull request.").arg(label));
    if (edit.title && (isBlank(*edit.title) || edit.title->contains(u'\n')))
        return failure(Error::Kind::BadInput, Tr::tr("A title must be one line, and not empty."));
    if (std::ranges::any_of(edit.addReviewers, std::bind_front(&User::is, now.author)))
        return failure(Error::Kind::BadInput,
                       Tr::tr("%1 opened it, and so cannot be asked to review it.").arg(now.author.login));
    if (now.state == Topic::State::Merged && (edit.isOpen || edit.isDraft))
        return failure(Error::Kind::Refused, Tr::tr("%1 is merged already.").arg(label));
    if ((edit.title && now.title != seen.title && now.title != *edit.title)
        || (edit.body && now.body != seen.body && now.body != *edit.body))
        return failure(Error::Kind::Conflict, Tr::tr("Somebody has edited %1 since you loaded it.").arg(label),
                       Tr::tr("Look at it as it is now, and try again."));
    return {};
}

/// The first that is not as it should be, or nothing.
QString unmetName(const QStringList &names, const QStringList &wanted, const QStringList &unwanted)
{
    const auto isListed = [&](const QString &name) {
        return names.contains(name.contains(u'/') ? name.sliced(name.lastIndexOf(u'/')) : name, Qt::CaseInsensitive);
    };
    const auto missing = std::ranges::find_if_not(wanted, isListed);
    const auto left = std::ranges::find_if(unwanted, isListed);
    return missing != wanted.end() ? *missing : left != unwanted.end() ? *left : QString();
}

/// What the server has passed over, as a phrase. Empty if nothing.
QString unmetPart(const PullEdit &edit, const Topic &topic, const QStringList &reviewers)
{
    // On Gitea, the title of a draft has a prefix.
    const QString title = edit.title.value_or(topic.title).trimmed();
    if (!topic.title.endsWith(title) && !(edit.isDraft == false && title.endsWith(topic.title)))
        return Tr::tr("the title");
    if (edit.body && topic.body.trimmed() != edit.body->trimmed())
        return Tr::tr("the description");
    if (edit.base && topic.pull->baseBranch != *edit.base)
        return Tr::tr("the base");
    if (edit.isOpen && *edit.isOpen != (topic.state == Topic::State::Open))
        return Tr::tr("the state");
    if (edit.isDraft && *edit.isDraft != topic.pull->isDraft)
        return Tr::tr("whether it is a draft");
    if (const QString name = unmetName(topic.pull->assignees, edit.addAssignees, edit.removeAssignees); !name.isEmpty())
        return Tr::tr("the assignee %1").arg(name);
    if (const QString name = unmetName(reviewers, edit.addReviewers, edit.removeReviewers); !name.isEmpty())
        return Tr::tr("the reviewer %1").arg(name);
    return {};
}

auto describedAs(const Topic &topic)
{
    return std::tie(topic.title, topic.body, topic.state, topic.pull->isDraft, topic.pull->assignees);
}

std::unexpected<Error> unconfirmed(const Error &cause)
{
    return failure(Error::Kind::OutcomeUnknown, Tr::tr("The change could not be confirmed. %1").arg(cause.message),
                   Tr::tr("Refresh to see whether it was made."));
}

} // namespace

Task<Topic> editPull(Services services, Topic seen, PullEdit edit)
{
    const TopicRef ref = seen.ref;
    const auto forge = co_await connectSignedIn(services, ref.repo.server);
    if (!forge)
        co_return failure(forge);
    if (const auto fits = checkPostLength((*forge)->capabilities(), edit.body.value_or(QString())); !fits)
        co_return failure(fits);
    const auto before = co_await (*forge)->topics().topic(ref);
    if (const auto checked = before ? checkEdit(seen, *before, edit) : failure(before); !checked)
        co_return failure(checked);

    const auto sent = co_await (*forge)->pulls().edit(*before, edit);
    if (!sent && !mayHaveActed(sent.error()) && !sent.error().isDenial())
        co_return failure(sent);
    const auto after = co_await (*forge)->topics().topic(ref);
    if (!after)
        co_return unconfirmed(after.error());
    Result<QStringList> reviewers;
    if (!edit.addReviewers.isEmpty() || !edit.removeReviewers.isEmpty())
        reviewers = co_await (*forge)->pulls().requestedReviewers(ref);
    if (!reviewers)
        co_return unconfirmed(reviewers.error());

    const QString unmet = unmetPart(edit, *after, *reviewers);
    if (unmet.isEmpty())
        co_return after;
    Error error{Error::Kind::Refused, Tr::tr("%1 did not change %2.").arg(serverName(ref.repo.server), unmet),
                Tr::tr("You may lack the right to, or the person may not exist or have access.")};
    // The pull request is there, so what was not found is a person.
    if (!sent && sent.error().kind != Error::Kind::NotFound)
        error = sent.error();
    if (describedAs(*after) != describedAs(*before))
        error.advice = QString(error.advice + u' ' + Tr::tr("Other parts of the edit were made.")).trimmed();
    co_return std::unexpected(error);
}

Task<QString> updateBranch(Services services, Topic seen)
{
    const TopicRef ref = seen.ref;
    const QString head = seen.revision().head;
    const auto forge = co_await connectSignedIn(services, ref.repo.server);
    if (!forge)
        co_return failure(forge);
    const auto before = co_await (*forge)->topics().topic(ref);
    if (const auto same = before ? requireHead(*before, head) : failure(before); !same)
        co_return failure(same);
    if (!before->pull || before->state != Topic::State::Open)
        co_return failure(Error::Kind::Refused, Tr::tr("%1 is not an open pull request.").arg(ref.label()));
    const auto current = co_await withCurrentBase(*forge, *before);
    if (!current)
        co_return failure(current);
    if (!current->pull->lagsBehindBase())
        co_return failure(Error::Kind::Refused,
                          Tr::tr("The branch has all of %1 already.").arg(before->pull->baseBranch));

    const auto sent = co_await (*forge)->merging().updateBranch(ref, head);
    if (!sent && sent.error().kind == Error::Kind::Refused && sent.error().message.contains("conflict"_L1))
        co_return failure(
            Error::Kind::Conflict,
            Tr::tr("The branch conflicts with %1, so the server cannot update it.").arg(before->pull->baseBranch),
            Tr::tr("Somebody must resolve that in a checkout, and push."));
    if (!sent && !mayHaveActed(sent.error()))
        co_return failure(sent);
    const auto after = co_await awaitTopic(services, *forge, ref,
                                           [head](const Topic &topic) { return topic.revision().head != head; });
    if (!after)
        co_return unconfirmed(after.error());
    if (!*after)
        co_return sent ? unconfirmed({.message = Tr::tr("The branch has not moved yet.")}) : failure(sent);
    co_return (*after)->revision().head;
}

Result<> requireHead(const Topic &now, const QString &head)
{
    if (now.revision().head == head)
        return {};
    return failure(Error::Kind::HeadMoved,
                   Tr::tr("%1 has moved on from %2, which you saw, to %3.")
                       .arg(now.ref.label(), shortCommit(head), shortCommit(now.revision().head)),
                   Tr::tr("Look at it as it is now, and try again."));
}

Task<std::optional<Topic>> awaitTopic(Services services, ForgePtr forge, TopicRef ref,
                                      std::function<bool(const Topic &)> isThere)
{
    constexpr int mostAttempts = 7;
    auto delay = std::chrono::milliseconds(50);
    for (int attempt = 1;; ++attempt, delay *= 2) {
        const auto topic = co_await forge->topics().topic(ref);
        if (!topic)
            co_return failure(topic);
        if (isThere(*topic))
            co_return *topic;
        if (attempt == mostAttempts)
            co_return std::nullopt;
        if (const auto slept = co_await sleepFor(services.network, delay); !slept)
            co_return failure(slept);
    }
}

bool mayHaveActed(const Error &error)
{
    return error.kind == Error::Kind::OutcomeUnknown || error.kind == Error::Kind::Server
        || error.kind == Error::Kind::Cancelled;
}

} // namespace proofdeck
