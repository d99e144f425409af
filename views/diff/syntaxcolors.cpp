#include "views/diff/syntaxcolors.h"

#include "models/diff/context.h"

namespace proofdeck {

namespace {

/// Each stretch is coloured from a fresh state, so a comment that spans two is coloured wrongly in the second.
/// Longer ones would keep the lines on screen waiting.
constexpr int longestStretch = 3000;
constexpr int mostLinesInStretches = 5 * longestStretch;
constexpr int longestCorrectedFile = 20'000;

int lastNumberOf(const FileDiff &file, Side side)
{
    return file.hunks.back().first(side) + file.hunks.back().count(side) - 1;
}

/// Each version up to its last line that the diff shows. None if `content` is of another version.
QList<QStringList> versionsOf(const FileDiff &file, const QByteArray &content)
{
    QList<QStringList> versions;
    for (const Side side : {Side::Old, Side::New}) {
        const bool isAllThere = !file.hasSide(Side::Old) || !file.hasSide(Side::New);
        const QByteArray bytes = isAllThere ? file.bytesOn(side)
            : side == Side::Old             ? oldVersionOf(file, content)
                                            : content;
        const QList<QByteArrayView> lines = splitLines(bytes);
        if (lines.size() < lastNumberOf(file, side))
            return {};
        QStringList &version = versions.emplace_back();
        for (const QByteArrayView line : lines.first(lastNumberOf(file, side)))
            version.append(decodeText(line, side == Side::Old ? file.encodings.before : file.encodings.after));
    }
    for (int index = 0; index < std::ssize(file.lines); ++index) {
        if (const int number = file.lines[index].newNumber;
            number > 0 && versions[1].value(number - 1) != file.text(index))
            return {};
    }
    return versions;
}

} // namespace

SyntaxColors::SyntaxColors(Highlighter &highlighter)
    : m_highlighter(highlighter)
    , m_stretches(mostLinesInStretches)
    , m_wholeFiles(qsizetype(4) * longestCorrectedFile)
{
}

std::optional<LineSpans> SyntaxColors::spansOf(const FilePtr &file, int index)
{
    if (const Stretch *whole = m_wholeFiles.object(file.get()); whole && !whole->lines.isEmpty())
        return whole->lines[index];
    const Hunk &hunk = file->hunkOf(index);
    const int begin = index - (index - hunk.begin) % longestStretch;
    const Stretch *stretch = m_stretches.object({file.get(), begin});
    if (!stretch)
        request(file, begin, std::min(hunk.end, begin + longestStretch));
    if (!stretch || stretch->lines.isEmpty())
        return std::nullopt;
    return stretch->lines[index - begin];
}

bool SyntaxColors::claimForCorrection(const FilePtr &file)
{
    if (file->hunks.empty() || m_wholeFiles.contains(file.get())
        || std::max(lastNumberOf(*file, Side::Old), lastNumberOf(*file, Side::New)) > longestCorrectedFile)
        return false;
    const Hunk &last = file->hunks.back();
    const bool wasReadFromStart = last.newFirst <= 1 && last.end <= longestStretch;
    if (wasReadFromStart || !m_filesInKnownLanguages.contains(file->path))
        return false;
    return m_wholeFiles.insert(file.get(), new Stretch{file, {}}, std::ssize(file->lines));
}

void SyntaxColors::correct(const FilePtr &file, const QByteArray &content)
{
    const auto keep = [this, file](const Highlighter::Colors &colors) {
        Stretch *whole = m_wholeFiles.object(file.get());
        if (!whole || !whole->lines.isEmpty() || colors.runs.isEmpty())
            return;
        for (const DiffLine &line : file->lines)
            whole->lines.append(line.newNumber > 0 ? colors.runs[1].value(line.newNumber - 1)
                                                   : colors.runs[0].value(line.oldNumber - 1));
        emit corrected();
    };
    m_highlighter.highlight({file->path}, [=] { return versionsOf(*file, content); }, this, keep);
}

void SyntaxColors::request(const FilePtr &file, int begin, int end)
{
    const Key key(file.get(), begin);
    m_stretches.insert(key, new Stretch{file, {}}, end - begin);

    // Each side is code by itself; interleaved, a changed line that opens a string or comment would open it twice.
    const auto sides = [=] {
        QList<QStringList> runs(2);
        for (int index = begin; index < end; ++index) {
            const QString text = file->text(index);
            if (file->lines[index].oldNumber > 0)
                runs[0].append(text);
            if (file->lines[index].newNumber > 0)
                runs[1].append(text);
        }
        return runs;
    };
    m_highlighter.highlight({file->path}, sides, this, [=, this](const Highlighter::Colors &colors) {
        Stretch *stretch = m_stretches.object(key);
        if (!stretch || !stretch->lines.isEmpty())
            return;
        if (colors.isLanguageKnown)
            m_filesInKnownLanguages.insert(file->path);
        qsizetype oldAt = 0;
        qsizetype newAt = 0;
        for (int index = begin; index < end; ++index) {
            const DiffLine &line = file->lines[index];
            stretch->lines.append(line.newNumber > 0 ? colors.runs[1][newAt++] : colors.runs[0][oldAt]);
            oldAt += line.oldNumber > 0 ? 1 : 0;
        }
        emit arrived(file, begin, end);
    });
}

} // namespace proofdeck
