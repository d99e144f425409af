#pragma once

#include <QSyntaxHighlighter>

namespace proofdeck {

/// Sets the fenced blocks of a Markdown source in the code font, so that a suggestion's columns line up as it is typed.
class FencedCode : public QSyntaxHighlighter
{
public:
    explicit FencedCode(QTextDocument &document);

protected:
    void highlightBlock(const QString &line) override;
};

} // namespace proofdeck
