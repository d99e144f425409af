#include "models/code/changeoutline.h"

#include "models/diff/outline.h"

#include <QSet>

namespace proofdeck {

namespace {

/// Keys that are the same in both versions. Overloads are told apart by their signatures.
struct KeyedSymbols
{
    QList<Symbol> symbols;
    QStringList keys;
};

QString nameKey(const Symbol &symbol)
{
    return symbol.kind + u' ' + symbol.scope + u' ' + symbol.name;
}

QSet<QString> overloadsIn(const QList<Symbol> &symbols)
{
    QSet<QString> seen;
    QSet<QString> overloaded;
    for (const Symbol &symbol : symbols)
        (seen.contains(nameKey(symbol)) ? overloaded : seen).insert(nameKey(symbol));
    return overloaded;
}

KeyedSymbols keyed(QList<Symbol> symbols, const QSet<QString> &overloaded)
{
    symbols.removeIf([](const Symbol &symbol) { return symbol.isLocal || symbol.kind == "namespace"_L1; });
    std::ranges::sort(symbols, {}, [](const Symbol &symbol) { return std::pair(symbol.line, -symbol.lastLine); });
    QStringList keys;
    for (const Symbol &symbol : std::as_const(symbols))
        keys.append(nameKey(symbol) + (overloaded.contains(nameKey(symbol)) ? symbol.signature : QString()));
    return {symbols, keys};
}

/// The keys of the innermost symbols that hold a changed line of that side.
QSet<QString> touchedKeys(const FileDiff &file, Side side, const KeyedSymbols &version)
{
    const QList<Symbol> &symbols = version.symbols;
    QSet<QString> touched;
    QList<qsizetype> open;
    qsizetype next = 0;
    for (int index = 0; index < std::ssize(file.lines); ++index) {
        const int number = file.lines[index].number(side);
        if (number == 0 || file.lines[index].kind == LineKind::Context || !saysSomething(file.text(index)))
            continue;
        for (; next < symbols.size() && symbols[next].line <= number; ++next)
            open.append(next);
        while (!open.isEmpty() && std::max(symbols[open.last()].lastLine, symbols[open.last()].line) < number)
            open.removeLast();
        if (!open.isEmpty())
            touched.insert(version.keys[open.last()]);
    }
    return touched;
}

/// Those of `version` that `other` lacks.
QList<SymbolChange> onlyIn(const KeyedSymbols &version, const KeyedSymbols &other, SymbolChange::Kind kind)
{
    const QSet<QString> shared(other.keys.begin(), other.keys.end());
    QList<SymbolChange> changes;
    int listedUpTo = 0;
    for (qsizetype at = 0; at < version.symbols.size(); ++at) {
        const Symbol &symbol = version.symbols[at];
        if (shared.contains(version.keys[at]) || (symbol.isData() && symbol.line <= listedUpTo))
            continue;
        changes.append({kind, symbol});
        listedUpTo = std::max(listedUpTo, symbol.lastLine);
    }
    return changes;
}

} // namespace

QList<SymbolChange> outlineChange(const FileDiff &file, QList<Symbol> before, QList<Symbol> after)
{
    const QSet<QString> overloaded = overloadsIn(before) + overloadsIn(after);
    const KeyedSymbols old = keyed(std::move(before), overloaded);
    const KeyedSymbols now = keyed(std::move(after), overloaded);

    QList<SymbolChange> changes = onlyIn(now, old, SymbolChange::Kind::Added);
    const QSet<QString> altered = (touchedKeys(file, Side::Old, old) + touchedKeys(file, Side::New, now))
        & QSet<QString>(old.keys.begin(), old.keys.end());
    for (qsizetype at = 0; at < now.symbols.size(); ++at) {
        if (altered.contains(now.keys[at]))
            changes.append({SymbolChange::Kind::Altered, now.symbols[at]});
    }
    std::ranges::sort(
        changes, {}, [](const SymbolChange &change) { return std::pair(change.symbol.line, -change.symbol.lastLine); });
    return changes + onlyIn(old, now, SymbolChange::Kind::Removed);
}

} // namespace proofdeck
