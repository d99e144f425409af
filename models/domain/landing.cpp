#include "models/domain/landing.h"

#include <QRegularExpression>

#include <algorithm>

namespace proofdeck {

namespace {

using ObstacleKind = MergeObstacle::Kind;

MergeObstacle conflictObstacle(const Topic &topic, const QStringList &files)
{
    constexpr qsizetype mostNamed = 5;
    const QString &base = topic.pull->baseBranch;
    const QString where = files.size() > mostNamed ? Tr::tr("%1 files").arg(files.size()) : files.join(", "_L1);
    return {ObstacleKind::Conflicts, Tr::tr("Conflicts"),
            files.isEmpty() ? Tr::tr("It conflicts with %1.").arg(base)
                            : Tr::tr("It conflicts with %1 in %2.").arg(base, where)};
}

QStringList unmetChecks(QStringList required, const QList<Check> &checks)
{
    required.removeIf([&](const QString &name) {
        const QRegularExpression pattern(
            QRegularExpression::anchoredPattern(QRegularExpression::escape(name).replace("\\*"_L1, ".*"_L1)));
        QList<Check> named = checks;
        named.removeIf([&](const Check &check) { return !check.name.contains(pattern); });
        // Gitea takes more kinds of pattern, and holds its own to them.
        static const QRegularExpression otherPattern(uR"([?\[{\\])"_s);
        return named.isEmpty() ? name.contains(otherPattern) : havePassed(named);
    });
    return required;
}

QList<MergeObstacle> ruleObstacles(const Topic &topic, const QList<Review> &verdicts, const QList<Check> &checks,
                                   const MergeRules &rules)
{
    const QString &base = topic.pull->baseBranch;
    QList<MergeObstacle> obstacles;
    const auto approvals = std::ranges::count(verdicts, Verdict::Approve, &Review::verdict);
    if (const int missing = rules.requiredApprovals - static_cast<int>(approvals); missing > 0)
        obstacles.append({ObstacleKind::Approvals, Tr::tr("Needs %n approvals", nullptr, missing),
                          Tr::tr("%1 requires %n more approvals.", nullptr, missing).arg(base)});
    if (const QStringList unmet = unmetChecks(rules.requiredChecks, checks); !unmet.isEmpty())
        obstacles.append({ObstacleKind::Checks, Tr::tr("Needs passing checks"),
                          Tr::tr("%1 requires these checks to pass: %2.").arg(base, unmet.join(", "_L1))});
    if (obstacles.isEmpty() && topic.pull->isBlocked)
        obstacles.append({ObstacleKind::BranchRule, Tr::tr("Blocked by a branch rule"),
                          Tr::tr("The server says that a rule of %1 is not met, such as one that requires reviews or "
                                 "a branch that is up to date.")
                              .arg(base)});
    return obstacles;
}

} // namespace

QList<MergeObstacle> mergeObstacles(const Topic &topic, const QList<Review> &reviews, const QList<Check> &checks,
                                    const Landing &landing)
{
    const QString label = topic.ref.label();
    if (!topic.pull)
        return {{ObstacleKind::NotOpen, {}, Tr::tr("%1 is an issue, which has nothing to merge.").arg(label)}};
    if (topic.state == Topic::State::Merged)
        return {{ObstacleKind::NotOpen, {}, Tr::tr("%1 is merged already.").arg(label)}};
    if (topic.state == Topic::State::Closed)
        return {{ObstacleKind::NotOpen, {}, Tr::tr("%1 is closed.").arg(label)}};

    QList<MergeObstacle> obstacles;
    if (!landing.rules)
        obstacles.append({ObstacleKind::NoRight, {}, Tr::tr("You are not signed in.")});
    else if (!landing.rules->mayMerge)
        obstacles.append({ObstacleKind::NoRight, {}, Tr::tr("You may not merge into %1.").arg(topic.pull->baseBranch)});
    else if (landing.rules->methods.isEmpty())
        obstacles.append({ObstacleKind::NoRight, {}, Tr::tr("The repository allows no way of merging.")});
    if (topic.pull->isDraft)
        obstacles.append({ObstacleKind::Draft, {}, Tr::tr("It is a draft. Mark it as ready first.")});
    if (landing.hasConflicts.value_or(false))
        obstacles.append(conflictObstacle(topic, landing.conflictingFiles));

    const QList<Review> verdicts = standingVerdicts(reviews);
    obstacles += ruleObstacles(topic, verdicts, checks, landing.rules.value_or(MergeRules()));
    if (!checks.isEmpty() && !havePassed(checks))
        obstacles.append({ObstacleKind::Checks, {}, summariseChecks(checks).second + u'.', false});
    for (const Review &review : verdicts) {
        if (review.verdict == Verdict::RequestChanges)
            obstacles.append({ObstacleKind::ChangesRequested,
                              {},
                              Tr::tr("%1 has requested changes.").arg(review.summary.author.login),
                              false});
    }
    return obstacles;
}

bool havePassed(const QList<Check> &checks)
{
    return !checks.isEmpty() && std::ranges::all_of(checks, [](const Check &check) {
        return check.state == Check::State::Passed || check.state == Check::State::Skipped;
    });
}

QString mergeMessage(MergeMethod method, const Topic &topic, const QList<Commit> &commits)
{
    const QString number = QString::number(topic.ref.number);
    if (!takesMessage(method))
        return {};
    if (method != MergeMethod::Squash)
        return u"Merge pull request #%1 from %2\n\n%3"_s.arg(number, topic.pull->headBranch, topic.title);

    // Whole messages, since their trailers give credit and close issues.
    QStringList paragraphs{u"%1 (#%2)"_s.arg(topic.title, number)};
    for (const Commit &commit : commits) {
        if (commits.size() == 1 && commit.subject() == topic.title)
            paragraphs.append(commit.message.section(u'\n', 1).trimmed());
        else if (commit.parents.size() <= 1)
            paragraphs.append("* "_L1 + commit.message);
    }
    return paragraphs.join("\n\n"_L1).trimmed();
}

} // namespace proofdeck
