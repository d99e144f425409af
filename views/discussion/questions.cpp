#include "views/discussion/questions.h"

namespace proofdeck {

QList<Questions::Preset> Questions::presets()
{
    return {{tr("Explain this"), tr("Explain what this code does, and why the change needs it."), Qt::ALT | Qt::Key_E},
            {tr("What could break?"), tr("What could break because of this? Check its callers and its edge cases."),
             Qt::ALT | Qt::Key_W},
            {tr("What tests are missing?"), tr("What tests are missing for this? Look at the existing ones first."),
             Qt::ALT | Qt::Key_T}};
}

Questions::Preset Questions::summaryPreset()
{
    return {tr("Summarise the whole change"),
            tr("Summarise this change: what it does, in which order to read it, and what deserves the closest look."),
            Qt::ALT | Qt::Key_U};
}

const Questions::Entry *Questions::find(qint64 id) const
{
    const auto found = std::ranges::find(m_entries, id, [](const Entry &entry) { return entry.question.id; });
    return found == m_entries.end() ? nullptr : &*found;
}

void Questions::setEntries(const QList<Entry> &entries)
{
    const QList<Entry> before = std::exchange(m_entries, entries);
    const auto place = [](const Entry &entry) { return std::tie(entry.question.id, entry.placement); };
    if (!std::ranges::equal(before, entries, {}, place, place))
        emit changed();
    else if (before != entries)
        emit progressed();
}

void Questions::setFolded(qint64 id, bool isFolded)
{
    if (isFolded)
        m_folded.insert(id);
    else
        m_folded.remove(id);
    emit progressed();
}

} // namespace proofdeck
