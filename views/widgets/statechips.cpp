#include "views/widgets/statechips.h"

namespace proofdeck {

Chip stateChip(const Topic &topic)
{
    const QString iconName = topic.pull ? u"pull"_s : u"issue"_s;
    if (topic.state == Topic::State::Merged)
        return {Tr::tr("Merged"), u"merge"_s, &Theme::merged, &Theme::mergedSoft};
    if (topic.state == Topic::State::Closed)
        return {Tr::tr("Closed"), iconName, &Theme::danger, &Theme::dangerSoft};
    if (topic.pull && topic.pull->isDraft)
        return {Tr::tr("Draft"), iconName, &Theme::muted, &Theme::hover};
    return {Tr::tr("Open"), iconName, &Theme::success, &Theme::successSoft};
}

Chip verdictChip(const Review &review)
{
    const QString phrase = verdictPhrase(review.verdict);
    if (review.verdict == Verdict::Comment)
        return {phrase};
    if (review.dismissed)
        return {phrase, u"skipped"_s, &Theme::muted, &Theme::hover,
                Tr::tr("Dismissed, or replaced by a later review.")};
    const QString staleness = review.stale ? Tr::tr("The code has changed since.") : QString();
    if (review.verdict == Verdict::Approve)
        return {phrase, u"check"_s, &Theme::success, &Theme::successSoft, staleness};
    return {phrase, u"cross"_s, &Theme::danger, &Theme::dangerSoft, staleness};
}

Chip conflictsChip()
{
    return {Tr::tr("Conflicts"), u"warning"_s, &Theme::danger, &Theme::dangerSoft};
}

Chip checkChip(Check::State state)
{
    switch (state) {
    case Check::State::Failed:
        return {{}, u"cross"_s, &Theme::danger};
    case Check::State::Pending:
        return {{}, u"clock"_s, &Theme::warning};
    case Check::State::Warning:
        return {{}, u"warning"_s, &Theme::warning};
    case Check::State::Passed:
        return {{}, u"check"_s, &Theme::success};
    case Check::State::Skipped:
        break;
    }
    return {{}, u"skipped"_s, &Theme::muted};
}

} // namespace proofdeck
