#include "models/diff/patchremarks.h"

#include "models/diff/comparedfolders.h"
#include "models/diff/filenotice.h"

namespace proofdeck {

namespace {

FileDiff namedFile(const QString &path, const QString &remark, FileStatus status = FileStatus::Modified)
{
    return {.path = path, .oldPath = path, .status = status, .reachesEnd = true, .remark = remark};
}

QString quotingRemark(const QString &line)
{
    return Tr::tr("The patch says only: “%1”").arg(line);
}

/// With the lines that git gives a submodule when it is not asked for its log. An absent side's commit is all zeros.
FileDiff movedSubmodule(const QString &path, const QString &from, const QString &to)
{
    const auto isAbsent = [](const QString &commit) { return commit.count(u'0') == commit.size(); };
    FileDiff file = namedFile(path, {});
    if (isAbsent(from)) {
        file.status = FileStatus::Added;
    } else {
        file.oldMode = FileDiff::submoduleMode;
        file.append({.oldNumber = 1, .kind = LineKind::Removed}, QByteArray("Subproject commit " + from.toLatin1()));
        file.deletions = 1;
    }
    if (isAbsent(to)) {
        file.status = FileStatus::Deleted;
    } else {
        file.newMode = FileDiff::submoduleMode;
        file.append({.newNumber = 1, .kind = LineKind::Added}, QByteArray("Subproject commit " + to.toLatin1()));
        file.additions = 1;
    }
    file.hunks.push_back({1, file.deletions, 1, file.additions, 0, file.deletions + file.additions, {}});
    return file;
}

/// The file of a line that git writes in place of a diff.
std::optional<FileDiff> fileInGitRemark(const QString &line)
{
    static const QRegularExpression moved(uR"(^Submodule (.+) ([0-9a-f]{4,})\.{2,3}([0-9a-f]{4,})(?: \(.+\))?:?$)"_s);
    static const QRegularExpression other(uR"(^(?|Submodule (.+) contains \w+ content|\* Unmerged path (.+))$)"_s);
    if (const auto match = moved.match(line); match.hasMatch())
        return movedSubmodule(match.captured(1), match.captured(2), match.captured(3));
    if (const auto match = other.match(line); match.hasMatch())
        return namedFile(match.captured(1), quotingRemark(line));
    return std::nullopt;
}

FileDiff oneSidedFile(const QString &folder, const QString &name, const ComparedFolders &folders)
{
    const QString path = folder.endsWith(u'/') ? folder + name : folder + u'/' + name;
    const auto side = folders.sideOf(path);
    if (!side)
        return namedFile(path, Tr::tr("It was added or deleted: the patch lacks its content, and does not say which."));
    return namedFile(folders.shownPath(path), missingContentRemark(),
                     *side == Side::New ? FileStatus::Added : FileStatus::Deleted);
}

/// The file of a line that `diff` writes in place of a diff.
std::optional<FileDiff> fileInDiffRemark(const QString &line, const ComparedFolders &folders)
{
    static const QRegularExpression oneSided(uR"(^Only in (.+?): (.+)$)"_s);
    static const QRegularExpression pair(
        uR"(^(?|(?:Files|Symbolic links) (.+) (?:differ|are identical)|Common subdirectories: (.+))$)"_s);
    static const QRegularExpression single(
        uR"(^(?|File .+ is an? [a-z ]+ while file (.+) is an? [a-z ]+|diff: (.+): [^:]+)$)"_s);
    if (const auto match = oneSided.match(line); match.hasMatch())
        return oneSidedFile(match.captured(1), match.captured(2), folders);
    if (const auto paths = pathsJoinedByAnd(pair.match(line).captured(1).toUtf8()))
        return namedFile(withoutPrefixes(*paths).newPath, quotingRemark(line));
    if (const auto match = single.match(line); match.hasMatch())
        return namedFile(folders.shownPath(match.captured(1)), quotingRemark(line));
    return std::nullopt;
}

/// The file whose diff should follow this line: in Subversion, CVS, quilt, Bazaar, Mercurial and `diff -r`.
std::optional<FileDiff> announcedFile(const QString &line, const ComparedFolders &folders)
{
    static const QRegularExpression named(
        uR"(^(?|Index: (.+?)(?: \((added|deleted)\))?|=== (?:added|removed|modified|renamed) \w+ (?:'.+' => )?'(.+)'.*)$)"_s);
    static const QRegularExpression compared(
        uR"~(^(?|diff(?: -r [0-9a-f]{12,})+ (.+)|diff -.* ("[^"]+"|[^\s"]+[./]\w[^\s"]*)|(?:---|\+\+\+) ([ab]/[^\t]+|[^\t]+(?=\t)).*)$)~"_s);
    if (const auto match = named.match(line); match.hasMatch()) {
        if (!match.hasCaptured(2))
            return namedFile(match.captured(1), missingContentRemark());
        return namedFile(match.captured(1), missingContentRemark(),
                         match.captured(2) == "added"_L1 ? FileStatus::Added : FileStatus::Deleted);
    }
    if (const auto match = compared.match(line); match.hasMatch())
        return namedFile(folders.shownPath(headerPath(match.captured(1).toUtf8())), missingContentRemark());
    return std::nullopt;
}

/// The first line of changes as `diff` writes them with `-c`, or without options.
bool startsOtherFormat(const QString &line, const QString &previous)
{
    static const QRegularExpression edit(uR"(^\d+(,\d+)?[acd]\d+(,\d+)?$)"_s);
    return (line == "***************"_L1 && previous.startsWith("--- "_L1))
        || (line.contains(edit) && (previous.startsWith("diff "_L1) || previous.startsWith("====="_L1)));
}

bool isColouredHeader(const QString &line)
{
    static const QRegularExpression header(uR"(^(\e\[[\d;]*m)+(diff |--- |\+\+\+ |@@ ))"_s);
    return line.contains(header);
}

/// Without what a terminal or a web page added when it was copied from there.
QString plainRemark(const QByteArray &line)
{
    QString text = decodeText(line).replace(QChar::Nbsp, u' ');
    while (!text.isEmpty() && text.back().isSpace())
        text.chop(1);
    return text;
}

/// Programs differ in how many leading folders they give a path.
bool mayBeSameFile(const QString &first, const QString &second)
{
    return first.endsWith(second) || second.endsWith(first);
}

/// Takes parsed files and remarks in the order of the patch.
class RemarkReader
{
public:
    explicit RemarkReader(const PatchOutline &outline)
        : m_folders(outline.comparedPaths)
        , m_comparesTrees(std::ranges::any_of(
              outline.remarks, [](const PatchOutline::Remark &remark) { return remark.line.startsWith("diff -"); }))
    {
    }

    void readFile(const FilePtr &file);
    void readRemark(const QString &line, const QString &subject);
    [[nodiscard]] QList<FilePtr> finish();

private:
    void announce(FileDiff file, const QString &line);
    void notePropertyChange(const QString &path);
    void list(FileDiff file);
    void listAnnounced();

    ComparedFolders m_folders;
    bool m_comparesTrees;
    QString m_subject;
    QList<FilePtr> m_files;
    /// Listed as it is, unless its diff comes next.
    std::optional<FileDiff> m_announced;
};

void RemarkReader::readFile(const FilePtr &file)
{
    if (m_announced && !mayBeSameFile(m_announced->path, file->path)
        && !mayBeSameFile(m_announced->path, file->oldPath))
        listAnnounced();
    const auto announced = std::exchange(m_announced, std::nullopt);
    if (!announced || !announced->isBinary || !file->hunks.empty()) {
        m_files.append(file);
        return;
    }
    // Subversion names a binary a second time, for its properties.
    const auto binary = std::make_shared<FileDiff>(*file);
    binary->isBinary = true;
    binary->remark.clear();
    m_files.append(binary);
}

void RemarkReader::readRemark(const QString &line, const QString &subject)
{
    static const QRegularExpression binary(
        uR"(^(Cannot display: file marked as a binary type\.|Binary file .+ has changed)$)"_s);
    constexpr auto properties = "Property changes on: "_L1;
    m_subject = subject;
    if (m_announced && line.contains(binary)) {
        m_announced->isBinary = true;
        m_announced->remark.clear();
    } else if (line.startsWith(properties)) {
        notePropertyChange(line.sliced(properties.size()));
    } else if (const auto announced = announcedFile(line, m_folders)) {
        announce(*announced, line);
    } else if (const auto ofGit = fileInGitRemark(line)) {
        list(*ofGit);
    } else if (const auto ofDiff = fileInDiffRemark(line, m_folders)) {
        list(*ofDiff);
    } else if (const QString path = m_comparesTrees && !m_announced ? m_folders.pathIn(line) : QString();
               !path.isEmpty()) {
        // `diff` speaks its user's language.
        list(namedFile(m_folders.shownPath(path), quotingRemark(line)));
    }
}

QList<FilePtr> RemarkReader::finish()
{
    listAnnounced();
    return m_files;
}

void RemarkReader::announce(FileDiff file, const QString &line)
{
    const bool isRepeated = m_announced
        && (line.startsWith("Index: "_L1) ? m_announced->path == file.path
                                          : line.startsWith("--- "_L1) || mayBeSameFile(m_announced->path, file.path));
    if (isRepeated)
        return;
    listAnnounced();
    file.subject = m_subject;
    m_announced = std::move(file);
}

void RemarkReader::notePropertyChange(const QString &path)
{
    listAnnounced();
    const bool isListed = !m_files.isEmpty() && mayBeSameFile(m_files.last()->path, path);
    FileDiff file = isListed ? *m_files.takeLast() : namedFile(path, {});
    file.remark = Tr::tr("Its Subversion properties changed, which is not shown.");
    list(std::move(file));
}

void RemarkReader::list(FileDiff file)
{
    listAnnounced();
    // Git gives a submodule up to three lines.
    if (!m_files.isEmpty() && m_files.last()->path == file.path && m_files.last()->subject == m_subject
        && m_files.last()->hunks.empty() && m_files.last()->status == file.status && !m_files.last()->remark.isEmpty())
        file.remark = QString(m_files.takeLast()->remark + u' ' + file.remark).trimmed();
    file.subject = m_subject;
    m_files.append(std::make_shared<FileDiff>(std::move(file)));
}

void RemarkReader::listAnnounced()
{
    if (const auto announced = std::exchange(m_announced, std::nullopt))
        m_files.append(std::make_shared<FileDiff>(*announced));
}

} // namespace

Result<QList<FilePtr>> withRemarkedFiles(const QList<FilePtr> &parsed, const PatchOutline &outline)
{
    // No line that names a file is longer, and some of the patterns take quadratic time.
    constexpr qsizetype longestRemark = 10'000;
    RemarkReader reader(outline);
    qsizetype next = 0;
    QString previous;
    for (const PatchOutline::Remark &remark : outline.remarks) {
        for (; next < remark.filesBefore; ++next)
            reader.readFile(parsed[next]);
        if (remark.line.size() > longestRemark)
            continue;
        const QString line = plainRemark(remark.line);
        if (isColouredHeader(line))
            return failure(Error::Kind::BadInput,
                           Tr::tr("Line %1 has a terminal's colour codes.").arg(remark.lineNumber),
                           Tr::tr("Make the patch without colours."));
        if (startsOtherFormat(line, std::exchange(previous, line)))
            return failure(Error::Kind::BadInput,
                           Tr::tr("The changes at line %1 are not in unified format.").arg(remark.lineNumber),
                           Tr::tr("Make the patch with git diff, git format-patch or diff -u."));
        reader.readRemark(line, remark.subject);
    }
    for (; next < parsed.size(); ++next)
        reader.readFile(parsed[next]);
    return reader.finish();
}

} // namespace proofdeck
