#pragma once

#include "views/markdown/markdownhtml.h"

#include <QTextBrowser>
#include <QTimer>

namespace proofdeck {

class MarkdownResources;

/// Rendered Markdown, as tall as its text. It reads no file and makes no request of its own.
class MarkdownView : public QTextBrowser
{
    Q_OBJECT

public:
    explicit MarkdownView(MarkdownResources &resources);

    /// `commentedCode` is what a suggestion in it replaces.
    void showMarkdown(const QString &markdown, const QStringList &commentedCode = {});

    QVariant loadResource(int type, const QUrl &name) override;
    bool hasHeightForWidth() const override { return true; }
    int heightForWidth(int width) const override;
    QSize sizeHint() const override { return {200, fontMetrics().height()}; }
    QSize minimumSizeHint() const override { return {40, 0}; }

protected:
    void changeEvent(QEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;

private:
    void render();
    [[nodiscard]] QString imageHtml(const QUrl &url, const QString &alt);
    [[nodiscard]] QList<LineSpans> codeColors(const QString &language, const QString &code);
    void followLink(const QUrl &url);

    MarkdownResources &m_resources;
    QString m_markdown;
    QStringList m_commentedCode;
    QFont m_renderedCodeFont;
    QSet<int> m_toggledDetails;
    QList<QUrl> m_pictures;
    QHash<std::pair<QString, QString>, QList<LineSpans>> m_codeColors;
    const Theme *m_renderedTheme = nullptr;
    /// One rendering for all the pictures and colours that arrive together.
    QTimer m_renderDelay;
    mutable QHash<int, int> m_heights;
};

} // namespace proofdeck
