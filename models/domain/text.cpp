#include "models/domain/text.h"

#include "models/domain/encoding.h"

#include <QStringDecoder>

namespace proofdeck {

QString decodeText(QByteArrayView bytes)
{
    return decodeText(bytes, detectEncoding(bytes));
}

QByteArray withoutByteOrderMark(const QByteArray &saved)
{
    const auto marked = QStringConverter::encodingForData(saved);
    if (!marked)
        return saved;
    // The files in a patch have encodings of their own, whatever an editor put before it.
    if (*marked == QStringConverter::Utf8)
        return saved.sliced(QByteArrayView("\xEF\xBB\xBF").size());
    return QString(QStringDecoder(*marked)(saved)).toUtf8();
}

QString replaceMatches(const QString &text, const QRegularExpression &pattern,
                       const std::function<QString(const QRegularExpressionMatch &)> &replace)
{
    QString replaced;
    qsizetype at = 0;
    for (const auto &match : pattern.globalMatch(text)) {
        replaced += text.sliced(at, match.capturedStart() - at) + replace(match);
        at = match.capturedEnd();
    }
    return replaced + text.sliced(at);
}

QString withoutTerminalCodes(QString text)
{
    static const QRegularExpression code(uR"(\e\[[0-?]*[ -/]*[@-~]|\e\][^\a\e\n]*(\a|\e\\))"_s);
    return text.contains(u'\x1b') ? text.remove(code) : text;
}

QStringList splitWords(const QString &command)
{
    static const QRegularExpression word(uR"((?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|\S)+)"_s);
    static const QRegularExpression quoting(uR"~('([^']*)'|"((?:\\.|[^"\\])*)"|\\(.))~"_s);
    static const QRegularExpression escaped(uR"(\\(["\\]))"_s);
    QStringList words;
    for (const QRegularExpressionMatch &found : word.globalMatch(command)) {
        words.append(replaceMatches(found.captured(), quoting, [](const QRegularExpressionMatch &part) {
            return QString(part.captured(1) + part.captured(2).replace(escaped, u"\\1"_s) + part.captured(3));
        }));
    }
    return words;
}

qsizetype longestBacktickRun(QStringView text)
{
    qsizetype longest = 0;
    qsizetype run = 0;
    for (const QChar character : text) {
        run = character == u'`' ? run + 1 : 0;
        longest = std::max(longest, run);
    }
    return longest;
}

QString codeSpan(QString text)
{
    const QString fence(longestBacktickRun(text) + 1, u'`');
    const QString padding = fence.size() > 1 || text.isEmpty() ? u" "_s : QString();
    return fence + padding + text.replace(u'\n', u' ').replace(u'\r', u' ') + padding + fence;
}

QString plainKey(const QString &written)
{
    return written.simplified().toLower().replace(u'-', u'_').replace(u' ', u'_');
}

bool isRepositoryPath(const QString &path)
{
    constexpr qsizetype longest = 4096;
    static const QRegularExpression odd(uR"((\A|/)(\.\.?|\.git)?(/|\z)|\x00)"_s,
                                        QRegularExpression::CaseInsensitiveOption);
    return path.size() <= longest && !path.contains(odd);
}

bool isBlank(QStringView text)
{
    return text.trimmed().isEmpty();
}

QString shortCommit(const QString &commit)
{
    return commit.left(8);
}

} // namespace proofdeck
