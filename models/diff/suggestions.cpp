#include "models/diff/suggestions.h"

#include "models/diff/authorchange.h"
#include "models/diff/context.h"
#include "models/domain/posttext.h"

namespace proofdeck {

namespace {

constexpr QByteArrayView utf8ByteOrderMark("\xEF\xBB\xBF");

/// Each with its line end, if it has one.
QList<QByteArray> linesWithEnds(const QByteArray &content)
{
    QList<QByteArray> lines = content.split('\n');
    const QByteArray last = lines.takeLast();
    for (QByteArray &line : lines)
        line += '\n';
    return last.isEmpty() ? lines : lines << last;
}

QByteArray endOfLine(const QByteArray &line)
{
    return line.endsWith("\r\n") ? "\r\n" : line.endsWith('\n') ? "\n" : "";
}

Result<> replaceLines(QList<QByteArray> &lines, const Suggestion &suggestion, const Encoding &encoding)
{
    const LineRange &range = suggestion.range;
    const QByteArray lastEnd = endOfLine(lines[range.last - 1]);
    const QByteArray usualEnd = !lastEnd.isEmpty() ? lastEnd : endOfLine(lines.value(range.last - 2, "\n"));
    QByteArray replacement;
    for (QString line : suggestion.lines) {
        // A suggestion for the first line may have been copied with the file's mark.
        line.remove(QChar(QChar::ByteOrderMark));
        const QByteArray bytes = encodeText(line, encoding);
        if (decodeText(bytes, encoding) != line)
            return failure(Error::Kind::Refused,
                           Tr::tr("The suggestion on %1 has a character that the file's encoding, %2, lacks.")
                               .arg(range.text(), encoding.label()));
        replacement += bytes + usualEnd;
    }
    if (lastEnd.isEmpty() && !replacement.isEmpty())
        replacement.chop(usualEnd.size());
    lines.remove(range.first, range.count() - 1);
    lines[range.first - 1] = replacement;
    return {};
}

} // namespace

Result<Suggestion> findSuggestion(const ReviewSnapshot &snapshot, qint64 commentId)
{
    const QString id = QString::number(commentId);
    const Thread *thread = findThread(snapshot.threads, commentId);
    if (!thread)
        return failure(Error::Kind::NotFound, Tr::tr("No comment on a line has the id %1.").arg(id));
    const Comment &comment = *std::ranges::find(thread->comments, commentId, &Comment::id);
    const QList<QStringList> blocks = suggestionsIn(comment.body);
    if (blocks.isEmpty())
        return failure(Error::Kind::BadInput, Tr::tr("Comment %1 has no suggestion.").arg(id));
    if (blocks.size() > 1)
        return failure(Error::Kind::BadInput, Tr::tr("Comment %1 has several suggestions for the same lines.").arg(id),
                       Tr::tr("Suggest the one that you want in a reply, and apply that."));
    const LineRange range = commentedRange(*thread, thread->placement.range);
    if (range.side == Side::Old || range.isWholeFile())
        return failure(Error::Kind::BadInput,
                       Tr::tr("The suggestion in comment %1 is not on lines that the branch has.").arg(id));
    if (thread->placement.isOutdated())
        return changedUnderSuggestion(range);
    LineAnchor written = thread->anchor;
    written.range = commentedRange(*thread, written.range);

    // Where a line's comments make a thread, each may be about another number of lines that end there.
    const QList<InlineComment> &onLines = snapshot.discussion.inlineComments;
    const auto own = std::ranges::find(onLines, commentId, [](const InlineComment &one) { return one.comment.id; });
    if (commentId != thread->id() && own != onLines.end() && own->inReplyTo.value_or(commentId) == commentId) {
        if (commentedLineCount(comment.body, own->anchor.range) != range.count())
            return failure(Error::Kind::BadInput,
                           Tr::tr("Comment %1 and the first of its thread are on different lines, so it is not clear "
                                  "which its suggestion replaces.")
                               .arg(id),
                           Tr::tr("Change those lines yourself."));
        written = own->anchor;
        written.range.first = written.range.last - range.count() + 1;
    }
    const qsizetype known = std::min(written.code().size(), thread->code.size());
    const auto isSame = [](QString quoted, QString line) {
        return isSameSourceLine(quoted.remove(u'\r'), line.remove(u'\r'));
    };
    if (!std::ranges::equal(written.code().last(known), thread->code.last(known), isSame))
        return changedUnderSuggestion(range);
    return Suggestion{commentId, comment.author, range, written, blocks.first()};
}

Result<QByteArray> withSuggestions(const QByteArray &content, QList<Suggestion> suggestions)
{
    if (content.contains('\0'))
        return failure(
            Error::Kind::Refused,
            Tr::tr("%1 is binary or UTF-16, so git does not know its lines.").arg(suggestions.first().range.path));
    const QByteArray mark = content.startsWith(utf8ByteOrderMark) ? utf8ByteOrderMark.toByteArray() : QByteArray();
    const Encoding encoding = detectEncoding(content);
    QList<QByteArray> lines = linesWithEnds(content.sliced(mark.size()));

    // From the end, so that the numbers of the others hold.
    std::ranges::sort(suggestions, std::greater(), [](const Suggestion &one) { return one.range.first; });
    const Suggestion *below = nullptr;
    for (const Suggestion &suggestion : std::as_const(suggestions)) {
        if (below && suggestion.range.last >= below->range.first)
            return failure(Error::Kind::BadInput,
                           Tr::tr("Two of the suggestions both change %1, line %2.")
                               .arg(below->range.path, QString::number(below->range.first)),
                           Tr::tr("Choose one of them."));
        if (suggestion.range.last > lines.size())
            return changedUnderSuggestion(suggestion.range);
        if (const auto replaced = replaceLines(lines, suggestion, encoding); !replaced)
            return failure(replaced);
        below = &suggestion;
    }
    return QByteArray(mark + lines.join());
}

bool replacesSameLines(const Suggestion &suggestion, const QByteArray &then, const QByteArray &now)
{
    const auto linesAt = [](const QByteArray &content, const LineRange &range) {
        QList<QByteArrayView> lines = splitLines(content).mid(range.first - 1, range.count());
        for (QByteArrayView &line : lines)
            line.chop(line.endsWith('\r') ? 1 : 0);
        return lines;
    };
    return linesAt(then, suggestion.written.range) == linesAt(now, suggestion.range);
}

std::unexpected<Error> changedUnderSuggestion(const LineRange &range)
{
    return failure(Error::Kind::Conflict,
                   Tr::tr("The code at %1 has changed since the suggestion for it was written.").arg(range.text()),
                   Tr::tr("Nothing was committed."));
}

} // namespace proofdeck
