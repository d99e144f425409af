#include "models/diff/diffpaths.h"

#include "models/domain/text.h"

namespace proofdeck {

namespace {

/// Takes a C-quoted string off the front of `field`.
QString takeQuoted(QByteArrayView &field)
{
    constexpr QByteArrayView escapes = "abtnvfr";
    constexpr QByteArrayView escaped = "\a\b\t\n\v\f\r";
    const auto isOctal = [&](qsizetype at) { return at < field.size() && field[at] >= '0' && field[at] <= '7'; };

    QByteArray bytes;
    qsizetype at = 1;
    for (; at < field.size() && field[at] != '"'; ++at) {
        if (field[at] != '\\' || at + 1 == field.size()) {
            bytes += field[at];
        } else if (isOctal(at + 1) && isOctal(at + 2) && isOctal(at + 3)) {
            bytes += static_cast<char>(field.sliced(at + 1, 3).toInt(nullptr, 8));
            at += 3;
        } else {
            const qsizetype known = escapes.indexOf(field[++at]);
            bytes += known < 0 ? field[at] : escaped[known];
        }
    }
    field = field.sliced(std::min(at + 1, field.size()));
    return decodeText(bytes);
}

QString belowFirstFolder(const QString &path)
{
    return path.mid(path.indexOf(u'/', 1) + 1);
}

} // namespace

QString headerPath(QByteArrayView field)
{
    if (field.startsWith('"'))
        return takeQuoted(field);
    const qsizetype tab = field.indexOf('\t');
    return decodeText(tab < 0 ? field : field.first(tab));
}

PathPair gitHeaderPaths(QByteArrayView fields)
{
    if (fields.startsWith('"')) {
        const QString oldPath = takeQuoted(fields);
        return {oldPath, headerPath(fields.trimmed())};
    }
    const auto splitAt = [&](qsizetype space) {
        return PathPair{decodeText(fields.first(space)), headerPath(fields.sliced(space + 1))};
    };
    if (const qsizetype quote = fields.indexOf(" \""); quote >= 0)
        return splitAt(quote);
    if (const qsizetype middle = fields.size() / 2; middle > 0 && fields[middle] == ' ')
        return splitAt(middle);
    if (const qsizetype prefix = fields.indexOf(" b/"); prefix >= 0)
        return splitAt(prefix);
    const qsizetype space = fields.indexOf(' ');
    return space < 0 ? PathPair{decodeText(fields), decodeText(fields)} : splitAt(space);
}

std::optional<PathPair> pathsJoinedByAnd(QByteArrayView fields)
{
    constexpr QByteArrayView separator = " and ";
    // Below the folders that were compared the paths are the same, so that each has the word as often.
    qsizetype split = fields.indexOf(separator);
    for (qsizetype skipped = (fields.count(separator) - 1) / 2; skipped > 0; --skipped)
        split = fields.indexOf(separator, split + 1);
    if (split < 0)
        return std::nullopt;
    return PathPair{headerPath(fields.first(split)), headerPath(fields.sliced(split + separator.size()))};
}

PathPair withoutPrefixes(PathPair paths)
{
    constexpr auto absent = "/dev/null"_L1;
    if (paths.oldPath == absent) {
        const QString path = paths.newPath.startsWith("b/"_L1) ? paths.newPath.mid(2) : paths.newPath;
        return {path, path};
    }
    if (paths.newPath == absent) {
        const QString path = paths.oldPath.startsWith("a/"_L1) ? paths.oldPath.mid(2) : paths.oldPath;
        return {path, path};
    }
    if (paths.oldPath == paths.newPath)
        return paths;
    PathPair below{belowFirstFolder(paths.oldPath), belowFirstFolder(paths.newPath)};
    if (below.oldPath == below.newPath || (paths.oldPath.startsWith("a/"_L1) && paths.newPath.startsWith("b/"_L1)))
        return below;
    return paths;
}

} // namespace proofdeck
