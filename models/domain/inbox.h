#pragma once

#include "models/domain/topic.h"

#include <QHash>

namespace proofdeck {

struct InboxEntry
{
    /// In the order that they are listed.
    enum class Section { HeldBack, Outbox, Merges, ToReview, Drafts, ByAgent, Own, Checkouts, Recent, Pulls, Issues };

    Section section = Section::ToReview;
    ListedTopic listed;
    /// Why it is here, if its section does not say. May be empty.
    QString note;
    QList<Check> checks;
    /// The key of a patch file or a checkout. Empty for a topic.
    QString file;

    /// The number of the listed pull request that it is stacked on, or 0.
    int stackedOn = 0;

    [[nodiscard]] bool isInOutbox() const { return section == Section::HeldBack || section == Section::Outbox; }
    [[nodiscard]] QString target() const { return file.isEmpty() ? listed.topic.ref.key() : file; }
    /// “+12 −3”. Empty if it is not known.
    [[nodiscard]] QString sizeText() const;
    /// Whether its title, reference, author, labels or checks hold each word of `filter`, in any case.
    [[nodiscard]] bool matches(const QString &filter) const;
};

/// What waits for the user on all their servers, or what is open in one repository.
struct Inbox
{
    QList<InboxEntry> entries;
    /// Why something may be missing.
    QList<Error> problems;
    QDateTime fetched;
    /// Why a reviewed pull request needs another look, if it does, by its key and stamp. It spares the next load those
    /// requests.
    QHash<QString, QString> secondLooks;

    /// By section, and newest first within each. A stack stays together, from the bottom up. Sets `stackedOn`.
    void sort();
};

/// In JSON.
inline constexpr std::array inboxSectionNames{"held-back"_L1, "outbox"_L1, "merge"_L1, "review"_L1,
                                              "draft"_L1,     "agent"_L1,  "own"_L1,   "checkout"_L1,
                                              "recent"_L1,    "pull"_L1,   "issue"_L1};

/// “Waits for your review”
[[nodiscard]] QString inboxSectionTitle(InboxEntry::Section section);

} // namespace proofdeck
