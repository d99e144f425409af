#include "models/domain/transcript.h"

#include <ranges>

namespace proofdeck {

namespace {

using EntryKind = TranscriptEntry::Kind;

constexpr qsizetype longestEntryText = 16'000;
constexpr qsizetype longestEntryDetail = 4000;
constexpr qsizetype mostEntries = 400;

QString tailOf(const QString &text, qsizetype limit)
{
    if (text.size() <= limit)
        return text;
    const QStringView tail = QStringView(text).last(limit - 1);
    return u'…' + tail.sliced(tail.front().isLowSurrogate() ? 1 : 0).toString();
}

} // namespace

void TranscriptEntry::mask(const Secrets &secrets)
{
    text = secrets.masked(text);
    detail = secrets.masked(detail);
}

void Transcript::add(TranscriptEntry part, const Secrets &secrets)
{
    TranscriptEntry *entry = continuedBy(part);
    if (!entry) {
        part.serial = m_entries.isEmpty() ? 1 : m_entries.last().serial + 1;
        part.time = QDateTime::currentDateTimeUtc();
        makeRoom();
        entry = &m_entries.emplace_back(std::move(part));
    } else if (part.kind == EntryKind::Tool) {
        entry->text = part.text.isEmpty() ? entry->text : part.text;
        entry->detail = part.detail.isEmpty() ? entry->detail : part.detail;
        entry->status = part.status == TranscriptEntry::Status::None ? entry->status : part.status;
    } else {
        entry->text += part.text;
    }
    entry->mask(secrets);
    if (entry->kind != EntryKind::Prompt) {
        entry->text = tailOf(entry->text, entry->kind == EntryKind::Message ? longestEntryText : longestEntryDetail);
        entry->detail = tailOf(entry->detail, longestEntryDetail);
    }
}

void Transcript::mask(const Secrets &secrets)
{
    for (TranscriptEntry &entry : m_entries)
        entry.mask(secrets);
}

void Transcript::endTurn()
{
    for (TranscriptEntry &entry : m_entries) {
        if (entry.status == TranscriptEntry::Status::Running)
            entry.status = TranscriptEntry::Status::Failed;
    }
}

TranscriptEntry *Transcript::continuedBy(const TranscriptEntry &part)
{
    if (part.kind == EntryKind::Prompt || part.kind == EntryKind::Step || part.kind == EntryKind::Warning)
        return nullptr;
    for (TranscriptEntry &entry : m_entries | std::views::reverse) {
        if (entry.kind == part.kind && entry.key == part.key)
            return &entry;
        if (part.kind != EntryKind::Tool || entry.kind == EntryKind::Prompt)
            break;
    }
    return nullptr;
}

void Transcript::makeRoom()
{
    if (m_entries.size() < mostEntries)
        return;
    const auto oldest = std::ranges::find_if(m_entries, [](const TranscriptEntry &entry) {
        return entry.kind != EntryKind::Prompt && entry.kind != EntryKind::Step && entry.key != "cut"_L1;
    });
    if (oldest == m_entries.end())
        return;
    if (oldest != m_entries.begin() && (oldest - 1)->key == "cut"_L1)
        m_entries.erase(oldest);
    else
        *oldest = {EntryKind::Warning, Tr::tr("Earlier entries are left out."), {}, u"cut"_s, {}, oldest->time,
                   oldest->serial};
}

} // namespace proofdeck
