#include "app/code/orderfiles.h"

#include "app/code/ctags.h"
#include "app/system/threadpool.h"
#include "models/code/filerole.h"
#include "models/code/names.h"
#include "models/diff/outline.h"

namespace proofdeck {

namespace {

/// Each run of added lines is parsed by itself, since a hunk starts and ends anywhere within its file's brackets.
struct AddedRuns
{
    QList<SourceText> texts;
    /// Parallel to them.
    QList<qsizetype> files;
};

AddedRuns addedRunsOf(const Diff &diff, const GeneratedMarks &generated)
{
    // Beyond that, the symbols would take more memory than the diff.
    qsizetype room = 10'000'000;
    AddedRuns runs;
    for (qsizetype at = 0; at < diff.files().size() && room > 0; ++at) {
        const FileDiff &file = *diff.files()[at];
        if (isGenerated(file, generated) || isTestPath(file.path) || isDocumentPath(file.path))
            continue;
        const int end = static_cast<int>(file.lines.size());
        for (ChangeRun run = changeFrom(file, 0, end); run.removed < end; run = changeFrom(file, run.end, end)) {
            QString text;
            for (int index = run.added; index < run.end; ++index) {
                if (const QString line = file.text(index); !text.isEmpty() || saysSomething(line))
                    text += line + u'\n';
            }
            if (text.isEmpty())
                continue;
            runs.texts.append({file.path, text.toUtf8()});
            runs.files.append(at);
            room -= text.size();
        }
    }
    return runs;
}

/// Whether other files could use it. `run` is the text that it was found in.
bool isOffered(const Symbol &symbol, const SourceText &run)
{
    static const QRegularExpression header(uR"(\.h(h|pp|xx)?$)"_s);
    static const QStringList fields{u"member"_s, u"field"_s, u"property"_s};
    if (symbol.isLocal || symbol.kind == "namespace"_L1)
        return false;
    // Lines from within a function or a class look like the top of a file, where their variables would be global.
    const bool isIndented = QChar::isSpace(run.content.front());
    if (isIndented && (symbol.isData() || symbol.isDeclaration()) && !run.path.contains(header))
        return false;
    // Many types have a field called `name`.
    const bool isField = fields.contains(symbol.kind) || (isIndented && symbol.isData());
    return !isField || !isPlainWord(symbol.name);
}

QList<QStringList> definedNames(const AddedRuns &runs, const QList<QList<Symbol>> &symbols, qsizetype fileCount)
{
    QList<QStringList> names(fileCount);
    for (qsizetype at = 0; at < symbols.size(); ++at) {
        for (const Symbol &symbol : symbols[at]) {
            if (isOffered(symbol, runs.texts[at]))
                names[runs.files[at]].append(symbol.name);
        }
    }
    return names;
}

} // namespace

Task<ReadingPlan> orderFiles(LifetimePtr lifetime, Diff diff, GeneratedMarks generated)
{
    if (diff.files().size() < 2)
        co_return ReadingPlan{readingOrder(diff, {}, generated), generated};
    const auto runs = co_await runOnThreadPool(lifetime, std::bind_front(addedRunsOf, diff, generated));
    if (!runs)
        co_return failure(runs);
    const auto symbols = co_await findSymbols(lifetime, runs->texts);
    if (!symbols)
        co_return failure(symbols);
    co_return co_await runOnThreadPool(lifetime, [=] {
        return ReadingPlan{readingOrder(diff, definedNames(*runs, *symbols, diff.files().size()), generated),
                           generated};
    });
}

} // namespace proofdeck
