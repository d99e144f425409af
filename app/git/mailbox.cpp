#include "app/git/mailbox.h"

#include "app/git/git.h"
#include "app/system/systemprograms.h"
#include "models/domain/text.h"

#include <QFile>
#include <QProcess>
#include <QTemporaryDir>

namespace proofdeck {

namespace {

bool isEncodedMail(const QByteArray &saved)
{
    static const QRegularExpression start(uR"(\A\s*(From |[\w-]+:))"_s);
    static const QRegularExpression encoded(
        uR"(\Acontent-(transfer-encoding:\s*(quoted-printable|base64)|type:\s*multipart/|type:(.|\n[ \t])*format="?flowed))"_s,
        QRegularExpression::CaseInsensitiveOption);
    constexpr qsizetype longestHeader = 200;
    if (!QString::fromLatin1(saved.left(longestHeader)).contains(start))
        return false;
    for (qsizetype at = 0; at < saved.size();) {
        if ((saved[at] == 'C' || saved[at] == 'c')
            && QString::fromLatin1(saved.mid(at, longestHeader)).contains(encoded))
            return true;
        const qsizetype feed = saved.indexOf('\n', at);
        at = feed < 0 ? saved.size() : feed + 1;
    }
    return false;
}

std::unexpected<Error> undecodableMail(const QString &cause)
{
    return failure(Error::Kind::BadInput, Tr::tr("The mail cannot be decoded: %1").arg(cause));
}

Result<QByteArray> runMailCommand(const QTemporaryDir &folder, const QStringList &arguments, const QByteArray &input)
{
    const auto program = locateSystemProgram(SystemProgram::Git);
    if (!program)
        return failure(program);
    QProcess git;
    git.setWorkingDirectory(folder.path());
    git.setProcessEnvironment(cleanEnvironment(QProcessEnvironment::systemEnvironment()));
    git.start(*program, arguments);
    git.write(input);
    git.closeWriteChannel();
    if (!git.waitForFinished())
        return undecodableMail("git: "_L1 + git.errorString());
    if (git.exitStatus() != QProcess::NormalExit || git.exitCode() != 0)
        return undecodableMail(decodeText(git.readAllStandardError()).trimmed());
    return git.readAllStandardOutput();
}

Result<QByteArray> readMailPart(const QTemporaryDir &folder, const QString &name)
{
    QFile file(folder.filePath(name));
    if (!file.open(QIODevice::ReadOnly))
        return undecodableMail(file.errorString());
    return file.readAll();
}

Result<QByteArray> decodeMail(const QTemporaryDir &folder, const QString &name)
{
    const auto mail = readMailPart(folder, name);
    if (!mail)
        return failure(mail);
    const auto headers = runMailCommand(
        folder, {u"mailinfo"_s, u"-k"_s, u"--no-scissors"_s, u"--encoding=UTF-8"_s, u"message"_s, u"patch"_s}, *mail);
    const auto message = headers ? readMailPart(folder, u"message"_s) : headers;
    const auto patch = message ? readMailPart(folder, u"patch"_s) : message;
    if (!patch)
        return failure(patch);
    QByteArray subject = "Subject: ";
    for (const QByteArray &header : headers->split('\n')) {
        if (header.startsWith("Subject: "))
            subject = header;
    }
    // Without git's separator, lines such as “Only in b: added.txt” are taken for the end of the message.
    const bool isSeparated = patch->startsWith("---\n") || patch->startsWith("---\r\n");
    return QByteArray("From 0 Mon Sep 17 00:00:00 2001\n" + subject + "\n\n---\n"
                      + (isSeparated ? QByteArray() : *message) + *patch + (patch->endsWith('\n') ? "" : "\n"));
}

} // namespace

Result<QByteArray> decodeMails(const QByteArray &saved)
{
    if (!isEncodedMail(saved))
        return saved;
    const QTemporaryDir folder;
    if (!folder.isValid())
        return undecodableMail(folder.errorString());
    QStringList split{u"mailsplit"_s, u"-b"_s, u"-o."_s};
    // Where the headers end in a plain line feed, a carriage return belongs to a file.
    if (!saved.left(saved.indexOf('\n')).endsWith('\r'))
        split.append(u"--keep-cr"_s);
    const auto count = runMailCommand(folder, split, saved);
    if (!count)
        return failure(count);
    QByteArray decoded;
    for (int number = 1; number <= count->trimmed().toInt(); ++number) {
        const auto mail = decodeMail(folder, u"%1"_s.arg(number, 4, 10, QChar(u'0')));
        if (!mail)
            return failure(mail);
        decoded += *mail;
    }
    return decoded;
}

} // namespace proofdeck
