#include "views/diff/spokenrow.h"

#include "views/diff/diffpainter.h"
#include "views/widgets/visibletext.h"

namespace proofdeck {

namespace {

QString spokenLine(const FileDiff &file, int index)
{
    const DiffLine &line = file.lines[index];
    const QString pattern = line.kind == LineKind::Added ? Tr::tr("Added line %1: %2")
        : line.kind == LineKind::Removed                 ? Tr::tr("Removed line %1: %2")
                                                         : Tr::tr("Line %1: %2");
    return pattern.arg(QString::number(line.number(line.kind == LineKind::Removed ? Side::Old : Side::New)),
                       VisibleText(file.text(index), line.lacksNewline).text());
}

QString spokenHeader(const DiffRowModel &model, int index)
{
    const FileDiff &file = *model.diff().files()[index];
    QStringList parts{Tr::tr("File %1").arg(file.path), Tr::tr("%1 added").arg(file.additions),
                      Tr::tr("%1 removed").arg(file.deletions)};
    if (model.isViewed(index))
        parts.append(Tr::tr("viewed"));
    if (model.isCollapsed(index))
        parts.append(Tr::tr("collapsed"));
    return parts.join(", "_L1);
}

QString spokenCard(EntryId entry, const CardContext &context)
{
    if (entry.kind == EntryId::Kind::Draft) {
        const DraftComment *comment = context.editor().draft().comment(entry.id);
        return Tr::tr("Draft comment: %1").arg(comment ? comment->body : QString());
    }
    if (const Questions::Entry *asked =
            entry.kind == EntryId::Kind::Question ? context.questions().find(entry.id) : nullptr) {
        QStringList said;
        for (const Exchange &exchange : asked->exchanges)
            said << exchange.question << exchange.answer;
        return Tr::tr("Private question. %1").arg(said.join(u'\n'));
    }
    if (entry.kind == EntryId::Kind::Finding) {
        QStringList said;
        for (const Finding &finding : context.findings().byLine().value(entry.id))
            said.append(Tr::tr("%1 says: %2").arg(finding.check, finding.message));
        return said.join(u'\n');
    }
    const Thread *thread = findThread(context.discussion().content().threads, entry.id);
    QStringList said;
    for (const Comment &comment : thread ? thread->comments : QList<Comment>())
        said.append(Tr::tr("%1 wrote: %2").arg(comment.author.login, comment.body));
    return Tr::tr("Thread. %1").arg(said.join(u'\n'));
}

} // namespace

QString spokenRow(const DiffRowModel &model, int row, const CardContext &context)
{
    const DiffRow &at = model.row(row);
    const FileDiff &file = *model.fileAt(row);
    switch (at.kind) {
    case DiffRow::Kind::FileHeader:
        return spokenHeader(model, model.fileIndexAt(row));
    case DiffRow::Kind::Gap:
        return gapText(file, at.item);
    case DiffRow::Kind::Line:
        if (at.oldIndex >= 0 && at.newIndex >= 0 && at.oldIndex != at.newIndex)
            return spokenLine(file, at.oldIndex) + u'\n' + spokenLine(file, at.newIndex);
        return spokenLine(file, std::max(at.oldIndex, at.newIndex));
    case DiffRow::Kind::Card:
        return spokenCard(*model.cardAt(row), context);
    case DiffRow::Kind::FileEnd:
        return Tr::tr("End of %1").arg(file.path);
    case DiffRow::Kind::Notice:
    case DiffRow::Kind::Picture:
        break;
    }
    return model.index(row).data().toString();
}

} // namespace proofdeck
