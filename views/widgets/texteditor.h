#pragma once

#include "models/domain/text.h"

#include <QMimeData>
#include <QPlainTextEdit>

namespace proofdeck {

/// Every editable text is one of these: Qt 6.4's own crashes when an empty clipboard is pasted.
class TextEditor : public QPlainTextEdit
{
protected:
    void insertFromMimeData(const QMimeData *source) override
    {
        if (source && source->hasText())
            insertPlainText(source->text());
        ensureCursorVisible();
    }
};

/// Unlike `toPlainText`, keeps no-break spaces.
[[nodiscard]] QString typedText(const QPlainTextEdit &editor);
/// Sets the text, with the cursor at its end, unless it is there already. True if it was not.
bool showTypedText(QPlainTextEdit &editor, QString text);
[[nodiscard]] QList<QTextEdit::ExtraSelection> textMarks(const QPlainTextEdit &editor, const QList<TextRange> &ranges,
                                                         const QColor &ink, const QColor &fill);

} // namespace proofdeck
