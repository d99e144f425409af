#include "app/code/search.h"

#include "app/code/ctags.h"
#include "app/git/blobreader.h"
#include "app/system/threadpool.h"
#include "models/code/names.h"
#include "models/diff/formatting.h"

namespace proofdeck {

namespace {

constexpr qsizetype mostSearchOutput = qsizetype(16) << 20;
constexpr qsizetype mostSearchLines = 10'000;
/// Of those read from the clone at once.
constexpr qsizetype filesPerRead = 400;

using Matcher = std::function<TextRange(const QString &line)>;

Task<ProgramResult> grep(const Clone &clone, const QString &commit, const QStringList &options, const QString &pattern,
                         qsizetype mostOutput)
{
    // The locale lets case be ignored beyond ASCII.
    return clone.git()
        .with(u"LC_ALL"_s, u"C.UTF-8"_s)
        .allowingStatus1()
        .runUpTo(QStringList{u"grep"_s, u"-z"_s, u"-n"_s, u"-I"_s, u"--no-color"_s, u"--no-column"_s,
                             u"--no-textconv"_s, u"--no-recurse-submodules"_s}
                     + options + QStringList{u"-e"_s, pattern, commit, u"--"_s},
                 mostOutput);
}

/// Git prints `COMMIT:PATH`, the line's number and its text, with zero bytes between them.
QList<CodeLine> readGrep(const QByteArray &output, qsizetype commitLength, const Matcher &findIn,
                         qsizetype mostLines = std::numeric_limits<qsizetype>::max())
{
    QList<CodeLine> lines;
    QByteArray path;
    QList<std::pair<int, QByteArrayView>> ofFile;
    const auto finishFile = [&] {
        QByteArray all;
        for (const auto &[number, bytes] : std::as_const(ofFile))
            all.append(bytes).append('\n');
        const Encoding encoding = detectEncoding(all);
        const QString name = QString::fromUtf8(path);
        for (const auto &[number, bytes] : std::exchange(ofFile, {})) {
            const QString text = decodeText(bytes.endsWith('\r') ? bytes.chopped(1) : bytes, encoding);
            lines.append({name, number, text, findIn(text)});
        }
    };
    for (qsizetype at = 0; at < output.size() && lines.size() + ofFile.size() < mostLines;) {
        const qsizetype pathEnd = output.indexOf('\0', at);
        const qsizetype numberEnd = pathEnd < 0 ? -1 : output.indexOf('\0', pathEnd + 1);
        const qsizetype end = numberEnd < 0 ? -1 : output.indexOf('\n', numberEnd);
        if (end < 0)
            break;
        const QByteArrayView all(output);
        if (const QByteArrayView named = all.sliced(at, pathEnd - at).sliced(commitLength + 1); named != path) {
            finishFile();
            path = named.toByteArray();
        }
        ofFile.append(
            {all.sliced(pathEnd + 1, numberEnd - pathEnd - 1).toInt(), all.sliced(numberEnd + 1, end - numberEnd - 1)});
        at = end + 1;
    }
    finishFile();
    return lines;
}

/// Parallel to `paths`. A file that is not there, or is too large, has none.
Task<QList<QList<Symbol>>> symbolsOfFiles(Clone clone, QString commit, QStringList paths, QString name)
{
    QList<QList<Symbol>> lists;
    for (qsizetype first = 0; first < paths.size(); first += filesPerRead) {
        const QStringList some = paths.mid(first, filesPerRead);
        const auto contents = co_await readFiles(clone, commit, some);
        if (!contents)
            co_return failure(contents);
        QList<SourceText> texts;
        for (const QString &path : some)
            texts.append({path, contents->value(path)});
        const auto found = co_await findSymbols(clone.lifetime, texts, name);
        if (!found)
            co_return found;
        lists += *found;
    }
    co_return lists;
}

QList<CodeLine> readNameLines(const QByteArray &output, qsizetype commitLength, const QString &name)
{
    QList<CodeLine> lines = readGrep(output, commitLength, [&](const QString &text) { return findName(text, name); });
    // To git, a word ends at any letter that is not ASCII.
    lines.removeIf([](const CodeLine &line) { return line.match.length == 0; });
    return lines;
}

} // namespace

Task<QStringList> listFiles(Clone clone, QString commit)
{
    const auto listed = co_await clone.git().run({u"ls-tree"_s, u"-r"_s, u"-z"_s, commit});
    if (!listed)
        co_return failure(listed);
    co_return co_await runOnThreadPool(clone.lifetime, [listed] {
        QStringList paths;
        for (const QByteArray &entry : listed->split('\0')) {
            if (entry.mid(entry.indexOf(' ')).startsWith(" blob "))
                paths.append(QString::fromUtf8(entry.mid(entry.indexOf('\t') + 1)));
        }
        return paths;
    });
}

Task<FoundLines> searchFiles(Clone clone, QString commit, SearchQuery query)
{
    const auto expression = query.expression();
    if (!expression)
        co_return failure(expression);
    const QStringList options{query.isPattern ? u"--perl-regexp"_s : u"--fixed-strings"_s,
                              query.matchesCase ? u"--no-ignore-case"_s : u"--ignore-case"_s};
    const auto found = co_await grep(clone, commit, options, query.text, mostSearchOutput);
    if (!found)
        co_return failure(found);
    const Matcher findIn = [expression](const QString &text) {
        const auto match = expression->match(text);
        return match.hasMatch() ? TextRange{int(match.capturedStart()), int(match.capturedLength())} : TextRange();
    };
    co_return co_await runOnThreadPool(clone.lifetime, [=] {
        const QList<CodeLine> lines = readGrep(found->output, commit.size(), findIn, mostSearchLines);
        return FoundLines{lines, found->isCut || lines.size() == mostSearchLines};
    });
}

Task<NameMatches> lookUpName(Clone clone, QString commit, QString name, qsizetype mostBytes)
{
    if (isBlank(name) || name.contains(u'\n'))
        co_return failure(Error::Kind::BadInput, Tr::tr("A name must be one line, and not empty."));
    const QStringList options{u"--fixed-strings"_s, u"--word-regexp"_s};
    const auto found = co_await grep(clone, commit, options, name, mostBytes);
    if (!found)
        co_return failure(found);
    if (found->isCut)
        co_return failure(Error::Kind::TooLarge, Tr::tr("%1 is used too often.").arg(name));
    const auto lines =
        co_await runOnThreadPool(clone.lifetime, std::bind_front(readNameLines, found->output, commit.size(), name));
    if (!lines)
        co_return failure(lines);

    QStringList paths;
    for (const CodeLine &line : *lines) {
        if (paths.isEmpty() || paths.last() != line.path)
            paths.append(line.path);
    }
    const auto lists = co_await symbolsOfFiles(clone, commit, paths, name);
    if (!lists)
        co_return failure(lists);
    QList<Symbol> symbols;
    for (const QList<Symbol> &list : *lists)
        symbols += list;
    co_return co_await runOnThreadPool(clone.lifetime, std::bind_front(sortMatches, *lines, symbols));
}

Task<QSet<QString>> findReformatted(Clone clone, QString head, QList<FilePtr> files)
{
    const auto candidates = co_await runOnThreadPool(clone.lifetime, [files] {
        QList<FilePtr> alike = files;
        alike.removeIf([](const FilePtr &file) { return !hasSameTokens(*file); });
        return alike;
    });
    if (!candidates)
        co_return failure(candidates);
    QSet<QString> paths;
    for (qsizetype first = 0; first < candidates->size(); first += filesPerRead) {
        const QList<FilePtr> some = candidates->mid(first, filesPerRead);
        const auto contents = co_await readFiles(clone, head, pathsOf(some));
        if (!contents)
            co_return failure(contents);
        const auto confirmed = co_await runOnThreadPool(clone.lifetime, [=] {
            QSet<QString> found;
            for (const FilePtr &file : some) {
                if (isOnlyFormatting(*file, contents->value(file->path)))
                    found.insert(file->path);
            }
            return found;
        });
        if (!confirmed)
            co_return confirmed;
        paths += *confirmed;
    }
    co_return paths;
}

Task<QList<QList<SymbolChange>>> outlineFiles(Clone clone, Revision revision, QList<FilePtr> files)
{
    QStringList oldPaths;
    QStringList newPaths;
    for (const FilePtr &file : std::as_const(files)) {
        oldPaths.append(file->oldPath);
        newPaths.append(file->path);
    }
    auto beforeTask = symbolsOfFiles(clone, revision.mergeBase, oldPaths, {});
    const auto after = co_await symbolsOfFiles(clone, revision.head, newPaths, {});
    const auto before = co_await beforeTask;
    if (!before || !after)
        co_return failure(before ? after : before);
    co_return co_await runOnThreadPool(clone.lifetime, [=] {
        QList<QList<SymbolChange>> outlines;
        for (qsizetype at = 0; at < files.size(); ++at) {
            const FileDiff &file = *files[at];
            const bool hadOwnPast = file.hasSide(Side::Old) && file.status != FileStatus::Copied;
            outlines.append(outlineChange(file, hadOwnPast ? before->at(at) : QList<Symbol>(),
                                          file.hasSide(Side::New) ? after->at(at) : QList<Symbol>()));
        }
        return outlines;
    });
}

} // namespace proofdeck
