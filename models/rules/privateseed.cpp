#include "models/rules/privateseed.h"

#include "models/domain/posttext.h"
#include "models/rules/roundtext.h"
#include "models/rules/seedtext.h"

namespace proofdeck {

namespace {

/// With its policy and tools, and without a text.
Result<Seed> beginSeed(const ReviewSnapshot &snapshot, const RunKind &kind, const PrivateSeedRequest &request)
{
    const RunPolicy *policy = snapshot.local ? kind.policies.onCheckout : kind.policies.onPullRequest;
    if (!policy || !snapshot.topic.pull)
        return failure(Error::Kind::BadInput, kind.texts.wrongTopic.arg(snapshot.id().label()));
    return Seed{.why = Tr::tr("You asked for it."),
                .policy = policy,
                .tools = request.hasTools ? toolsFor(*policy) : QList<Tool>()};
}

Seed withParts(Seed seed, QStringList parts)
{
    parts.removeAll(QString());
    seed.text = parts.join("\n\n"_L1) + u'\n';
    return seed;
}

QString privateHeading(const ReviewSnapshot &snapshot, const QString &occasion)
{
    const Topic &topic = snapshot.topic;
    const Revision revision = topic.revision();
    QStringList facts;
    if (snapshot.local)
        facts << "- The project: "_L1 + spanned(snapshot.id().label());
    else
        facts << "- Repository: "_L1 + spanned(topic.ref.repo.fullName())
              << u"- The pull request: #%1, %2"_s.arg(QString::number(topic.ref.number), spanned(topic.title));
    if (!topic.pull->headBranch.isEmpty())
        facts << "- Branch: "_L1 + spanned(topic.pull->headBranch);
    facts << "- The whole change: "_L1 + spanned(u"git diff %1 %2"_s.arg(revision.mergeBase, revision.head));
    return fillTemplate(u"private-heading"_s, {{u"occasion"_s, occasion}, {u"facts"_s, facts.join(u'\n')}});
}

QString privateRules(const Seed &seed)
{
    QStringList tools;
    for (const Tool &tool : seed.tools)
        tools.append(u"`%1`"_s.arg(tool.name));
    const QString sentence = u"These tools of the `forge` server read the review: %1."_s.arg(tools.join(", "_L1));
    return fillTemplate(u"private-rules"_s,
                        {{u"code"_s, seed.policy->codeRule}, {u"tools"_s, tools.isEmpty() ? QString() : sentence}})
        .trimmed();
}

/// The lines with their numbers, and as many around them as leave room for the lines themselves.
QString linesWithSurroundings(const QStringList &lines, const LineRange &range, qsizetype limit)
{
    constexpr int mostAround = 30;
    int first = range.first;
    for (qsizetype size = 0; first > std::max(1, range.first - mostAround); --first) {
        size += lines[first - 2].size();
        if (size > limit / 3)
            break;
    }
    const int last = std::min(static_cast<int>(lines.size()), range.last + mostAround);
    QStringList numbered;
    for (int number = first; number <= last; ++number) {
        const QChar mark = number >= range.first && number <= range.last ? u'>' : u' ';
        numbered.append(mark + QString::number(number).rightJustified(5) + "  "_L1 + lines[number - 1]);
    }
    return numbered.join(u'\n');
}

QString changeText(const QList<AuthorChange::Line> &lines)
{
    QStringList text;
    for (const AuthorChange::Line &line : lines)
        text.append(signOf(line.kind) + line.text);
    return text.join(u'\n');
}

QString threadText(Seed &seed, const Thread &thread, const AuthorChange &change, const SeedLimits &limits)
{
    QStringList parts{
        u"## The review comment that the question is about"_s,
        u"It was written on %1, %2."_s.arg(spanned(thread.anchor.range.path), linesInPost(thread.anchor.range))};
    if (thread.anchor.range.isWholeFile())
        parts.last() = u"It was written on the file %1."_s.arg(spanned(thread.anchor.range.path));
    QStringList said;
    for (const Comment &comment : thread.comments)
        said.append(u"%1 wrote:\n%2"_s.arg(comment.author.login, comment.body));
    parts << seed.quote(Seed::Part::Conversation, said.join("\n\n"_L1), limits.conversation, u"the thread"_s);
    if (!change.place.isEmpty())
        parts
            << (change.problem.isEmpty()
                    ? u"Its place, with what the author has changed there since. What came from the base is left out:"_s
                    : u"The code that it was written on. What became of that is not known:"_s)
            << seed.quote(Seed::Part::Code, changeText(change.place), limits.conversation, u"the code"_s);
    if (!change.elsewhere.isEmpty())
        parts << u"What the author has changed near it:"_s
              << seed.quote(Seed::Part::Code, changeText(change.elsewhere), limits.conversation, u"the code"_s);
    return parts.join("\n\n"_L1);
}

QString subjectText(Seed &seed, const QuestionSubject &subject, const SeedLimits &limits)
{
    const LineRange &range = subject.placement.range;
    QStringList parts{u"## What the question is about"_s};
    if (subject.question.isAboutWholeChange()) {
        parts << u"The whole change."_s;
    } else if (range.isWholeFile()) {
        parts << u"The file %1."_s.arg(spanned(range.path));
    } else if (subject.placement.isOutdated() || subject.fileLines.size() < range.last) {
        parts << u"%1, %2. When the reviewer selected it, the code ended with these lines:"_s.arg(spanned(range.path),
                                                                                                  linesInPost(range))
              << seed.quote(Seed::Part::Code, subject.question.anchor.excerpt.join(u'\n'), limits.conversation,
                            u"the code"_s);
    } else {
        parts << u"%1, %2, in the file as it %3. The selected lines are marked with `>`:"_s.arg(
            spanned(range.path), linesInPost(range), range.side == Side::New ? u"is now"_s : u"was before the change"_s)
              << seed.quote(Seed::Part::Code, linesWithSurroundings(subject.fileLines, range, limits.conversation),
                            limits.conversation, u"the code"_s);
    }
    if (!isBlank(subject.question.draftComment))
        parts << u"The reviewer has drafted this comment there, and has not sent it:"_s
              << seed.quote(Seed::Part::Comment, subject.question.draftComment, limits.comment, u"the comment"_s);
    return parts.join("\n\n"_L1);
}

QString descriptionText(Seed &seed, const ReviewSnapshot &snapshot, const SeedLimits &limits)
{
    QStringList said{snapshot.topic.body};
    for (const Commit &commit : snapshot.local ? snapshot.commits : QList<Commit>())
        said.append(commit.message);
    const QString text = said.join("\n\n"_L1).trimmed();
    if (text.isEmpty())
        return {};
    return "## What its author says of the change\n\n"_L1
        + seed.quote(Seed::Part::Conversation, text, limits.comment, u"the description"_s);
}

Round latestRoundAsItLies(const ReviewSnapshot &snapshot)
{
    Round round = snapshot.local->rounds.last();
    for (qsizetype index = 0; index < round.comments.size(); ++index) {
        if (const Thread *thread = findThread(snapshot.threads, round.commentId(index))) {
            round.comments[index].anchor.range = thread->placement.range;
            round.comments[index].isOutdated = thread->placement.isOutdated();
        }
    }
    return round;
}

} // namespace

PrivateSeedRequest privateSeedRequest(const Settings &settings, const QString &agentName, const QString &words)
{
    const auto program = settings.program(agentName);
    return {words, settings.seedLimits, !program || program->takesTools()};
}

Result<Seed> buildQuestionSeed(const ReviewSnapshot &snapshot, const QuestionSubject &subject,
                               const PrivateSeedRequest &request)
{
    auto seed = beginSeed(snapshot, *runkinds::question(), request);
    if (!seed)
        return seed;
    const QList<FilePtr> files = subject.question.isAboutWholeChange()
        ? snapshot.diff.files()
        : snapshot.diff.findAll(subject.placement.range.path);
    const Thread *thread =
        subject.question.threadId != 0 ? findThread(snapshot.threads, subject.question.threadId) : nullptr;
    const QStringList parts{privateHeading(snapshot, u"A person who is reviewing a change asks you a question."_s),
                            thread ? threadText(*seed, *thread, subject.change, request.limits)
                                   : subjectText(*seed, subject, request.limits),
                            fillTemplate(u"question"_s, {{u"question"_s, request.words.trimmed()}}),
                            privateRules(*seed),
                            descriptionText(*seed, snapshot, request.limits),
                            seed->quoteFileList(snapshot.diff.files(), request.limits.comment),
                            seed->quoteDiff(files, request.limits.diff)};
    return withParts(*seed, parts);
}

Result<Seed> buildRoundSeed(const ReviewSnapshot &snapshot, const PrivateSeedRequest &request)
{
    auto seed = beginSeed(snapshot, *runkinds::round(), request);
    if (!seed)
        return seed;
    if (snapshot.local->rounds.isEmpty())
        return failure(Error::Kind::NotFound,
                       Tr::tr("You have not submitted a review of %1 yet.").arg(snapshot.id().label()));
    const QString review = asData(roundMarkdown(latestRoundAsItLies(snapshot), reviewTitle(snapshot.id())));
    const QStringList parts{
        privateHeading(snapshot, u"A person has reviewed a change, and asks you to work on their comments."_s),
        privateRules(*seed), seed->quoteFileList(snapshot.diff.files(), request.limits.comment),
        fillTemplate(u"round"_s, {{u"review"_s, review.trimmed()}}),
        isBlank(request.words) ? QString() : "# The reviewer adds\n\n"_L1 + request.words.trimmed()};
    return withParts(*seed, parts);
}

} // namespace proofdeck
