#include "models/domain/inbox.h"

namespace proofdeck {

bool InboxEntry::matches(const QString &filter) const
{
    const Topic &topic = listed.topic;
    QStringList words{topic.title, file.isEmpty() ? topic.ref.label() : file, topic.author.login, note};
    for (const Label &label : topic.labels)
        words.append(label.name);
    if (!checks.isEmpty())
        words.append(summariseChecks(checks).second);
    const QString text = words.join(u' ');
    return std::ranges::all_of(filter.split(u' ', Qt::SkipEmptyParts),
                               [&](const QString &word) { return text.contains(word, Qt::CaseInsensitive); });
}

void Inbox::sort()
{
    std::ranges::sort(entries, {}, [](const InboxEntry &entry) {
        const QDateTime &updated = entry.listed.updated;
        return std::tuple(entry.section, updated.isValid() ? -updated.toMSecsSinceEpoch() : 0,
                          -entry.listed.topic.ref.number);
    });
}

QString inboxSectionTitle(InboxEntry::Section section)
{
    const std::array titles{Tr::tr("Reviews that were not sent"),
                            Tr::tr("Outbox"),
                            Tr::tr("Waits for your review"),
                            Tr::tr("Your unsent drafts"),
                            Tr::tr("Opened by the agent"),
                            Tr::tr("Your pull requests"),
                            Tr::tr("Recent"),
                            Tr::tr("Open pull requests"),
                            Tr::tr("Open issues")};
    return titles[static_cast<size_t>(section)];
}

} // namespace proofdeck
