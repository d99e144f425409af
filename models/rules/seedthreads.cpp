#include "models/rules/seedthreads.h"

#include "models/diff/difftext.h"
#include "models/domain/agentmark.h"
#include "models/domain/posttext.h"
#include "models/rules/agentwork.h"
#include "models/rules/seedtext.h"

namespace proofdeck {

namespace {

class ThreadWriter
{
public:
    ThreadWriter(const ReviewSnapshot &snapshot, const SeedRequest &request) : m_snapshot(snapshot), m_request(request)
    {
    }

    /// Of a thread that is longer than a conversation may be, the first entry and the newest.
    QString write(Seed &seed, const Thread &thread) const
    {
        constexpr int linesBefore = 5;
        QStringList parts{u"Thread %1, on %2%3:"_s.arg(QString::number(thread.id()), placeInSeed(thread),
                                                       thread.isResolved() ? u", resolved"_s : QString())};
        const bool isChosen = std::ranges::any_of(thread.comments, std::bind_front(&ThreadWriter::isChosen, this));
        const qsizetype codeLimit = m_request.limits.comment / 3;
        if (const QString code =
                isChosen ? QString() : codeOfThread(m_snapshot.diff, thread, linesBefore, 0, codeLimit);
            !code.isEmpty())
            parts << u"The code ends with what was commented on."_s
                  << seed.quote(Seed::Part::Code, code, codeLimit, u"the code"_s);
        parts << entry(seed, thread.comments.first());
        QStringList newest;
        qsizetype room = m_request.limits.conversation;
        qsizetype left = thread.comments.size() - 1;
        for (; left > 0 && room > 0; --left) {
            newest.prepend(entry(seed, thread.comments[left]));
            room -= newest.first().size();
        }
        if (left > 0)
            parts << seed.noteCut(Seed::Part::Conversation,
                                  u"Cut: %1 older entries of thread %2 are left out."_s.arg(left).arg(thread.id()));
        return (parts + newest).join(u'\n');
    }

    [[nodiscard]] OpenThread record(const Thread &thread) const
    {
        const auto last = std::find_if(thread.comments.rbegin(), thread.comments.rend(),
                                       [this](const Comment &comment) { return !isAgents(comment); });
        const Comment &comment = last == thread.comments.rend() ? thread.comments.last() : *last;
        const auto isRequest = [this](const Comment &each) {
            return isChosen(each) || m_request.companions.contains(each.id);
        };
        const bool isAsked = m_request.task.kind->isAboutComment() ? std::ranges::any_of(thread.comments, isRequest)
                                                                   : !isAgents(thread.comments.last());
        const Placement &placement = thread.placement;
        return {thread.id(), placement.replacement ? placement.replacement->range : placement.range,
                comment.author.login, cutAtCharacter(gistOf(comment.body), 500), isAsked};
    }

private:
    [[nodiscard]] bool isAgents(const Comment &comment) const
    {
        return isByAgent(comment, m_snapshot.viewer, m_request.agent);
    }
    [[nodiscard]] bool isChosen(const Comment &comment) const
    {
        return m_request.task.kind->isAboutComment() && comment.id == m_request.task.commentId;
    }

    QString entry(Seed &seed, const Comment &comment) const
    {
        const QString author = isAgents(comment) ? u"You"_s : authorInSeed(comment.author, m_request);
        if (isChosen(comment))
            return author + " wrote the comment above."_L1;
        const QString words = isAgents(comment) ? withoutAgentMark(comment.body) : comment.body;
        return author + " wrote:\n"_L1
            + seed.quote(Seed::Part::Conversation, words, m_request.limits.comment, u"that comment"_s);
    }

    const ReviewSnapshot &m_snapshot;
    const SeedRequest &m_request;
};

} // namespace

QList<const Thread *> threadsForSeed(const ReviewSnapshot &snapshot, const SeedRequest &request,
                                     const QString &requester)
{
    QList<const Thread *> chosen;
    QList<const Thread *> asked;
    QList<const Thread *> requesters;
    QList<const Thread *> others;
    for (const Thread &thread : snapshot.threads) {
        const auto has = [&](const auto &test) { return std::ranges::any_of(thread.comments, test); };
        if (request.task.kind->isAboutComment()
            && has([&](const Comment &each) { return each.id == request.task.commentId; }))
            chosen.append(&thread);
        else if (has([&](const Comment &each) { return request.companions.contains(each.id); }))
            asked.append(&thread);
        else if (!thread.isResolved())
            (has([&](const Comment &each) { return each.author.is(requester); }) ? requesters : others).append(&thread);
    }
    return chosen + asked + requesters + others;
}

QString authorInSeed(const User &author, const SeedRequest &request)
{
    return spanned(author.login) + (request.strangers.contains(author.login) ? u" (an outsider)"_s : QString());
}

QString placeInSeed(const Thread &thread)
{
    const LineRange &range = thread.placement.range;
    if (range.isWholeFile())
        return "the file "_L1 + spanned(range.path);
    const QString lines =
        range.first == range.last ? u"line %1"_s.arg(range.last) : u"lines %1 to %2"_s.arg(range.first).arg(range.last);
    return u"%1, %2 %3%4"_s.arg(spanned(range.path), sideName(range.side), lines,
                                thread.placement.isOutdated() ? u" (changed since)"_s : QString());
}

QString codeOfThread(const Diff &diff, const Thread &thread, int linesBefore, int linesAfter, qsizetype limit)
{
    const LineRange &range = thread.placement.range;
    const FilePtr file = thread.isInHunk() ? diff.find(range.path, range.side) : nullptr;
    const int index = file ? file->indexOf(range.side, range.last) : -1;
    if (index < 0)
        return thread.anchor.excerpt.join(u'\n');
    const Hunk &hunk = file->hunkOf(index);
    // What comes before must leave room for the line itself.
    int begin = index;
    for (qsizetype size = 0; begin > std::max(hunk.begin, index - linesBefore - (range.last - range.first)); --begin) {
        size += file->lines[begin - 1].length + 2;
        if (size > limit / 3)
            break;
    }
    return signedLines(*file, begin, std::min(hunk.end, index + linesAfter + 1), limit).chopped(1);
}

QString quoteThreads(Seed &seed, const ReviewSnapshot &snapshot, const SeedRequest &request,
                     const QList<const Thread *> &threads)
{
    if (threads.isEmpty())
        return {};
    const ThreadWriter writer(snapshot, request);
    QStringList parts{u"## The open threads"_s};
    qsizetype room = qsizetype(2) * request.limits.conversation;
    qsizetype leftOut = 0;
    for (const Thread *thread : threads) {
        if (request.task.kind->answersThreads())
            seed.threads.append(writer.record(*thread));
        if (room > 0)
            room -= parts.emplace_back(writer.write(seed, *thread)).size();
        else
            ++leftOut;
    }
    if (leftOut > 0) {
        parts << seed.noteCut(Seed::Part::Conversation,
                              u"Cut: %1 of the %2 threads are left out."_s.arg(leftOut).arg(threads.size()));
        if (seed.hasTool("get_review_comments"_L1))
            parts.last() += "\n`get_review_comments` gives them all."_L1;
    }
    return parts.join("\n\n"_L1);
}

} // namespace proofdeck
