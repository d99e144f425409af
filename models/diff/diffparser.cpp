#include "models/diff/diffparser.h"

#include "models/domain/topic.h"

#include "models/diff/filenotice.h"
#include "models/diff/linepairs.h"

#include <QRegularExpression>

namespace proofdeck {

namespace {

/// Offsets into a file's content are 32 bits wide.
constexpr qsizetype largestFileDiff = qsizetype(1) << 30;

bool takePrefix(QByteArrayView &line, QByteArrayView prefix)
{
    if (!line.startsWith(prefix))
        return false;
    line = line.sliced(prefix.size());
    return true;
}

/// `diff -N` dates an absent file to the epoch, in local time. Subversion says it in a word.
bool namesAbsentFile(QByteArrayView field)
{
    return field.startsWith("/dev/null") || field.contains("\t1970-01-01 ") || field.contains("\t1969-12-31 ")
        || field.endsWith("\t(nonexistent)");
}

/// An id in git's `index` line that is neither an absent file's nor, by SHA-1 or SHA-256, an empty one's.
bool namesContent(QByteArrayView blob)
{
    return !blob.startsWith("0000000") && !blob.startsWith("e69de29") && !blob.startsWith("473a0f4");
}

/// As opposed to the next file's header, a mail's signature or the boundary of its part.
bool looksLikeChangedLine(QByteArrayView line)
{
    return (line.startsWith('+') && !line.startsWith("+++ ")) || (line.startsWith('-') && !line.startsWith("--"));
}

bool follows(const Hunk &hunk, const Hunk &earlier)
{
    return hunk.oldFirst >= earlier.oldFirst + earlier.oldCount && hunk.newFirst >= earlier.newFirst + earlier.newCount;
}

/// Undoes the RFC 2047 encoding that `git format-patch` gives a subject beyond ASCII.
QString decodeSubject(const QByteArray &subject)
{
    static const QRegularExpression word(uR"(=\?UTF-8\?q\?([^?]*)\?=(?: (?==\?))?)"_s,
                                         QRegularExpression::CaseInsensitiveOption);
    return replaceMatches(decodeText(subject), word, [](const QRegularExpressionMatch &match) {
        return decodeText(QByteArray::fromPercentEncoding(match.captured(1).toUtf8().replace('_', ' '), '='));
    });
}

} // namespace

void DiffParser::feed(QByteArrayView piece)
{
    while (!m_error) {
        const qsizetype end = piece.indexOf('\n');
        if (end < 0) {
            m_partialLine.append(piece);
            return;
        }
        if (m_partialLine.isEmpty())
            readLine(piece.first(end));
        else
            readLine(std::exchange(m_partialLine, {}).append(piece.first(end)));
        piece = piece.sliced(end + 1);
    }
}

Result<> DiffParser::finish()
{
    if (!m_error && !m_partialLine.isEmpty())
        readLine(std::exchange(m_partialLine, {}));
    if (!m_error && (m_oldLeft > 0 || m_newLeft > 0))
        fail(Tr::tr("it ends in the middle of a hunk of %1").arg(m_file->path));
    if (m_error)
        return std::unexpected(*m_error);
    if (m_oldField && !m_inGitHeader)
        noteRemark(QByteArray("--- " + *m_oldField), m_lineNumber);
    endFile();
    return {};
}

void DiffParser::readLine(QByteArrayView line)
{
    ++m_lineNumber;
    if (line.startsWith("\\ ") && m_followsHunk && !m_file->lines.empty())
        m_file->lines.back().lacksNewline = true;
    else if (m_oldLeft > 0 || m_newLeft > 0)
        readHunkLine(line);
    else
        readBetweenHunks(line);
}

void DiffParser::readHunkLine(QByteArrayView line)
{
    // Mail programs and editors strip the single space of an empty context line.
    const char sign = line.isEmpty() ? ' ' : line.front();
    const bool onOld = sign == ' ' || sign == '-';
    const bool onNew = sign == ' ' || sign == '+';
    if ((!onOld && !onNew) || (onOld && m_oldLeft == 0) || (onNew && m_newLeft == 0)) {
        fail(Tr::tr("a hunk of %1 does not have the lines that its header counts").arg(m_file->path));
        return;
    }
    if (m_file->content.size() + line.size() > largestFileDiff) {
        fail(Tr::tr("the changes to %1 exceed 1 GiB").arg(m_file->path));
        return;
    }

    Hunk &hunk = m_file->hunks.back();
    DiffLine parsed;
    if (onOld)
        parsed.oldNumber = hunk.oldFirst + hunk.oldCount - m_oldLeft--;
    if (onNew)
        parsed.newNumber = hunk.newFirst + hunk.newCount - m_newLeft--;
    if (sign == '+') {
        parsed.kind = LineKind::Added;
        ++m_file->additions;
    } else if (sign == '-') {
        parsed.kind = LineKind::Removed;
        ++m_file->deletions;
    }
    m_file->append(parsed, line.isEmpty() ? line : line.sliced(1));
    ++hunk.end;
}

void DiffParser::readBetweenHunks(QByteArrayView line)
{
    if (m_followsHunk && looksLikeChangedLine(line)) {
        fail(Tr::tr("a hunk of %1 has more lines than its header counts").arg(m_file->path));
        return;
    }
    m_followsHunk = m_followsHunk && line.startsWith(' ');

    const auto oldField = std::exchange(m_oldField, std::nullopt);
    if (oldField && takePrefix(line, "+++ ")) {
        readFileNames(*oldField, line);
        return;
    }
    if (oldField && !m_inGitHeader)
        noteRemark(QByteArray("--- " + *oldField), m_lineNumber - 1);

    if (takePrefix(line, "diff --git ")) {
        beginFile(withoutPrefixes(gitHeaderPaths(line)));
        m_inGitHeader = true;
        m_mailPart = MailPart::None;
    } else if (readMailHeader(line) || (m_inGitHeader && readGitHeader(line)) || readPlainBinary(line)) {
        return;
    } else if (line.startsWith("diff --cc ") || line.startsWith("diff --combined ")) {
        fail(Tr::tr("it is the combined diff of a merge; make one against a single parent"));
    } else if (takePrefix(line, "--- ")) {
        m_oldField = line.toByteArray();
    } else if (m_file && line.startsWith("@@ ")) {
        beginHunk(line);
    } else if (line.startsWith("@@ -")) {
        fail(Tr::tr("a hunk has no “---” and “+++” lines above it to name its file"));
    } else {
        if (line.startsWith("diff ") || line.startsWith("Index: "))
            endFile();
        noteRemark(line, m_lineNumber);
    }
}

void DiffParser::noteRemark(QByteArrayView line, qint64 lineNumber)
{
    // The lines of a binary patch's data have no spaces.
    if (m_outline && !line.isEmpty() && (!m_inBinaryPatch || line.contains(' ')))
        m_outline->remarks.append({line.toByteArray(), lineNumber, m_fileCount, m_subject});
}

bool DiffParser::readMailHeader(QByteArrayView line)
{
    if (line.startsWith("From ") && line.trimmed().endsWith(" Mon Sep 17 00:00:00 2001")) {
        endFile();
        m_mailPart = MailPart::Headers;
    } else if (m_mailPart == MailPart::Headers && takePrefix(line, "Subject: ")) {
        m_subjectField = line.toByteArray();
        m_mailPart = MailPart::Subject;
    } else if (m_mailPart == MailPart::Subject && line.startsWith(' ')) {
        m_subjectField.append(line);
    } else if (m_mailPart == MailPart::Subject) {
        m_subject = decodeSubject(m_subjectField);
        m_mailPart = MailPart::Message;
    } else if (line.trimmed() == "---" || line.startsWith("diff -") || line.startsWith("Index: ")) {
        m_mailPart = MailPart::None;
    }
    return m_mailPart != MailPart::None;
}

bool DiffParser::readGitHeader(QByteArrayView line)
{
    const auto mode = [&] { return line.toInt(nullptr, 8); };
    if (takePrefix(line, "old mode ")) {
        m_file->oldMode = mode();
    } else if (takePrefix(line, "new mode ")) {
        m_file->newMode = mode();
    } else if (takePrefix(line, "new file mode ")) {
        m_file->status = FileStatus::Added;
        m_file->newMode = mode();
    } else if (takePrefix(line, "deleted file mode ")) {
        m_file->status = FileStatus::Deleted;
        m_file->oldMode = mode();
    } else if (takePrefix(line, "rename from ") || takePrefix(line, "copy from ")) {
        m_file->oldPath = headerPath(line);
    } else if (takePrefix(line, "rename to ")) {
        m_file->status = FileStatus::Renamed;
        m_file->path = headerPath(line);
    } else if (takePrefix(line, "copy to ")) {
        m_file->status = FileStatus::Copied;
        m_file->path = headerPath(line);
    } else if (takePrefix(line, "index ")) {
        // Git lengthens its abbreviations as a repository grows.
        constexpr qsizetype shortestId = 7;
        m_file->blob = line.toByteArray().mid(line.indexOf("..") + 2, shortestId);
        m_expectsHunks = !line.startsWith(m_file->blob) && (namesContent(line) || namesContent(m_file->blob));
        if (const qsizetype space = line.indexOf(' '); space >= 0)
            m_file->oldMode = m_file->newMode = line.sliced(space + 1).toInt(nullptr, 8);
    } else if (line.startsWith(withheldDiffHeader)) {
        m_file->isWithheld = true;
    } else if (line.startsWith("Binary files ") || line.startsWith("GIT binary patch")) {
        m_file->isBinary = true;
        m_inBinaryPatch = line.startsWith("GIT");
        m_inGitHeader = false;
    } else {
        return false;
    }
    return true;
}

void DiffParser::readFileNames(QByteArrayView oldField, QByteArrayView newField)
{
    const PathPair written{headerPath(oldField), headerPath(newField)};
    if (!std::exchange(m_inGitHeader, false)) {
        beginPlainFile(written);
        if (namesAbsentFile(oldField) != namesAbsentFile(newField))
            m_file->status = namesAbsentFile(oldField) ? FileStatus::Added : FileStatus::Deleted;
    } else if (m_file->status == FileStatus::Modified) {
        const PathPair paths = withoutPrefixes(written);
        m_file->oldPath = paths.oldPath;
        m_file->path = paths.newPath;
    }
}

bool DiffParser::readPlainBinary(QByteArrayView line)
{
    constexpr QByteArrayView ending = " differ";
    if (!takePrefix(line, "Binary files ") || !line.trimmed().endsWith(ending))
        return false;
    const auto written = pathsJoinedByAnd(line.trimmed().chopped(ending.size()));
    if (!written)
        return false;
    beginPlainFile(*written);
    m_file->isBinary = true;
    return true;
}

void DiffParser::beginHunk(QByteArrayView line)
{
    static const QRegularExpression header(uR"(^@@ -(\d{1,9})(?:,(\d{1,9}))? \+(\d{1,9})(?:,(\d{1,9}))? @@ ?)"_s);
    const auto match = header.match(QString::fromLatin1(line));
    if (!match.hasMatch()) {
        fail(Tr::tr("a hunk header of %1 is malformed").arg(m_file->path));
        return;
    }
    const auto count = [&](int group) { return match.hasCaptured(group) ? match.capturedView(group).toInt() : 1; };
    const auto first = [&](int group) {
        return std::max(1, match.capturedView(group).toInt() + (count(group + 1) == 0 ? 1 : 0));
    };
    const int begin = static_cast<int>(m_file->lines.size());
    m_oldLeft = count(2);
    m_newLeft = count(4);
    m_inGitHeader = m_expectsHunks = false;
    m_followsHunk = true;
    if (m_oldLeft == 0 && m_newLeft == 0)
        return;
    const Hunk hunk{first(1), m_oldLeft, first(3), m_newLeft, begin, begin, {}};
    m_sections.append(line.sliced(match.capturedEnd()).toByteArray());
    if (m_file->hunks.empty() || follows(hunk, m_file->hunks.back()))
        m_file->hunks.push_back(hunk);
    else
        fail(Tr::tr("a hunk of %1 starts before the one above it ends").arg(m_file->path));
}

void DiffParser::beginFile(const PathPair &paths)
{
    endFile();
    m_file = std::make_shared<FileDiff>();
    m_file->oldPath = paths.oldPath;
    m_file->path = paths.newPath;
    m_file->subject = m_subject;
    ++m_fileCount;
}

void DiffParser::beginPlainFile(const PathPair &written)
{
    beginFile(withoutPrefixes(written));
    m_expectsHunks = true;
    if (m_outline)
        m_outline->comparedPaths.append(written);
}

void DiffParser::endFile()
{
    m_inGitHeader = m_inBinaryPatch = m_followsHunk = false;
    if (!m_file)
        return;
    if (std::exchange(m_expectsHunks, false) && !m_file->isBinary && !m_file->isWithheld)
        m_file->remark = missingContentRemark();
    decodeFile();
    // Git gives three lines of context wherever there are three.
    const auto &lines = m_file->lines;
    const auto lastChange = std::ranges::find_if(lines.rbegin(), lines.rend(),
                                                 [](const DiffLine &line) { return line.kind != LineKind::Context; });
    m_file->reachesEnd = lastChange - lines.rbegin() < 3 || lines.back().lacksNewline;
    pairChangedLines(*m_file);
    m_file->content.squeeze();
    m_file->lines.shrink_to_fit();
    m_file->hunks.shrink_to_fit();
    m_completed.append(std::exchange(m_file, nullptr));
}

void DiffParser::decodeFile()
{
    if (!m_file->content.isValidUtf8())
        m_file->encodings = detectEncodings(m_file->bytesOn(Side::Old), m_file->bytesOn(Side::New));

    // `diff -p` cuts a heading at any byte, which would mislead the detector, so one counts only for lack of lines.
    const auto heading = std::ranges::find_if_not(m_sections, &QByteArray::isValidUtf8);
    if (heading != m_sections.end() && isAscii(m_file->content))
        m_file->encodings = detectEncodings(*heading, {});
    for (qsizetype at = 0; at < m_sections.size(); ++at)
        m_file->hunks[at].section = decodeText(m_sections[at], m_file->encodings.before).trimmed();
    m_sections.clear();
}

void DiffParser::fail(const QString &cause)
{
    m_error = Error{Error::Kind::BadInput,
                    Tr::tr("The diff cannot be read at line %1: %2.").arg(QString::number(m_lineNumber), cause)};
}

} // namespace proofdeck
