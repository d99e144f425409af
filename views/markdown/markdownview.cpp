#include "views/markdown/markdownview.h"

#include "views/markdown/markdownresources.h"
#include "views/widgets/icons.h"
#include "views/widgets/widgets.h"

#include <QAbstractTextDocumentLayout>
#include <QKeyEvent>
#include <QTextBlock>
#include <QToolTip>
#include <QtMath>

namespace proofdeck {

namespace {

/// An `<img>` or a link that stands for `m_pictures[path]`.
constexpr auto pictureScheme = "picture"_L1;

/// A style sheet cannot say this of a font.
void removeLigaturesFromCode(QTextDocument &document)
{
    const QStringList family{codeFont().family()};
    QList<TextRange> code;
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        for (auto part = block.begin(); !part.atEnd(); ++part) {
            if (part.fragment().charFormat().fontFamilies().toStringList() == family)
                code.append({part.fragment().position(), part.fragment().length()});
        }
    }
    QTextCharFormat plain;
    plain.setFontStyleStrategy(codeFont().styleStrategy());
    QTextCursor cursor(&document);
    cursor.beginEditBlock();
    for (const auto [offset, length] : std::as_const(code)) {
        cursor.setPosition(offset);
        cursor.setPosition(offset + length, QTextCursor::KeepAnchor);
        cursor.mergeCharFormat(plain);
    }
    cursor.endEditBlock();
}

} // namespace

MarkdownView::MarkdownView(MarkdownResources &resources) : m_resources(resources)
{
    setFrameShape(QFrame::NoFrame);
    setOpenLinks(false);
    followZoom(this);
    setFocusPolicy(Qt::ClickFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setWordWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    document()->setDocumentMargin(0);
    document()->setIndentWidth(22);
    QSizePolicy policy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    policy.setHeightForWidth(true);
    setSizePolicy(policy);

    m_renderDelay.setSingleShot(true);
    connect(&m_renderDelay, &QTimer::timeout, this, &MarkdownView::render);
    connect(this, &QTextBrowser::anchorClicked, this, &MarkdownView::followLink);
    // A link's text can say anything, so the real target is shown.
    connect(this, &QTextBrowser::highlighted, this, [this](const QUrl &url) {
        QToolTip::showText(QCursor::pos(), isOpenable(url) ? toolTipText(url.toDisplayString()) : QString(), this);
    });
    connect(&resources.images(), &ImageCache::changed, this, [this](const QUrl &url) {
        if (m_pictures.contains(url))
            m_renderDelay.start();
    });
}

void MarkdownView::showMarkdown(const QString &markdown, const QStringList &commentedCode)
{
    if (m_renderedTheme && markdown == m_markdown && commentedCode == m_commentedCode)
        return;
    m_commentedCode = commentedCode;
    m_markdown = markdown;
    m_toggledDetails.clear();
    m_codeColors.clear();
    render();
}

QVariant MarkdownView::loadResource(int /*type*/, const QUrl &name)
{
    if (name.scheme() == iconScheme)
        return iconPixmap(name.path(), Theme::current().muted, 15, devicePixelRatio());
    // Given nothing, Qt would go on to read the name as a local file.
    QImage image =
        name.scheme() == pictureScheme ? m_resources.images().image(m_pictures.value(name.path().toInt())) : QImage();
    if (image.isNull()) {
        image = QImage(1, 1, QImage::Format_ARGB32);
        image.fill(Qt::transparent);
    }
    return image;
}

int MarkdownView::heightForWidth(int width) const
{
    if (!m_heights.contains(width)) {
        // Layouts ask about widths that we will not get, and the document must end up at the one that we have.
        const qreal shownWidth = document()->textWidth();
        document()->setTextWidth(width);
        m_heights.insert(width, qCeil(document()->size().height()));
        if (testAttribute(Qt::WA_Resized) && shownWidth != width)
            document()->setTextWidth(shownWidth);
    }
    return m_heights.value(width);
}

void MarkdownView::changeEvent(QEvent *event)
{
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::FontChange) {
        m_heights.clear();
        followZoom(this);
    }
    if (m_renderedTheme && (m_renderedTheme != &Theme::current() || m_renderedCodeFont != zoomed(codeFont())))
        render();
}

void MarkdownView::resizeEvent(QResizeEvent *event)
{
    QTextBrowser::resizeEvent(event);
    if (!m_pictures.isEmpty() && event->size().width() != event->oldSize().width())
        render();
}

void MarkdownView::keyPressEvent(QKeyEvent *event)
{
    if (event->matches(QKeySequence::Copy) || event->matches(QKeySequence::SelectAll))
        QTextBrowser::keyPressEvent(event);
    else
        event->ignore();
}

void MarkdownView::wheelEvent(QWheelEvent *event)
{
    event->ignore();
}

void MarkdownView::render()
{
    m_renderedTheme = &Theme::current();
    m_renderedCodeFont = zoomed(codeFont());
    m_pictures.clear();
    m_heights.clear();
    const QString html = markdownToHtml(m_markdown,
                                        {m_resources.repository().webUrl(), m_toggledDetails,
                                         std::bind_front(&MarkdownView::imageHtml, this),
                                         std::bind_front(&MarkdownView::codeColors, this), m_commentedCode});
    // Clearing also drops the pictures that the document has cached.
    document()->clear();
    document()->setDefaultStyleSheet(markdownStyleSheet(*m_renderedTheme));
    setHtml(html);
    removeLigaturesFromCode(*document());
    updateGeometry();
}

QString MarkdownView::imageHtml(const QUrl &url, const QString &alt)
{
    const QString address = u"%1:%2"_s.arg(pictureScheme, QString::number(m_pictures.size()));
    const QString name = (alt.isEmpty() ? tr("Image") : alt).toHtmlEscaped();
    m_pictures.append(url);
    switch (m_resources.images().request(url)) {
    case ImageCache::State::Loaded:
        return u"<img src=\"%1\" width=\"%2\">"_s.arg(
            address,
            QString::number(std::min(m_resources.images().image(url).width(), std::max(40, viewport()->width() - 30))));
    case ImageCache::State::NeedsConsent:
        return u"<a href=\"%1\">[%2]</a>"_s.arg(address, tr("%1: load from %2").arg(name, url.host().toHtmlEscaped()));
    case ImageCache::State::Loading:
        return u"[%1]"_s.arg(name);
    case ImageCache::State::Failed:
        break;
    }
    const QString note = u"[%1]"_s.arg(tr("%1: not shown").arg(name));
    return isOpenable(url) ? u"<a href=\"%1\">%2</a>"_s.arg(url.toString(QUrl::FullyEncoded).toHtmlEscaped(), note)
                           : note;
}

QList<LineSpans> MarkdownView::codeColors(const QString &language, const QString &code)
{
    const std::pair key(language, code);
    if (!m_codeColors.contains(key)) {
        m_codeColors.insert(key, {});
        m_resources.highlighter().highlight(
            {language, true}, [code] { return QList<QStringList>{code.split(u'\n')}; }, this,
            [this, key](const Highlighter::Colors &colors) {
                m_codeColors.insert(key, colors.runs.first());
                m_renderDelay.start();
            });
    }
    return m_codeColors.value(key);
}

void MarkdownView::followLink(const QUrl &url)
{
    if (url.scheme() == detailsScheme) {
        if (const int number = url.path().toInt(); !m_toggledDetails.remove(number))
            m_toggledDetails.insert(number);
        render();
    } else if (url.scheme() == pictureScheme) {
        m_resources.images().allow(m_pictures.value(url.path().toInt()));
        render();
    } else if (isOpenable(url) || url.scheme() == lineScheme || url.scheme() == commitScheme) {
        emit m_resources.linkActivated(url);
    }
}

} // namespace proofdeck
