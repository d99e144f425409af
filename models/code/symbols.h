#pragma once

#include "models/diff/diff.h"

namespace proofdeck {

/// A place that defines or declares a name.
struct Symbol
{
    QString name;
    /// The language's own word, such as `function` or `class`.
    QString kind;
    /// The class or function that holds it, if any.
    QString scope;
    QString path;
    int line = 0;
    /// Of its body. 0 if that is not known.
    int lastLine = 0;
    /// Its first line, and any more that its parameters take.
    QString signature;
    /// It lies within a function.
    bool isLocal = false;

    /// It only announces what is defined elsewhere.
    [[nodiscard]] bool isDeclaration() const;
    /// A variable, a constant or a field.
    [[nodiscard]] bool isData() const;
};

struct CodeLine
{
    QString path;
    int line = 0;
    QString text;
    /// What was looked for.
    TextRange match;
    /// The change adds this line or, on the old side, removes it.
    bool isChanged = false;
};

/// Where one name occurs in one commit. All is matched by name alone.
struct NameMatches
{
    QList<Symbol> definitions;
    /// By path and line, without the definitions.
    QList<CodeLine> references;
};

/// Sorts the lines that hold a name into those that `symbols` define it on, and the rest. Declarations count as
/// definitions only if there is no other.
[[nodiscard]] NameMatches sortMatches(QList<CodeLine> lines, QList<Symbol> symbols);

/// Puts first what a reader at that line most likely means: the same file, then the same language, then code before
/// tests, then files that the change touches, then the nearest folder. `path` may be empty.
void rankDefinitions(QList<Symbol> &definitions, const Diff &diff, const QString &path, int line);

/// Puts those in the language of `path` first.
void rankUses(QList<CodeLine> &uses, const QString &path);

/// Sets `isChanged`, for lines that count in that side of `diff`.
void markChanged(QList<CodeLine> &lines, const Diff &diff, Side side);

} // namespace proofdeck
