#include "views/widgets/texteditor.h"

#include "models/domain/textmerge.h"

namespace proofdeck {

QString typedText(const QPlainTextEdit &editor)
{
    return editor.document()
        ->toRawText()
        .replace(QChar::ParagraphSeparator, u'\n')
        .replace(QChar::LineSeparator, u'\n');
}

bool showTypedText(QPlainTextEdit &editor, QString text)
{
    if (text.replace("\r\n"_L1, "\n"_L1) == typedText(editor))
        return false;

    // A cursor within the text stays by its words, since the change may come from another window.
    const TextEdit edit = editBetween(typedText(editor), text);
    const bool isAtEnd = editor.textCursor().atEnd();
    const int position = editor.textCursor().position();
    editor.setPlainText(text);
    QTextCursor cursor = editor.textCursor();
    if (isAtEnd || !editor.hasFocus())
        cursor.movePosition(QTextCursor::End);
    else if (position < edit.start)
        cursor.setPosition(position);
    else
        cursor.setPosition(edit.start + edit.inserted.size() + std::max<qsizetype>(0, position - edit.end));
    editor.setTextCursor(cursor);
    return true;
}

QList<QTextEdit::ExtraSelection> textMarks(const QPlainTextEdit &editor, const QList<TextRange> &ranges,
                                           const QColor &ink, const QColor &fill)
{
    QList<QTextEdit::ExtraSelection> marks;
    const int end = editor.document()->characterCount() - 1;
    for (const TextRange &range : ranges) {
        QTextEdit::ExtraSelection mark{QTextCursor(editor.document()), {}};
        mark.cursor.setPosition(std::clamp(range.offset, 0, end));
        mark.cursor.setPosition(std::clamp(range.offset + range.length, 0, end), QTextCursor::KeepAnchor);
        mark.format.setForeground(ink);
        mark.format.setBackground(fill);
        marks.append(mark);
    }
    return marks;
}

} // namespace proofdeck
