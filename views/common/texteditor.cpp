#include "views/common/texteditor.h"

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
    editor.setPlainText(text);
    editor.moveCursor(QTextCursor::End);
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
