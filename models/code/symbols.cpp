#include "models/code/symbols.h"

#include "models/code/filerole.h"

#include <QSet>

namespace proofdeck {

bool Symbol::isDeclaration() const
{
    return kind == "prototype"_L1 || kind == "implementation"_L1;
}

bool Symbol::isData() const
{
    static const QSet<QString> kinds{u"variable"_s, u"var"_s,      u"constant"_s, u"const"_s,
                                     u"field"_s,    u"property"_s, u"member"_s,   u"enumerator"_s};
    return kinds.contains(kind);
}

NameMatches sortMatches(QList<CodeLine> lines, QList<Symbol> symbols)
{
    if (!std::ranges::all_of(symbols, &Symbol::isDeclaration))
        symbols.removeIf([](const Symbol &symbol) { return symbol.isDeclaration(); });

    NameMatches matches;
    QSet<std::pair<QString, int>> defining;
    for (const Symbol &symbol : std::as_const(symbols)) {
        if (!defining.contains({symbol.path, symbol.line}))
            matches.definitions.append(symbol);
        defining.insert({symbol.path, symbol.line});
    }
    lines.removeIf([&](const CodeLine &line) { return defining.contains({line.path, line.line}); });
    matches.references = std::move(lines);
    return matches;
}

void rankDefinitions(QList<Symbol> &definitions, const Diff &diff, const QString &path, int line)
{
    const QString family = languageFamilyOf(path);
    using Rank = std::tuple<bool, bool, bool, bool, bool, int, qsizetype>;
    std::vector<Rank> ranks;
    for (qsizetype at = 0; at < definitions.size(); ++at) {
        const Symbol &symbol = definitions.at(at);
        const bool isHere = symbol.path == path;
        // Within the file, the nearest one above. Another function's local name cannot be meant.
        const int distance = !isHere ? -sharedFolders(path, symbol.path)
            : symbol.line <= line    ? line - symbol.line
                                     : symbol.line;
        ranks.emplace_back(symbol.isLocal && (!isHere || symbol.line > line), !isHere,
                           languageFamilyOf(symbol.path) != family, isTestPath(symbol.path),
                           !diff.find(symbol.path, Side::New), distance, at);
    }
    std::ranges::sort(ranks);

    QList<Symbol> ranked;
    for (const Rank &rank : ranks)
        ranked.append(definitions.at(std::get<qsizetype>(rank)));
    definitions = ranked;
}

void rankUses(QList<CodeLine> &uses, const QString &path)
{
    const QString family = languageFamilyOf(path);
    QList<CodeLine> alike;
    QList<CodeLine> others;
    QString lastPath;
    bool isAlike = false;
    for (const CodeLine &use : std::as_const(uses)) {
        if (std::exchange(lastPath, use.path) != use.path)
            isAlike = languageFamilyOf(use.path) == family;
        (isAlike ? alike : others).append(use);
    }
    uses = alike + others;
}

void markChanged(QList<CodeLine> &lines, const Diff &diff, Side side)
{
    for (CodeLine &line : lines) {
        const FilePtr file = diff.find(line.path, side);
        const int index = file && file->pathOn(side) == line.path ? file->indexOf(side, line.line) : -1;
        line.isChanged = index >= 0 && file->lines[index].kind != LineKind::Context;
    }
}

} // namespace proofdeck
