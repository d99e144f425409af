#include "models/items/coderesults.h"

#include "models/code/names.h"

#include <QLocale>

namespace proofdeck {

namespace {

using Mark = CodeResult::Mark;

/// From a little before the match, so that it shows in a narrow list.
CodeResult placeRow(const QString &line, TextRange match, Mark mark, const LineRange &place)
{
    constexpr int longestLead = 28;
    constexpr int longest = 200;
    const auto indent =
        static_cast<int>(std::ranges::find_if_not(line, [](QChar at) { return at.isSpace(); }) - line.begin());
    const int begin = std::max(std::min(indent, match.length > 0 ? match.offset : indent), match.offset - longestLead);
    const QString lead = begin > indent ? u"…"_s : QString();
    return {CodeResult::Kind::Place,
            lead + line.mid(begin, longest).replace(u'\t', u' '),
            {std::max(0, match.offset - begin) + static_cast<int>(lead.size()), match.length},
            mark,
            place};
}

void appendPlace(QList<CodeResult> &rows, const CodeResult &place, const QString &file)
{
    const auto heading = std::find_if(rows.crbegin(), rows.crend(),
                                      [](const CodeResult &row) { return row.kind != CodeResult::Kind::Place; });
    if (heading == rows.crend() || heading->kind != CodeResult::Kind::File || heading->text != file)
        rows.append({CodeResult::Kind::File, file});
    rows.append(place);
}

void appendLines(QList<CodeResult> &rows, const QString &heading, const QList<CodeLine> &lines, Side side)
{
    if (!lines.isEmpty() && !heading.isEmpty())
        rows.append({CodeResult::Kind::Heading, heading});
    const Mark changed = side == Side::New ? Mark::Added : Mark::Removed;
    for (const CodeLine &line : lines.mid(0, CodeResults::mostLines))
        appendPlace(rows,
                    placeRow(line.text, line.match, line.isChanged ? changed : Mark::None,
                             {line.path, side, line.line, line.line}),
                    line.path);
}

void appendDefinitions(QList<CodeResult> &rows, const QList<Symbol> &definitions, Side side)
{
    for (const Symbol &symbol : definitions.mid(0, CodeResults::mostLines))
        appendPlace(rows,
                    placeRow(symbol.signature, findName(symbol.signature, symbol.name), Mark::None,
                             {symbol.path, side, symbol.line, symbol.line}),
                    symbol.path);
}

QString noteOnNames(const QString &count, Side side, qsizetype longestList)
{
    QStringList parts{count, side == Side::Old ? Tr::tr("matched by name, in the base") : Tr::tr("matched by name")};
    if (longestList > CodeResults::mostLines)
        parts.append(Tr::tr("each list stops at %1").arg(QLocale().toString(CodeResults::mostLines)));
    return parts.join(u"  ·  "_s);
}

} // namespace

CodeResults definitionResults(const QString &name, const NameMatches &matches, Side side)
{
    const int count = static_cast<int>(matches.definitions.size());
    CodeResults results = count == 0 ? useResults(name, matches, side) : CodeResults();
    results.title = Tr::tr("Definition of %1").arg(name);
    results.note = noteOnNames(count == 0       ? Tr::tr("None found, so these are its uses")
                                   : count == 1 ? matches.definitions.first().kind
                                                : Tr::tr("%1 candidates, the likeliest first").arg(count),
                               side, count == 0 ? matches.references.size() : count);
    appendDefinitions(results.rows, matches.definitions, side);
    return results;
}

CodeResults useResults(const QString &name, const NameMatches &matches, Side side)
{
    QList<CodeLine> changed;
    QList<CodeLine> untouched;
    for (const CodeLine &line : matches.references)
        (line.isChanged ? changed : untouched).append(line);

    CodeResults results{Tr::tr("Uses of %1").arg(name),
                        noteOnNames(Tr::tr("%n uses", nullptr, int(matches.references.size())), side,
                                    std::max(changed.size(), untouched.size())),
                        {}};
    appendLines(results.rows, Tr::tr("Not touched by this change: %1").arg(untouched.size()), untouched, side);
    appendLines(results.rows,
                (side == Side::New ? Tr::tr("On lines that this change adds: %1")
                                   : Tr::tr("On lines that this change removes: %1"))
                    .arg(changed.size()),
                changed, side);
    if (!matches.definitions.isEmpty())
        results.rows.append({CodeResult::Kind::Heading, Tr::tr("Defined at")});
    appendDefinitions(results.rows, matches.definitions, side);
    return results;
}

CodeResults searchResults(const QList<CodeLine> &lines, bool isCut, Side side)
{
    const qsizetype shown = std::min(lines.size(), CodeResults::mostLines);
    const QString count = isCut || shown < lines.size() ? Tr::tr("The first %1 lines").arg(QLocale().toString(shown))
                                                        : Tr::tr("%n lines", nullptr, int(shown));
    CodeResults results{{}, (side == Side::New ? Tr::tr("%1 at the head") : Tr::tr("%1 in the base")).arg(count), {}};
    appendLines(results.rows, {}, lines, side);
    return results;
}

CodeResults outlineResults(const QList<FilePtr> &files, const QList<QList<SymbolChange>> &changes)
{
    CodeResults results{Tr::tr("Outline of the change"), {}, {}};
    QMap<Mark, int> counts;
    for (qsizetype at = 0; at < files.size(); ++at) {
        for (const auto &[kind, symbol] : changes[at]) {
            const Mark mark = kind == SymbolChange::Kind::Added ? Mark::Added
                : kind == SymbolChange::Kind::Removed           ? Mark::Removed
                                                                : Mark::Altered;
            const LineRange place{symbol.path, mark == Mark::Removed ? Side::Old : Side::New, symbol.line, symbol.line};
            appendPlace(results.rows, placeRow(symbol.signature, findName(symbol.signature, symbol.name), mark, place),
                        files[at]->path);
            ++counts[mark];
        }
    }
    results.note = Tr::tr("%1 added, %2 altered, %3 removed")
                       .arg(counts[Mark::Added])
                       .arg(counts[Mark::Altered])
                       .arg(counts[Mark::Removed]);
    return results;
}

int CodeResultModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

QVariant CodeResultModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid() || role != Qt::DisplayRole)
        return {};
    const CodeResult &row = m_rows[index.row()];
    if (row.kind != CodeResult::Kind::Place)
        return row.text;
    // In the order of `Mark`.
    static constexpr std::array signs{""_L1, "+"_L1, "~"_L1, "-"_L1};
    return u"%1%2: %3"_s.arg(nameIn(signs, row.mark), QString::number(row.place.last), row.text);
}

Qt::ItemFlags CodeResultModel::flags(const QModelIndex &index) const
{
    return index.isValid() && m_rows[index.row()].kind == CodeResult::Kind::Place ? QAbstractListModel::flags(index)
                                                                                  : Qt::NoItemFlags;
}

void CodeResultModel::setRows(const QList<CodeResult> &rows)
{
    beginResetModel();
    m_rows = rows;
    endResetModel();
}

int CodeResultModel::stepPlace(int row, int direction) const
{
    for (row += direction; row >= 0 && row < m_rows.size(); row += direction) {
        if (m_rows[row].kind == CodeResult::Kind::Place)
            return row;
    }
    return -1;
}

} // namespace proofdeck
