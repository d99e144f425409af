#include "views/markdown/fencedcode.h"

#include "models/domain/text.h"
#include "views/widgets/theme.h"

#include <QRegularExpression>

namespace proofdeck {

FencedCode::FencedCode(QTextDocument &document) : QSyntaxHighlighter(&document)
{
    // Left to Qt, the first pass comes later, and the editor reports it as a change of its text.
    rehighlight();
}

/// A line's state is the length of the fence that is open after it.
void FencedCode::highlightBlock(const QString &line)
{
    static const QRegularExpression fence(uR"(^\s*(`{3,})([^`]*)$)"_s);
    const QRegularExpressionMatch match = fence.match(line);
    const int length = static_cast<int>(match.capturedLength(1));
    const int open = std::max(previousBlockState(), 0);
    const bool closes = length >= open && match.capturedView(2).trimmed().isEmpty();
    setCurrentBlockState(open == 0 ? length : closes ? 0 : open);
    if (open == 0 && length == 0)
        return;
    QTextCharFormat code;
    code.setFontFamilies({codeFont().family()});
    code.setFontStyleStrategy(codeFont().styleStrategy());
    setFormat(0, static_cast<int>(line.size()), code);
}

} // namespace proofdeck
