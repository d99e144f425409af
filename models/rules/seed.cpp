#include "models/rules/seed.h"

#include "models/diff/difftext.h"
#include "models/rules/forecaster.h"
#include "models/rules/prose.h"
#include "models/rules/seedtext.h"

// A seed is in English whatever the window's language, so that a run does not depend on who starts it.

namespace proofdeck {

namespace {

/// Null if that kind of run cannot work on the topic.
const RunPolicy *policyFor(const Topic &topic, const SeedRequest &request)
{
    const RunKind::Policies &policies = request.task.kind->policies;
    if (!topic.pull)
        return policies.onIssue;
    return isSameAccount(topic.author.login, request.agent) ? policies.onAgentsPullRequest : policies.onPullRequest;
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
    {
    }

    Seed write()
    {
        m_seed.policy = policyFor(m_snapshot.topic, m_request);
        if (m_request.hasTools)
            m_seed.tools = toolsFor(*m_seed.policy);
        m_seed.why = whyForPerson();
        QStringList parts{heading(), outsiders(),   superseded(), comment(), conversation(),
                          task(),    instruction(), rules(),      reply(),   diff()};
        parts.removeAll(QString());
        m_seed.text = parts.join("\n\n"_L1) + u'\n';
        return m_seed;
    }

private:
    [[nodiscard]] const RunKind::Prompt &prompt() const { return m_request.task.kind->prompt; }
    [[nodiscard]] QString noun() const { return m_snapshot.topic.pull ? u"pull request"_s : u"issue"_s; }

    QString noteCut(Seed::Part part, const QString &sentence)
    {
        if (!m_seed.shortened.contains(part))
            m_seed.shortened.append(part);
        m_seed.cuts.append(sentence);
        return u"[%1]"_s.arg(sentence);
    }

    /// Fenced, and followed by a note if it had to be cut.
    QString data(Seed::Part part, const QString &text, qsizetype limit, const QString &what)
    {
        const QString safe = asData(text);
        const QString kept = cutAtCharacter(safe, limit);
        if (kept.size() == safe.size())
            return fenced(kept);
        return fenced(kept) + u'\n'
            + noteCut(part,
                      u"Cut: %1 is shortened to its first %2 characters."_s.arg(what, QString::number(kept.size())));
    }

    [[nodiscard]] QString whyForPerson() const
    {
        if (m_request.forecast.reason)
            return m_request.forecast.explanation;
        if (m_chosen)
            return QString(Tr::tr("You chose this comment.") + u' ' + m_request.forecast.explanation).trimmed();
        return Tr::tr("You asked for it.");
    }

    [[nodiscard]] QString whyForAgent() const
    {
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
        if (!m_request.agent.isEmpty())
            facts.append("- Your account: "_L1 + spanned(m_request.agent));
        if (m_request.strangers.contains(topic.author.login))
            facts.append(
                u"- Its title%1 by %2"_s.arg(topic.pull ? " and its changes are"_L1 : " is"_L1, nameOf(topic.author)));
        return fillTemplate(u"heading"_s, {{u"facts"_s, facts.join(u'\n')}, {u"why"_s, whyForAgent()}});
    }

    [[nodiscard]] QString outsiders() const
    {
        const auto isStranger = [this](const Entry &entry) {
            return m_request.strangers.contains(entry.comment.author.login);
        };
        return std::ranges::any_of(m_earlier, isStranger) || (m_chosen && isStranger(*m_chosen))
            ? fillTemplate(u"outsiders"_s)
            : QString();
    }

    QString superseded()
    {
        if (!m_request.superseded)
            return {};
        return fillTemplate(u"superseded"_s,
                            {{u"author"_s, spanned(m_request.superseded->author.login)},
                             {u"text"_s,
                              data(Seed::Part::Comment, m_request.superseded->body, m_request.limits.comment,
                                   u"the earlier request"_s)}});
    }

    [[nodiscard]] QString nameOf(const User &author) const
    {
        return spanned(author.login) + (m_request.strangers.contains(author.login) ? u" (an outsider)"_s : QString());
    }

    [[nodiscard]] QString byline(const Entry &entry) const
    {
        const QString author = nameOf(entry.comment.author);
        if (!entry.thread)
            return author + (entry.comment.id == 0 ? u" opened it with:"_s : u" wrote:"_s);
        const LineRange &range = entry.thread->placement.range;
        return u"%1 wrote on %2, %3 line %4%5:"_s.arg(
            author, spanned(range.path), sideName(range.side), QString::number(range.last),
            entry.thread->placement.isOutdated() ? u" (changed since)"_s : QString());
    }

    /// The hunk around the thread's line, or the lines that it was written on if the diff no longer shows them.
    [[nodiscard]] QString codeOf(const Thread &thread) const
    {
        constexpr int linesAround = 15;
        const LineRange &range = thread.placement.range;
        const FilePtr file = thread.isInHunk() ? m_snapshot.diff.find(range.path, range.side) : nullptr;
        const int index = file ? file->indexOf(range.side, range.last) : -1;
        if (index < 0)
            return thread.anchor.excerpt.join(u'\n');
        const Hunk &hunk = file->hunkOf(index);
        // What comes before must leave room for the line itself.
        int begin = index;
        for (qsizetype size = 0; begin > std::max(hunk.begin, index - linesAround); --begin) {
            size += file->lines[begin - 1].length + 2;
            if (size > m_request.limits.comment / 3)
                break;
        }
        return signedLines(*file, begin, std::min(hunk.end, index + linesAround + 1), m_request.limits.comment)
            .chopped(1);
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
            if (m_request.companions.contains(entry.comment.id))
                parts.append(u"Comment %1: "_s.arg(entry.comment.id) + byline(entry) + u'\n'
                             + data(Seed::Part::Comment, entry.comment.body, each, u"that comment"_s));
        }
        return parts.join("\n\n"_L1);
    }

    QString comment()
    {
        if (!m_chosen)
            return {};
        QStringList parts{
            u"## The comment"_s, byline(*m_chosen),
            data(Seed::Part::Comment, m_chosen->comment.body, m_request.limits.comment, u"the comment"_s)};
        if (const QString code = m_chosen->thread ? codeOf(*m_chosen->thread) : QString(); !code.isEmpty())
            parts += {u"That line with the code nearest to it, which may be only part of its hunk:"_s,
                      data(Seed::Part::Code, code, m_request.limits.comment, u"the code"_s)};
        if (const QString others = companions(); !others.isEmpty())
            parts.append(fillTemplate(u"companions"_s, {{u"comments"_s, others}}));
        if (m_request.forecast.isSoft())
            parts.append(fillTemplate(u"caution"_s, {{u"noun"_s, noun()}}));
        return parts.join("\n\n"_L1);
    }

    /// An entry within `room`, with its byline, fences and note; empty if too little of it would fit.
    QString entryWithin(const Entry &entry, qsizetype room)
    {
        constexpr qsizetype noteAllowance = 90;
        constexpr qsizetype leastWorthKeeping = 40;
        const QString lead = byline(entry) + u'\n';
        const QString safe = asData(entry.comment.body);
        if (QString whole = lead + fenced(safe); whole.size() <= room)
            return whole;
        const qsizetype limit = room - lead.size() - noteAllowance - fenced(safe).size() + safe.size();
        if (limit < leastWorthKeeping)
            return {};
        return lead
            + data(Seed::Part::Conversation, entry.comment.body, limit,
                   entry.comment.id == 0 ? u"the opening post"_s : u"an earlier comment"_s);
    }

    /// The opening post says what all of it is about, so it keeps a share. The rest goes to the newest.
    QString conversation()
    {
        QList<Entry> entries = m_earlier;
        qsizetype room = m_request.limits.conversation;
        const bool hasOpening = !entries.isEmpty() && entries.first().comment.id == 0;
        const QString opening =
            hasOpening ? entryWithin(entries.first(), entries.size() == 1 ? room : room / 3) : QString();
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
            parts.prepend(noteCut(Seed::Part::Conversation,
                                  entries.size() == 1 ? u"Cut: 1 older entry is left out."_s
                                                      : u"Cut: %1 older entries are left out."_s.arg(entries.size())));
        if (!opening.isEmpty())
            parts.prepend(opening);
        return parts.isEmpty() ? QString() : "## The conversation so far\n\n"_L1 + parts.join("\n\n"_L1);
    }

    [[nodiscard]] QString task() const
    {
        const bool isReplaced = prompt().takesRepositoryPrompt && !m_request.triagePrompt.isEmpty();
        const QString text =
            isReplaced ? withoutFileReferences(m_request.triagePrompt) : fillTemplate(prompt().taskTemplate);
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

    [[nodiscard]] QString reply() const { return fillTemplate(prompt().replyTemplate); }

    QString diff()
    {
        QList<FilePtr> files = m_snapshot.diff.files();
        if (m_chosen && m_chosen->thread) {
            const LineRange &range = m_chosen->thread->placement.range;
            if (const int commented = m_snapshot.diff.indexOf(range.path, range.side); commented >= 0)
                files.move(commented, 0);
        }
        const qsizetype limit = m_request.limits.diff;
        QString text;
        for (auto file = files.cbegin(); file != files.cend() && text.size() <= limit + 1; ++file)
            text += unifiedText(**file, limit + 1);
        if (text.isEmpty())
            return {};
        const QString what = files.size() == 1 ? u"the diff of 1 file"_s : u"the diff of %1 files"_s.arg(files.size());
        return "## The diff\n\n"_L1 + data(Seed::Part::Diff, text.chopped(1), limit, what);
    }

    const ReviewSnapshot &m_snapshot;
    const SeedRequest &m_request;
    QList<Entry> m_earlier;
    std::optional<Entry> m_chosen;
    Seed m_seed;
};

} // namespace

Result<Seed> buildSeed(const ReviewSnapshot &snapshot, const SeedRequest &request)
{
    const QString label = snapshot.topic.ref.label();
    const AgentTask &task = request.task;
    if (!policyFor(snapshot.topic, request))
        return failure(Error::Kind::BadInput, task.kind->texts.wrongTopic.arg(label));

    QList<Entry> entries = entriesOf(snapshot, request.agent);
    if (!task.kind->isAboutComment())
        return SeedWriter(snapshot, request, entries, std::nullopt).write();

    const auto found = std::ranges::find(entries, task.commentId, [](const Entry &entry) { return entry.comment.id; });
    if (found == entries.end())
        return failure(Error::Kind::NotFound,
                       Tr::tr("%1 has no comment %2 with any text.").arg(label, QString::number(task.commentId)));
    entries.erase(found + 1, entries.end());
    const Entry chosen = entries.takeLast();
    entries.removeIf([&](const Entry &entry) {
        return (entry.thread && entry.thread != chosen.thread) || request.companions.contains(entry.comment.id);
    });
    return SeedWriter(snapshot, request, entries, chosen).write();
}

} // namespace proofdeck
