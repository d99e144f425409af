#pragma once

#include "models/diff/diffpaths.h"
#include "models/diff/filediff.h"
#include "models/domain/result.h"

#include <optional>

namespace proofdeck {

/// Reads `git diff`, `git format-patch` and `diff -u` output as bytes, in pieces of any size.
class DiffParser
{
public:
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
    void readPlainBinary(QByteArrayView line);
    void beginHunk(QByteArrayView line);
    void beginFile(const PathPair &paths);
    void endFile();
    void fail(const QString &cause);

    QByteArray m_partialLine;
    qint64 m_lineNumber = 0;
    std::optional<Error> m_error;
    QList<FilePtr> m_completed;

    std::shared_ptr<FileDiff> m_file;
    bool m_inGitHeader = false;
    /// A `--- ` line that names a file only if `+++ ` follows.
    std::optional<QByteArray> m_oldField;
    int m_oldLeft = 0;
    int m_newLeft = 0;

    enum class MailPart { None, Headers, Subject, Message };
    MailPart m_mailPart = MailPart::None;
    QByteArray m_subject;
};

} // namespace proofdeck
