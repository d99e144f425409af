#include "models/rules/seed.h"

#include "models/rules/agentwork.h"
#include "models/rules/forecaster.h"
#include "models/rules/prose.h"
#include "models/rules/seedchecks.h"
#include "models/rules/seedtext.h"
#include "models/rules/seedthreads.h"

// A seed is in English whatever the window's language, so that a run does not depend on who starts it.

namespace proofdeck {

namespace {

/// Null if that kind of run cannot work on the topic.
const RunPolicy *policyFor(const ReviewSnapshot &snapshot, const SeedRequest &request)
{
    const RunKind::Policies &policies = request.task.kind->policies;
    if (!snapshot.topic.pull)
        return policies.onIssue;
    return isAgentsTopic(snapshot.topic, snapshot.viewer, request.agent) ? policies.onAgentsPullRequest
                                                                         : policies.onPullRequest;
}

QString verdictInSeed(Verdict verdict)
{
    return verdict == Verdict::Approve ? u"approved it"_s : u"requested changes"_s;
}

class SeedWriter
{
public:
    SeedWriter(const ReviewSnapshot &snapshot, const SeedRequest &request, QList<Entry> earlier,
               std::optional<Entry> chosen)
        : m_snapshot(snapshot)
        , m_request(request)
        , m_earlier(std::move(earlier))
        , m_chosen(std::move(chosen))
        , m_threads(
              threadsForSeed(snapshot, request, m_chosen ? m_chosen->comment.author.login : snapshot.viewer.login))
        , m_plan(latestPlan(snapshot, request.agent))
    {
        // These have parts of their own.
        m_earlier.removeIf([this](const Entry &entry) {
            return entry.thread || (m_plan && entry.comment.id == m_plan->id)
                || m_request.companions.contains(entry.comment.id);
        });
    }

    Seed write()
    {
        m_seed.policy = policyFor(m_snapshot, m_request);
        if (m_request.hasTools)
            m_seed.tools = toolsFor(*m_seed.policy);
        m_seed.why = whyForPerson();
        const QString base = m_snapshot.topic.pull ? m_snapshot.topic.pull->baseBranch : QString();
        QStringList parts{heading(),
                          outsiders(),
                          superseded(),
                          comment(),
                          quoteFailures(m_seed, m_request, base),
                          conversation(),
                          plan(),
                          quoteThreads(m_seed, m_snapshot, m_request, m_threads),
                          task(),
                          instruction(),
                          rules(),
                          reply(),
                          diff()};
        parts.removeAll(QString());
        m_seed.text = parts.join("\n\n"_L1) + u'\n';
        return m_seed;
    }

private:
    [[nodiscard]] const RunKind::Prompt &prompt() const { return m_request.task.kind->prompt; }
    [[nodiscard]] QString noun() const { return m_snapshot.topic.pull ? u"pull request"_s : u"issue"_s; }

    [[nodiscard]] QString whyForPerson() const
    {
        if (m_request.forecast.reason)
            return m_request.forecast.explanation;
        if (m_chosen)
            return QString(Tr::tr("You chose this comment.") + u' ' + m_request.forecast.explanation).trimmed();
        const QString cause = m_request.isAutomatic ? m_request.forecast.explanation : Tr::tr("You asked for it.");
        return m_request.task.kind->startStage
            ? cause + u' ' + Tr::tr("As the agent starts, Proofdeck labels the issue as in progress.")
            : cause;
    }

    [[nodiscard]] QString whyForAgent() const
    {
        if (m_request.isAutomatic && m_request.task.kind->subject == RunKind::Subject::Checks)
            return u"All checks on the newest commit have ended, and some failed."_s;
        if (!m_chosen)
            return u"A person asked you to %1."_s.arg(prompt().request);
        if (!m_request.forecast.reason)
            return u"A person chose this comment for you; no rule matched it."_s;
        static constexpr std::array causes{
            "was edited to mention you"_L1, "mentions you"_L1, "quotes something that you wrote"_L1,
            "comes straight after something that you wrote"_L1, "is on something that you opened"_L1};
        const TriggerReason reason = *m_request.forecast.reason;
        return u"The comment below %1 (%2)."_s.arg(causes[static_cast<size_t>(reason)], reasonName(reason));
    }

    [[nodiscard]] QString heading() const
    {
        const Topic &topic = m_snapshot.topic;
        QStringList facts{"- Repository: "_L1 + spanned(topic.ref.repo.fullName()),
                          u"- The %1: #%2, %3"_s.arg(noun(), QString::number(topic.ref.number), spanned(topic.title))};
        if (topic.pull)
            facts.append(u"- Branch: %1 into %2, at %3"_s.arg(
                spanned(topic.pull->headBranch), spanned(topic.pull->baseBranch), spanned(topic.revision().head)));
        for (const Review &review : standingVerdicts(m_snapshot.discussion.reviews))
            facts.append(u"- %1 has %2."_s.arg(nameOf(review.summary.author), verdictInSeed(review.verdict)));
        if (!m_request.agent.isEmpty())
            facts.append("- Your account: "_L1 + spanned(m_request.agent));
        if (m_request.strangers.contains(topic.author.login))
            facts.append(
                u"- Its title%1 by %2"_s.arg(topic.pull ? " and its changes are"_L1 : " is"_L1, nameOf(topic.author)));
        return fillTemplate(u"heading"_s, {{u"facts"_s, facts.join(u'\n')}, {u"why"_s, whyForAgent()}});
    }

    [[nodiscard]] QString outsiders() const
    {
        return m_request.strangers.isEmpty() ? QString() : fillTemplate(u"outsiders"_s);
    }

    QString superseded()
    {
        if (!m_request.superseded)
            return {};
        return fillTemplate(u"superseded"_s,
                            {{u"author"_s, spanned(m_request.superseded->author.login)},
                             {u"text"_s,
                              m_seed.quote(Seed::Part::Comment, m_request.superseded->body, m_request.limits.comment,
                                           u"the earlier request"_s)}});
    }

    [[nodiscard]] QString nameOf(const User &author) const { return authorInSeed(author, m_request); }

    [[nodiscard]] QString byline(const Entry &entry) const
    {
        const Comment &comment = entry.comment;
        const QString author = isSameAccount(comment.author.login, m_request.agent) ? u"You"_s : nameOf(comment.author);
        if (const Thread *thread = entry.thread ? entry.thread : findThread(m_snapshot.threads, comment.id))
            return u"%1 wrote on %2, in thread %3:"_s.arg(author, placeInSeed(*thread), QString::number(thread->id()));
        const Review *review =
            comment.kind == Comment::Kind::ReviewSummary ? submittedWith(comment, m_snapshot) : nullptr;
        if (review && review->verdict != Verdict::Comment)
            return u"%1 %2, and wrote:"_s.arg(author, verdictInSeed(review->verdict));
        return author + (comment.id == 0 ? u" opened it with:"_s : u" wrote:"_s);
    }

    /// Together they get as much room as the conversation.
    QString companions()
    {
        constexpr qsizetype leastEach = 200;
        const qsizetype each =
            std::clamp<qsizetype>(m_request.limits.conversation / std::max<qsizetype>(1, m_request.companions.size()),
                                  std::min<qsizetype>(leastEach, m_request.limits.comment), m_request.limits.comment);
        QStringList parts;
        for (const Entry &entry :
             m_request.companions.isEmpty() ? QList<Entry>() : entriesOf(m_snapshot, m_request.agent)) {
            if (!m_request.companions.contains(entry.comment.id))
                continue;
            if (entry.thread)
                parts.append(u"A comment in thread %1, below."_s.arg(entry.thread->id()));
            else
                parts.append(byline(entry) + u'\n'
                             + m_seed.quote(Seed::Part::Comment, entry.comment.body, each, u"that comment"_s));
        }
        return parts.join("\n\n"_L1);
    }

    QString comment()
    {
        if (!m_chosen)
            return {};
        QStringList parts{
            u"## The comment"_s, byline(*m_chosen),
            m_seed.quote(Seed::Part::Comment, m_chosen->comment.body, m_request.limits.comment, u"the comment"_s)};
        constexpr int linesAround = 15;
        const Thread *thread = findThread(m_snapshot.threads, m_chosen->comment.id);
        if (const QString code = thread
                ? codeOfThread(m_snapshot.diff, *thread, linesAround, linesAround, m_request.limits.comment)
                : QString();
            !code.isEmpty())
            parts += {u"That line with the code nearest to it, which may be only part of its hunk:"_s,
                      m_seed.quote(Seed::Part::Code, code, m_request.limits.comment, u"the code"_s)};
        if (const QString others = companions(); !others.isEmpty())
            parts.append(fillTemplate(u"companions"_s, {{u"comments"_s, others}}));
        if (m_request.forecast.isSoft() && !requestsChanges())
            parts.append(fillTemplate(u"caution"_s, {{u"noun"_s, noun()}}));
        return parts.join("\n\n"_L1);
    }

    /// An entry within `room`, with its byline, fences and note; empty if too little of it would fit.
    QString entryWithin(const Entry &entry, qsizetype room)
    {
        constexpr qsizetype noteAllowance = 90;
        constexpr qsizetype leastWorthKeeping = 40;
        if (entry.comment.id == 0 && isBlank(entry.comment.body))
            return nameOf(entry.comment.author) + " opened it without a description."_L1;
        const QString lead = byline(entry) + u'\n';
        const QString safe = asData(entry.comment.body);
        if (QString whole = lead + fenced(safe); whole.size() <= room)
            return whole;
        const qsizetype limit = room - lead.size() - noteAllowance - fenced(safe).size() + safe.size();
        if (limit < leastWorthKeeping)
            return {};
        return lead
            + m_seed.quote(Seed::Part::Conversation, entry.comment.body, limit,
                           entry.comment.id == 0 ? u"the opening post"_s : u"an earlier comment"_s);
    }

    /// The opening post says what all of it is about, so it keeps a share. The rest goes to the newest.
    QString conversation()
    {
        QList<Entry> entries = m_earlier;
        qsizetype room = m_request.limits.conversation;
        const bool hasOpening = !entries.isEmpty() && entries.first().comment.id == 0;
        constexpr qsizetype bylineAllowance = 120;
        qsizetype needed = 0;
        for (const Entry &entry : entries.mid(1))
            needed += entry.comment.body.size() + bylineAllowance;
        const QString opening =
            hasOpening ? entryWithin(entries.first(), std::max(room / 3, room - needed)) : QString();
        if (!opening.isEmpty()) {
            entries.removeFirst();
            room -= opening.size() + 2;
        }
        QStringList parts;
        while (!entries.isEmpty()) {
            const qsizetype cutsBefore = m_seed.cuts.size();
            const QString part = entryWithin(entries.last(), room);
            if (part.isEmpty())
                break;
            parts.prepend(part);
            entries.removeLast();
            room = m_seed.cuts.size() > cutsBefore ? 0 : room - part.size() - 2;
        }
        if (!entries.isEmpty())
            parts.prepend(m_seed.noteCut(Seed::Part::Conversation,
                                         entries.size() == 1
                                             ? u"Cut: 1 older entry is left out."_s
                                             : u"Cut: %1 older entries are left out."_s.arg(entries.size())));
        if (!opening.isEmpty())
            parts.prepend(opening);
        return parts.isEmpty() ? QString() : "## The conversation so far\n\n"_L1 + parts.join("\n\n"_L1);
    }

    QString plan()
    {
        if (!m_plan)
            return {};
        const auto later = std::ranges::count_if(
            m_earlier, [this](const Entry &entry) { return entry.comment.timeOrder() > m_plan->timeOrder(); });
        const QString lead = later == 0 ? u"It is newer than all of the conversation above."_s
            : later == 1                ? u"The last comment above came after it."_s
                                        : u"The last %1 comments above came after it."_s.arg(later);
        return "## Your latest plan\n\n"_L1 + lead + u'\n'
            + m_seed.quote(Seed::Part::Conversation, m_plan->body, m_request.limits.conversation, u"the plan"_s);
    }

    [[nodiscard]] const Review *chosenReview() const
    {
        return m_chosen ? submittedWith(m_chosen->comment, m_snapshot) : nullptr;
    }
    [[nodiscard]] bool requestsChanges() const
    {
        return chosenReview() && chosenReview()->verdict == Verdict::RequestChanges;
    }

    /// What a comment asks for depends on what it is part of.
    [[nodiscard]] QString taskTemplate() const
    {
        if (!m_chosen)
            return prompt().taskTemplate;
        const bool isReview = m_chosen->comment.kind == Comment::Kind::ReviewSummary || requestsChanges()
            || (chosenReview() && !m_request.companions.isEmpty());
        if (isReview)
            return runkinds::address()->prompt.taskTemplate;
        if (hasOpenedPull(m_snapshot, m_request.agent))
            return u"comment-after-pull"_s;
        return m_plan ? u"comment-on-plan"_s : prompt().taskTemplate;
    }

    [[nodiscard]] QString task() const
    {
        const bool isReplaced = prompt().takesRepositoryPrompt && !m_request.triagePrompt.isEmpty();
        const QString text = isReplaced ? withoutFileReferences(m_request.triagePrompt) : fillTemplate(taskTemplate());
        return "## Your task\n\n"_L1 + text;
    }

    [[nodiscard]] QString instruction() const
    {
        return isBlank(m_request.instruction)
            ? QString()
            : "The person who started this run adds:\n\n"_L1 + m_request.instruction.trimmed();
    }

    [[nodiscard]] QString rules() const
    {
        if (!m_request.hasTools)
            return fillTemplate(u"rules-no-tools"_s, {{u"code"_s, m_seed.policy->codeRule}});
        QStringList tools;
        for (const Tool &tool : m_seed.tools)
            tools.append(u"- `%1`: %2."_s.arg(tool.name, tool.rule));
        return fillTemplate(u"rules"_s, {{u"code"_s, m_seed.policy->codeRule}, {u"tools"_s, tools.join(u'\n')}});
    }

    [[nodiscard]] QString reply() const
    {
        QStringList parts{fillTemplate(prompt().replyTemplate)};
        if (m_request.task.kind->answersThreads() && !m_threads.isEmpty())
            parts << fillTemplate(u"reply-threads"_s, {{u"id"_s, QString::number(m_threads.first()->id())}});
        if (m_request.task.kind->asksForChanges && m_seed.policy->checkout == RunPolicy::Checkout::Tracked)
            parts << fillTemplate(u"reply-subject"_s);
        return parts.join("\n\n"_L1);
    }

    QString diff()
    {
        QStringList wanted;
        for (const CheckFailure &failed : m_request.failures) {
            for (const Finding &finding : failed.findings)
                wanted.append(finding.path);
        }
        for (const Thread *thread : m_request.task.kind->answersThreads() ? m_threads : QList<const Thread *>())
            wanted.append(thread->placement.range.path);
        wanted.removeDuplicates();
        const qsizetype cutsBefore = m_seed.cuts.size();
        const QList<FilePtr> &files = m_snapshot.diff.files();
        QString text = m_seed.quoteDiff(files, m_request.limits.diff, wanted);
        if (m_seed.cuts.size() > cutsBefore && files.size() > 1)
            text.prepend(m_seed.quoteFileList(files, qsizetype(2) * m_request.limits.diff) + "\n\n"_L1);
        return text;
    }

    const ReviewSnapshot &m_snapshot;
    const SeedRequest &m_request;
    QList<Entry> m_earlier;
    std::optional<Entry> m_chosen;
    QList<const Thread *> m_threads;
    std::optional<Comment> m_plan;
    Seed m_seed;
};

} // namespace

QString Seed::noteCut(Part part, const QString &sentence)
{
    if (!shortened.contains(part))
        shortened.append(part);
    cuts.append(sentence);
    return u"[%1]"_s.arg(sentence);
}

QString Seed::quote(Part part, const QString &data, qsizetype limit, const QString &what)
{
    const QString safe = asData(data);
    const QString kept = cutAtCharacter(safe, limit);
    if (kept.size() == safe.size())
        return fenced(kept);
    return fenced(kept) + u'\n'
        + noteCut(part, u"Cut: %1 is shortened to its first %2 characters."_s.arg(what, QString::number(kept.size())));
}

Result<Seed> buildSeed(const ReviewSnapshot &snapshot, const SeedRequest &request)
{
    const QString label = snapshot.topic.ref.label();
    const AgentTask &task = request.task;
    if (!policyFor(snapshot, request))
        return failure(Error::Kind::BadInput, task.kind->texts.wrongTopic.arg(label));

    if (task.kind->subject == RunKind::Subject::Checks && request.failures.isEmpty())
        return failure(Error::Kind::NotFound, Tr::tr("No check of %1 has failed.").arg(label));
    const bool hasReview = !std::ranges::all_of(snapshot.threads, &Thread::isResolved)
        || std::ranges::any_of(snapshot.discussion.reviews, &Review::saysSomething);
    if (task.kind->subject == RunKind::Subject::Threads && !hasReview)
        return failure(Error::Kind::NotFound, Tr::tr("%1 has no review and no open thread.").arg(label),
                       Tr::tr("Submit your review first."));
    QList<Entry> entries = entriesOf(snapshot, request.agent);
    if (!task.kind->isAboutComment())
        return SeedWriter(snapshot, request, entries, std::nullopt).write();

    const auto found = std::ranges::find(entries, task.commentId, [](const Entry &entry) { return entry.comment.id; });
    if (found == entries.end())
        return failure(Error::Kind::NotFound,
                       Tr::tr("%1 has no comment %2 with any text.").arg(label, QString::number(task.commentId)));
    entries.erase(found + 1, entries.end());
    const Entry chosen = entries.takeLast();
    return SeedWriter(snapshot, request, entries, chosen).write();
}

} // namespace proofdeck
