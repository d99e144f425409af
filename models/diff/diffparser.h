#pragma once

#include "models/diff/diffpaths.h"
#include "models/diff/filediff.h"
#include "models/domain/result.h"

#include <optional>

namespace proofdeck {

/// What a patch has besides the files that the parser reads.
struct PatchOutline
{
    /// A line outside hunks and headers, such as “Only in b: added.txt”.
    struct Remark
    {
        QByteArray line;
        qint64 lineNumber = 0;
        /// How many files began before it.
        qsizetype filesBefore = 0;
        QString subject;
    };

    QList<Remark> remarks;
    /// As `diff` wrote them, with the folders that it compared.
    QList<PathPair> comparedPaths;
};

/// Reads `git diff`, `git format-patch` and `diff -u` output as bytes, in pieces of any size.
class DiffParser
{
public:
    /// Fills in `outline`, if it is given.
    explicit DiffParser(PatchOutline *outline = nullptr) : m_outline(outline) {}

    void feed(QByteArrayView piece);

    /// Marks the end of input. Fails, naming the line, if a hunk was malformed or cut short.
    Result<> finish();

    /// The files completed since the last call.
    [[nodiscard]] QList<FilePtr> takeFiles() { return std::exchange(m_completed, {}); }

private:
    void readLine(QByteArrayView line);
    void readHunkLine(QByteArrayView line);
    void readBetweenHunks(QByteArrayView line);
    bool readMailHeader(QByteArrayView line);
    bool readGitHeader(QByteArrayView line);
    void readFileNames(QByteArrayView oldField, QByteArrayView newField);
    bool readPlainBinary(QByteArrayView line);
    void noteRemark(QByteArrayView line, qint64 lineNumber);
    void beginHunk(QByteArrayView line);
    void beginFile(const PathPair &paths);
    void beginPlainFile(const PathPair &written);
    void endFile();
    void decodeFile();
    void fail(const QString &cause);

    PatchOutline *m_outline;
    QByteArray m_partialLine;
    qint64 m_lineNumber = 0;
    std::optional<Error> m_error;
    QList<FilePtr> m_completed;
    qsizetype m_fileCount = 0;

    std::shared_ptr<FileDiff> m_file;
    /// Of its hunks. They are decoded with the file.
    QByteArrayList m_sections;
    /// Its header says that its content changed.
    bool m_expectsHunks = false;
    bool m_inGitHeader = false;
    bool m_inBinaryPatch = false;
    /// Nothing but a hunk's lines came since the hunk's header.
    bool m_followsHunk = false;
    /// A `--- ` line that names a file only if `+++ ` follows.
    std::optional<QByteArray> m_oldField;
    int m_oldLeft = 0;
    int m_newLeft = 0;

    enum class MailPart { None, Headers, Subject, Message };
    MailPart m_mailPart = MailPart::None;
    QByteArray m_subjectField;
    QString m_subject;
};

} // namespace proofdeck
