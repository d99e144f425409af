#include "app/cli/command.h"
#include "app/review/send/comments.h"
#include "app/system/console.h"

#include <QJsonObject>

namespace proofdeck {

namespace {

struct CommentRequest
{
    enum class Action { Post, Reply, Edit, Delete, Resolve, Unresolve };

    QString target;
    Action action = Action::Post;
    qint64 id = 0;
    QString body;
    bool json = false;
};

Task<Receipt> carryOut(Services services, CommentRequest request)
{
    const auto topic = co_await connectToTopic(services, request.target);
    if (!topic)
        co_return failure(topic);
    if (request.action == CommentRequest::Action::Post)
        co_return co_await postComment(services, topic->ref, request.body, {});

    const auto snapshot = co_await loadSnapshot(topic->forge, topic->ref);
    if (!snapshot)
        co_return failure(snapshot);
    // So that `triggers` knows the text from before an edit.
    if (const auto noted = noteComments(services, **snapshot); !noted)
        co_return failure(noted);
    if (request.action == CommentRequest::Action::Edit)
        co_return co_await editComment(services, *snapshot, request.id, request.body, {});
    if (request.action == CommentRequest::Action::Delete)
        co_return co_await deleteComment(services, *snapshot, request.id);
    if (request.action != CommentRequest::Action::Reply)
        co_return co_await resolveThread(services, *snapshot, request.id,
                                         request.action == CommentRequest::Action::Resolve);

    const auto receipt = co_await postReply(services, *snapshot, request.id, request.body, {});
    const Thread *thread = findThread((*snapshot)->threads, request.id);
    if (receipt && thread && !thread->takesReply())
        console::warn(
            Tr::tr("The thread's lines are not in the diff, so the reply is in the conversation, with a link."));
    co_return receipt;
}

Task<> sendComment(Services services, CommentRequest request)
{
    const auto receipt = co_await carryOut(services, request);
    if (!receipt)
        co_return failure(receipt);
    std::ranges::for_each(receipt->notices, console::warn);
    if (receipt->arrivedEarlier)
        console::warn(Tr::tr("An earlier attempt had arrived, so this comment was not sent again."));
    const std::array outcomes{Tr::tr("Posted comment %1: %2"),  Tr::tr("Posted comment %1: %2"),
                              Tr::tr("Edited comment %1: %2"),  Tr::tr("Deleted comment %1: %2"),
                              Tr::tr("Resolved thread %1: %2"), Tr::tr("Reopened thread %1: %2")};
    const QString &done = outcomes[static_cast<size_t>(request.action)];
    if (request.json)
        console::printJson(QJsonDocument(QJsonObject{{u"id"_s, receipt->id}, {u"url"_s, receipt->url.toString()}}));
    else
        console::print(done.arg(QString::number(receipt->id), receipt->url.toString()));
    co_return Result<>();
}

CommandJob prepareComment(const Arguments &arguments)
{
    using Action = CommentRequest::Action;
    CommentRequest request{.target = arguments.words({Tr::tr("target")}).first(), .json = arguments.has(u"json"_s)};
    for (const auto &[option, action] : {std::pair{u"reply-to"_s, Action::Reply},
                                         {u"edit"_s, Action::Edit},
                                         {u"delete"_s, Action::Delete},
                                         {u"resolve"_s, Action::Resolve},
                                         {u"unresolve"_s, Action::Unresolve}}) {
        if (!arguments.has(option))
            continue;
        if (std::exchange(request.action, action) != Action::Post)
            throw UsageError{Tr::tr("Give only one of --reply-to, --edit, --delete, --resolve and --unresolve.")};
        request.id = arguments.number(option, 0, std::numeric_limits<qint64>::max());
    }
    if (request.action <= Action::Edit)
        request.body = arguments.required(u"body"_s);
    return [=](const Services &services) { return sendComment(services, request); };
}

} // namespace

Command commentCommand()
{
    return {u"comment"_s,
            Tr::tr("Comment in the conversation, answer or resolve a thread, or edit or delete a comment of yours."),
            {u"TARGET [--reply-to ID | --edit ID] --body T"_s, u"TARGET --delete ID | --resolve ID | --unresolve ID"_s},
            {u"'acme/parser#7' --body 'Thanks, looking now.'"_s, u"'acme/parser#7' --reply-to 412 --body 'Fixed.'"_s},
            {{u"body"_s, Tr::tr("The comment, in Markdown."), u"T"_s},
             {u"reply-to"_s, Tr::tr("Reply in the thread of this comment. “show” prints the ids."), u"ID"_s},
             {u"edit"_s, Tr::tr("Replace the text of this comment. 0 is the opening post."), u"ID"_s},
             {u"delete"_s, Tr::tr("Delete this comment."), u"ID"_s},
             {u"resolve"_s, Tr::tr("Resolve the thread that holds this comment."), u"ID"_s},
             {u"unresolve"_s, Tr::tr("Reopen the thread that holds this comment."), u"ID"_s}},
            prepareComment};
}

} // namespace proofdeck
