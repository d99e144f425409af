#pragma once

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

} // namespace proofdeck
