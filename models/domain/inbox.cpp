#include "models/domain/inbox.h"

#include "models/domain/stack.h"

#include <map>

namespace proofdeck {

QString InboxEntry::sizeText() const
{
    const std::optional<Topic::Pull> &pull = listed.topic.pull;
    return pull && pull->additions + pull->deletions > 0 ? u"+%1 −%2"_s.arg(pull->additions).arg(pull->deletions)
                                                         : QString();
}

bool InboxEntry::matches(const QString &filter) const
{
    const Topic &topic = listed.topic;
    QStringList words{topic.title, file.isEmpty() ? topic.ref.label() : file, topic.author.login, note};
    for (const Label &label : topic.labels)
        words.append(label.name);
    if (topic.pull && topic.pull->isDraft)
        words.append(Tr::tr("Draft"));
    if (topic.pull && topic.pull->hasConflicts.value_or(false))
        words.append(Tr::tr("Conflicts"));
    if (!checks.isEmpty())
        words.append(summariseChecks(checks).second);
    const QString text = words.join(u' ');
    return std::ranges::all_of(filter.split(u' ', Qt::SkipEmptyParts),
                               [&](const QString &word) { return text.contains(word, Qt::CaseInsensitive); });
}

void Inbox::sort()
{
    // Only some entries know their branches.
    QList<Topic> pulls;
    for (const InboxEntry &entry : std::as_const(entries)) {
        if (entry.listed.topic.pull)
            pulls.append(entry.listed.topic);
    }
    std::ranges::sort(entries, {}, [](const InboxEntry &entry) {
        const QDateTime &updated = entry.listed.updated;
        return std::tuple(entry.section, updated.isValid() ? -updated.toMSecsSinceEpoch() : 0,
                          -entry.listed.topic.ref.number);
    });

    // A stack takes the place of its newest entry.
    std::map<std::pair<InboxEntry::Section, QString>, std::pair<qsizetype, qsizetype>> places;
    for (qsizetype at = 0; at < entries.size(); ++at) {
        InboxEntry &entry = entries[at];
        const Topic &topic = entry.listed.topic;
        const QList<Topic> own = topic.pull ? stackOf(topic, pulls) : QList<Topic>();
        const QList<Topic> whole = own.isEmpty() ? own : stackOf(own.first(), pulls);
        for (qsizetype height = 0; height < whole.size(); ++height) {
            places.try_emplace({entry.section, whole[height].ref.key()}, at, height);
            if (isStackedOn(topic, whole[height]))
                entry.stackedOn = whole[height].ref.number;
        }
        places.try_emplace({entry.section, entry.target()}, at, 0);
    }
    if (pulls.size() > 1)
        std::ranges::sort(entries, {},
                          [&](const InboxEntry &entry) { return places.at({entry.section, entry.target()}); });
}

QString inboxSectionTitle(InboxEntry::Section section)
{
    const std::array titles{Tr::tr("Reviews that were not sent"),
                            Tr::tr("Outbox"),
                            Tr::tr("Planned merges"),
                            Tr::tr("Waits for your review"),
                            Tr::tr("Your unsent drafts"),
                            Tr::tr("Opened by the agent"),
                            Tr::tr("Your pull requests"),
                            Tr::tr("Recent checkouts"),
                            Tr::tr("Recent"),
                            Tr::tr("Open pull requests"),
                            Tr::tr("Open issues")};
    return titles[static_cast<size_t>(section)];
}

} // namespace proofdeck
