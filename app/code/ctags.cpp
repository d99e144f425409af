#include "app/code/ctags.h"

#include "app/system/childprocess.h"
#include "app/system/systemprograms.h"
#include "app/system/threadpool.h"
#include "models/code/filerole.h"
#include "models/diff/context.h"

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QSet>

namespace proofdeck {

namespace {

using SymbolLists = QList<QList<Symbol>>;

constexpr std::chrono::seconds longestTagging(30);
/// For one process. Writing more to its pipe at once would stall the window.
constexpr qsizetype bytesPerBatch = qsizetype(1) << 20;

Result<Program> ctagsProgram()
{
    const auto path = locateSystemProgram(SystemProgram::Ctags);
    if (!path)
        return failure(path);
    return Program{{*path, u"--options=NONE"_s, u"--_interactive=sandbox"_s, u"--fields=+neKsl-PFtf"_s,
                    u"--extras=-{anonymous}"_s, u"--guess-language-eagerly"_s, u"--kinds-C=+p"_s, u"--kinds-C++=+p"_s,
                    u"--map-TypeScript=+.tsx"_s, u"--map-JavaScript=+.cjs"_s,
                    u"--languages=-Asciidoc,Diff,HTML,Iniconf,JSON,Markdown,ReStructuredText,SVG,XML,Yaml"_s},
                   QDir::rootPath(),
                   QProcessEnvironment()};
}

/// Keeps the lines' numbers. ctags drops a name that is not UTF-8, and takes a byte-order mark for part of one.
QByteArray asUtf8(const QByteArray &content)
{
    return withoutByteOrderMark(content.isValidUtf8() ? content : decodeText(content).toUtf8());
}

QByteArray requestsFor(const QList<SourceText> &texts)
{
    QByteArray requests;
    for (const SourceText &text : texts) {
        const QJsonObject request{{u"command"_s, u"generate-tags"_s},
                                  {u"filename"_s, text.path.section(u'/', -1).right(100)},
                                  {u"size"_s, text.content.size()}};
        requests += QJsonDocument(request).toJson(QJsonDocument::Compact) + '\n' + text.content;
    }
    return requests;
}

QString signatureAt(const QList<QByteArrayView> &lines, int number)
{
    constexpr int mostLines = 8;
    constexpr qsizetype longest = 400;
    QString signature;
    for (int at = number - 1; at >= 0 && at < std::min<qsizetype>(lines.size(), number - 1 + mostLines); ++at) {
        signature += u' ' + QString::fromUtf8(lines[at].first(std::min(lines[at].size(), longest)));
        if (signature.count(u'(') <= signature.count(u')'))
            break;
    }
    static const QRegularExpression opening(uR"(\s*[{:]\z)"_s);
    return signature.simplified().replace("( "_L1, "("_L1).remove(opening).left(longest);
}

std::optional<Symbol> symbolOf(const QJsonObject &tag, const QString &path, const QList<QByteArrayView> &lines)
{
    // These only mention what is defined elsewhere.
    static const QStringList mentions{u"unknown"_s, u"package"_s, u"packageName"_s};
    static const QStringList functions{u"function"_s, u"func"_s, u"method"_s, u"member"_s, u"generator"_s};
    const QString kind = tag["kind"_L1].toString();
    const bool isPython = tag["language"_L1] == "Python"_L1;
    if (mentions.contains(kind) || (isPython && kind == "namespace"_L1))
        return std::nullopt;
    const int line = tag["line"_L1].toInt();
    return Symbol{.name = tag["name"_L1].toString(),
                  .kind = isPython && kind == "member"_L1 ? u"method"_s
                      : kind == "func"_L1                 ? u"function"_s
                                                          : kind,
                  .scope = tag["scope"_L1].toString(),
                  .path = path,
                  .line = line,
                  .lastLine = tag["end"_L1].toInt(),
                  .signature = signatureAt(lines, line),
                  .isLocal = functions.contains(tag["scopeKind"_L1].toString())};
}

/// In JavaScript without semicolons, ctags takes a definition that follows a statement for the rest of that statement.
void addMissedDefinitions(QList<Symbol> &symbols, const QString &path, const QList<QByteArrayView> &lines,
                          const QString &name)
{
    static const QRegularExpression opening(uR"(\A(?<indent>\s*)(?:export\s+)?(?:default\s+)?(?:async\s+)?)"
                                            uR"((?<keyword>function|class|const)[\s*]+(?<name>[\w$]+)\s*)"
                                            uR"((?:[(<{=:]|extends\b))"_s,
                                            QRegularExpression::UseUnicodePropertiesOption);
    constexpr qsizetype longestOpening = 200;
    const QByteArray wanted = name.toUtf8();
    QSet<int> tagged;
    for (const Symbol &symbol : std::as_const(symbols))
        tagged.insert(symbol.line);
    for (int number = 1; number <= lines.size(); ++number) {
        const QByteArrayView start = lines[number - 1].first(std::min(lines[number - 1].size(), longestOpening));
        if (!start.contains(wanted) || tagged.contains(number))
            continue;
        const QString text = QString::fromUtf8(start);
        const QRegularExpressionMatch match = opening.match(text);
        if (!match.hasMatch() || (!name.isEmpty() && match.captured(u"name") != name))
            continue;
        const bool isLocal = match.capturedLength(u"indent") > 0;
        const QString keyword = match.captured(u"keyword");
        // As ctags does, this leaves out a function's variables.
        if (keyword != "const"_L1 || !isLocal || text.contains("=>"_L1))
            symbols.append({.name = match.captured(u"name"),
                            .kind = keyword == "const"_L1 ? u"constant"_s : keyword,
                            .path = path,
                            .line = number,
                            .signature = signatureAt(lines, number),
                            .isLocal = isLocal});
    }
    std::ranges::sort(symbols, {}, &Symbol::line);
}

/// Some of ctags' parsers do not say where a body ends. It then runs to the last line that is indented further.
void guessEnds(QList<Symbol> &symbols, const QList<QByteArrayView> &lines)
{
    const auto indentOf = [&](int at) {
        return std::ranges::find_if(lines[at], [](char byte) { return byte != ' ' && byte != '\t'; })
            - lines[at].begin();
    };
    for (Symbol &symbol : symbols) {
        if (symbol.lastLine > 0 || symbol.isLocal || symbol.line < 1 || symbol.line > lines.size())
            continue;
        symbol.lastLine = symbol.line;
        for (int at = symbol.line; at < lines.size(); ++at) {
            const QByteArrayView text = lines[at].trimmed();
            if (text.isEmpty() || text.startsWith(')') || text == "{")
                continue;
            if (indentOf(at) <= indentOf(symbol.line - 1))
                break;
            symbol.lastLine = at + 1;
        }
    }
}

/// A list for each text that ctags got to the end of.
SymbolLists readTags(const QByteArray &output, const QList<SourceText> &texts, const QString &name)
{
    const QByteArray wanted = name.toUtf8();
    SymbolLists lists;
    QList<Symbol> symbols;
    QList<QByteArrayView> lines;
    for (const QByteArrayView line : splitLines(output)) {
        if (lists.size() == texts.size())
            break;
        if (line.startsWith(R"({"_type": "completed")")) {
            if (const SourceText &text = texts[lists.size()];
                languageFamilyOf(text.path) == languageFamilyOf(u"index.js"_s)) {
                lines = splitLines(text.content);
                addMissedDefinitions(symbols, text.path, lines, name);
            }
            guessEnds(symbols, lines);
            lists.append(std::exchange(symbols, {}));
            lines.clear();
            continue;
        }
        const QJsonObject tag =
            line.contains(wanted) ? QJsonDocument::fromJson(line.toByteArray()).object() : QJsonObject();
        if (tag["_type"_L1] != "tag"_L1 || (!name.isEmpty() && tag["name"_L1] != name))
            continue;
        const SourceText &text = texts[lists.size()];
        if (lines.isEmpty())
            lines = splitLines(text.content);
        if (const auto symbol = symbolOf(tag, text.path, lines))
            symbols.append(*symbol);
    }
    return lists;
}

Task<SymbolLists> tagBatch(LifetimePtr lifetime, Program program, QList<SourceText> texts, QString name)
{
    SymbolLists lists;
    while (!texts.isEmpty()) {
        const auto requests = co_await runOnThreadPool(lifetime, std::bind_front(requestsFor, texts));
        if (!requests)
            co_return failure(requests);
        const LifetimePtr limited = Lifetime::within(*lifetime, longestTagging);
        const auto ran = co_await runProgram(limited, program, *requests);
        if (!ran && !lifetime->isClosed() && limited->isClosed())
            co_return failure(
                Error::Kind::TimedOut,
                Tr::tr("ctags did not finish reading %1 and the files after it.").arg(texts.first().path));
        if (!ran)
            co_return failure(ran);
        if (!ran->output.contains("Universal Ctags") || (ran->status != 0 && ran->status < 128))
            co_return failure(Error::Kind::Refused,
                              Tr::tr("%1 failed: “%2”.").arg(program.command.first(), ran->errorTail.simplified()),
                              Tr::tr("Proofdeck needs universal-ctags, built with JSON and seccomp."));
        const auto read = co_await runOnThreadPool(lifetime, std::bind_front(readTags, ran->output, texts, name));
        if (!read)
            co_return read;
        lists += *read;
        texts.remove(0, read->size());
        // A text that crashes a parser defines nothing that we can know of, and the others need not suffer.
        if (!texts.isEmpty()) {
            lists.emplace_back();
            texts.removeFirst();
        }
    }
    co_return lists;
}

QList<QList<SourceText>> batchesOf(const QList<SourceText> &texts)
{
    QList<QList<SourceText>> batches;
    qsizetype room = 0;
    for (const SourceText &text : texts) {
        if (room <= 0) {
            batches.emplace_back();
            room = bytesPerBatch;
        }
        batches.last().append({text.path, asUtf8(text.content)});
        room -= text.content.size();
    }
    return batches;
}

} // namespace

Task<SymbolLists> findSymbols(LifetimePtr lifetime, QList<SourceText> texts, QString name)
{
    if (texts.isEmpty())
        co_return SymbolLists();
    const auto program = ctagsProgram();
    if (!program)
        co_return failure(program);
    const auto batches = co_await runOnThreadPool(lifetime, std::bind_front(batchesOf, texts));
    if (!batches)
        co_return failure(batches);

    SymbolLists lists;
    const qsizetype atOnce = std::max(1, QThread::idealThreadCount());
    for (qsizetype first = 0; first < batches->size(); first += atOnce) {
        std::vector<Task<SymbolLists>> running;
        for (const QList<SourceText> &batch : batches->mid(first, atOnce))
            running.push_back(tagBatch(lifetime, *program, batch, name));
        for (Task<SymbolLists> &task : running) {
            const auto found = co_await task;
            if (!found)
                co_return found;
            lists += *found;
        }
    }
    co_return lists;
}

} // namespace proofdeck
