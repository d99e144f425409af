#include "models/diff/filetraits.h"

#include "models/domain/hiddentext.h"

#include <QCryptographicHash>
#include <QRegularExpression>
#include <QSet>

namespace proofdeck {

namespace {

bool hidesSomething(QStringView line, bool startsFile)
{
    const auto isAsciiWord = [&](qsizetype at) {
        return at >= 0 && at < line.size() && line[at].unicode() < 0x80 && line[at].isLetterOrNumber();
    };
    for (qsizetype at = 0; at < line.size(); ++at) {
        const char16_t code = line[at].unicode();
        if (code == u'\f' || (code == u'\r' && at == line.size() - 1) || (code == 0xFEFF && at == 0 && startsFile))
            continue;
        // A joiner is ordinary in other scripts. Within a Latin name it makes another that looks the same.
        const bool isJoiner = code == 0x200C || code == 0x200D;
        if (isJoiner ? isAsciiWord(at - 1) || isAsciiWord(at + 1) : hiddenCharacterAt(line, at).has_value())
            return true;
    }
    return false;
}

} // namespace

QString changeFingerprint(const FileDiff &file, const QString &head, Headings headings)
{
    QCryptographicHash hash(QCryptographicHash::Sha256);
    hash.addData(u"%1 %2 %3\n"_s.arg(statusName(file.status), file.oldPath)
                     .arg(file.oldMode == file.newMode ? 0 : file.newMode)
                     .toUtf8());
    if (file.isBinary || file.isWithheld)
        hash.addData(file.blob.isEmpty() ? head.toLatin1() : file.blob);
    for (const Hunk &hunk : file.hunks) {
        if (headings == Headings::Counted)
            hash.addData(hunk.section.toUtf8());
        const auto isChanged = [&](int index) {
            return index >= hunk.begin && index < hunk.end && file.lines[index].kind != LineKind::Context;
        };
        for (int index = hunk.begin; index < hunk.end; ++index) {
            if (!isChanged(index - 1) && !isChanged(index) && !isChanged(index + 1))
                continue;
            const std::array marks{'\n', signOf(file.lines[index].kind).toLatin1(),
                                   file.lines[index].lacksNewline ? '!' : ' '};
            hash.addData(QByteArrayView(marks));
            hash.addData(file.bytes(index));
        }
    }
    return QString::fromLatin1(hash.result().toHex().left(32));
}

QList<int> changePlaces(const FileDiff &file, Side side)
{
    QList<int> places;
    if (!file.hasSide(Side::Old) || !file.hasSide(Side::New))
        return places;
    for (const Hunk &hunk : file.hunks) {
        int above = hunk.first(side) - 1;
        for (int index = hunk.begin; index < hunk.end; ++index) {
            const DiffLine &line = file.lines[index];
            if (line.kind == LineKind::Context)
                above = line.number(side);
            else if (index == hunk.begin || file.lines[index - 1].kind == LineKind::Context)
                places.append(above);
        }
    }
    return places;
}

bool isGenerated(const FileDiff &file, const GeneratedMarks &marks)
{
    // It could otherwise fold itself away, with all that it marks.
    if (file.path.endsWith(".gitattributes"_L1))
        return false;
    if (const auto mark = marks.constFind(file.path); mark != marks.cend())
        return *mark;
    static const QSet<QString> lockFiles{
        u"package-lock.json"_s, u"npm-shrinkwrap.json"_s, u"pnpm-lock.yaml"_s,     u"packages.lock.json"_s, u"go.sum"_s,
        u"go.work.sum"_s,       u"Package.resolved"_s,    u".terraform.lock.hcl"_s};
    static const QRegularExpression name(
        uR"((\.lock|\.lockb|\.lockfile|\.min\.(js|css)|\.(js|css)\.map|\.pb\.(go|h|cc)|_pb2(_grpc)?\.pyi?|\.g\.dart|\.designer\.cs)$)"_s,
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression banner(uR"(^\W*(@generated\b|Code generated .* DO NOT EDIT))"_s);
    if (lockFiles.contains(file.path.section(u'/', -1)) || file.path.contains(name))
        return true;
    constexpr int linesOfBanner = 5;
    for (int number = 1; number <= linesOfBanner; ++number) {
        const int index = file.indexOf(Side::New, number);
        if (index >= 0 && file.lines[index].length < 300 && file.text(index).contains(banner))
            return true;
    }
    return false;
}

QList<int> linesWithHiddenCharacters(const FileDiff &file)
{
    const auto isPlain = [](char byte) { return (byte >= ' ' && byte <= '~') || byte == '\t'; };
    QList<int> numbers;
    for (int index = 0; index < std::ssize(file.lines); ++index) {
        const DiffLine &line = file.lines[index];
        if (line.kind == LineKind::Added && !std::ranges::all_of(file.bytes(index), isPlain)
            && hidesSomething(file.text(index), line.newNumber == 1))
            numbers.append(line.newNumber);
    }
    return numbers;
}

} // namespace proofdeck
