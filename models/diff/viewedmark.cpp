#include "models/diff/viewedmark.h"

#include "models/diff/context.h"
#include "models/diff/filetraits.h"

#include <QHash>

#include <limits>

namespace proofdeck {

namespace {

using SourceLines = QList<QByteArrayView>;

/// A blank line counts as deeper than any other.
qsizetype depthOfLine(QByteArrayView line)
{
    const auto text = std::ranges::find_if(line, [](char byte) { return byte != ' ' && byte != '\t' && byte != '\r'; });
    return text == line.end() ? std::numeric_limits<qsizetype>::max() : text - line.begin();
}

/// The way from a change up to a line that cannot be mistaken.
class Landmarks
{
public:
    Landmarks(const SourceLines &then, const SourceLines &now)
    {
        for (const QByteArrayView line : then)
            ++m_counts[line].first;
        for (const QByteArrayView line : now)
            ++m_counts[line].second;
    }

    /// From line `place` up to the first that occurs once in each version, or to the line after `settled`. Of those
    /// between it has the ones that could be taken for `place`, and the ones that open or close a block around it. So
    /// the base may edit the statements of a function, but the change cannot pass into another.
    [[nodiscard]] SourceLines trail(const SourceLines &lines, int place, int settled) const
    {
        SourceLines trail;
        const QByteArrayView start = lines.value(place - 1);
        const qsizetype depth = depthOfLine(start);
        for (int number = place; number > settled; --number) {
            const QByteArrayView line = lines[number - 1];
            const bool isLandmark = m_counts.value(line) == std::pair(1, 1);
            if (isLandmark || line == start || depthOfLine(line) < depth)
                trail.append(line);
            if (isLandmark)
                break;
        }
        return trail;
    }

private:
    QHash<QByteArrayView, std::pair<int, int>> m_counts;
};

bool areSamePlaces(const SourceLines &then, const QList<int> &placesThen, const SourceLines &now,
                   const QList<int> &placesNow)
{
    if (placesThen.size() != placesNow.size())
        return false;
    const Landmarks landmarks(then, now);
    for (qsizetype at = 0; at < placesNow.size(); ++at) {
        if (placesThen[at] > then.size() || placesNow[at] > now.size()
            || landmarks.trail(then, placesThen[at], std::max(0, placesThen.value(at - 1)))
                != landmarks.trail(now, placesNow[at], placesNow.value(at - 1)))
            return false;
    }
    return true;
}

/// Whether no change could have been elsewhere in the file with the same neighbours.
bool hasOnlyOnePlace(const FileDiff &file, const QByteArray &now)
{
    const QByteArray content = oldVersionOf(file, now);
    const SourceLines before = splitLines(content);
    QHash<std::pair<QByteArrayView, QByteArrayView>, int> pairs;
    for (qsizetype at = 1; at < before.size(); ++at)
        ++pairs[{before[at - 1], before[at]}];
    return std::ranges::all_of(changePlaces(file, Side::Old), [&](int place) {
        return place == 0 || place >= before.size() || pairs.value({before[place - 1], before[place]}) == 1;
    });
}

} // namespace

ViewedMark::ViewedMark(const FileDiff &file, const QString &head)
    : m_change(changeFingerprint(file, head))
    , m_blob(file.blob)
    , m_head(head)
    , m_places(changePlaces(file, Side::New))
{
}

ViewedMark ViewedMark::fromText(const QString &stored, const QStringList &seenHeads)
{
    const QStringList fields = stored.split(u' ');
    ViewedMark mark;
    mark.m_change = fields.first();
    if (fields.size() == 1) {
        mark.m_head = seenHeads.size() == 1 ? seenHeads.first() : QString();
        return mark;
    }
    mark.m_blob = fields.value(1).toLatin1();
    mark.m_head = fields.value(2);
    mark.m_places.emplace();
    for (const QString &place : fields.mid(3))
        mark.m_places->append(place.toInt());
    return mark;
}

QString ViewedMark::text() const
{
    if (!m_places)
        return m_change;
    QStringList fields{m_change, QString::fromLatin1(m_blob), m_head};
    for (const int place : *m_places)
        fields.append(QString::number(place));
    return fields.join(u' ');
}

ViewedMark::Fit ViewedMark::fit(const FileDiff &file, const QString &head) const
{
    if (m_change != changeFingerprint(file, head, m_places ? Headings::Ignored : Headings::Counted))
        return Fit::Different;
    const QList<int> places = changePlaces(file, Side::New);
    if (places.isEmpty())
        return Fit::Same;
    if (!m_places)
        return !head.isEmpty() && head == m_head ? Fit::Same : Fit::DependsOnFile;
    const bool isSameContent = m_blob.isEmpty() || file.blob.isEmpty() ? head == m_head : m_blob == file.blob;
    if (isSameContent)
        return places == *m_places ? Fit::Same : Fit::Different;
    return Fit::DependsOnFile;
}

bool ViewedMark::holds(const FileDiff &file, const QByteArray &then, const QByteArray &now) const
{
    if (!isComplete())
        return hasOnlyOnePlace(file, now);
    return areSamePlaces(splitLines(then), *m_places, splitLines(now), changePlaces(file, Side::New));
}

} // namespace proofdeck
