#include "views/discussion/composer.h"

#include "views/markdown/fencedcode.h"
#include "views/markdown/markdownview.h"
#include "views/widgets/icons.h"
#include "views/widgets/keyactions.h"
#include "views/widgets/question.h"
#include "views/widgets/texteditor.h"

#include <QAbstractTextDocumentLayout>
#include <QKeyEvent>
#include <QScopedValueRollback>

namespace proofdeck {

namespace {

constexpr int fewestEditorLines = 3;
constexpr int mostEditorLines = 16;

} // namespace

bool isSendKey(const QKeyEvent &event)
{
    return (event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter)
        && (event.modifiers() & ~Qt::KeypadModifier) == Qt::ControlModifier;
}

Composer::Composer(CardContext &context, TextSlot slot, const Options &options)
    : m_context(context)
    , m_slot(slot)
    , m_options(options)
    , m_layout(column(this, {}, 8))
    , m_previewAction(addKeyAction(this, tr("Preview"), {Qt::CTRL | Qt::SHIFT | Qt::Key_P}))
    , m_cancel(pushButton(tr("Cancel")))
    , m_send(pushButton(options.sendText, "primary"))
{
    m_editor->setPlaceholderText(options.placeholder);
    m_editor->setAccessibleName(options.placeholder);
    m_editor->setTabChangesFocus(true);
    m_editor->installEventFilter(this);
    new MentionCompleter(*m_editor, context.discussion().mentionables());
    new FencedCode(*m_editor->document());
    followZoom(m_editor);
    setFocusProxy(m_editor);
    m_previewAction->setCheckable(true);
    m_send->setToolTip(QKeySequence(Qt::CTRL | Qt::Key_Return).toString(QKeySequence::NativeText));

    QHBoxLayout *footer = row(nullptr, {}, 8);
    m_previewAction->setIcon(icon(u"eye"_s));
    QToolButton *preview = actionButton(m_previewAction, "segment");
    preview->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    footer->addWidget(preview);
    // Beside a question, it would be taken for the preview of its seed.
    if (slot.kind == TextSlot::Kind::Question)
        preview->hide();
    footer->addWidget(m_status, 1);
    footer->addWidget(m_cancel);
    footer->addWidget(m_send);
    m_layout->addWidget(m_editor);
    m_layout->addWidget(m_forecast);
    m_layout->addLayout(footer);
    m_send->setVisible(!options.sendText.isEmpty());

    connect(m_editor, &QPlainTextEdit::textChanged, this, [this] {
        if (!m_isRefreshing && text() != m_context.editor().text(m_slot))
            m_context.editor().setText(m_slot, text());
    });
    connect(m_editor->document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this,
            &Composer::fitEditor);
    connect(m_previewAction, &QAction::toggled, this, &Composer::showPreview);
    connect(m_cancel, &QPushButton::clicked, this, &Composer::discard);
    connect(m_send, &QPushButton::clicked, this, [this] { m_context.actions().finishText(m_slot); });
    connect(&context, &CardContext::changed, this, &Composer::refresh);
    connect(&context.editor(), &DraftEditor::textChanged, this, &Composer::refresh);
    refresh();
    fitEditor();
}

void Composer::setNote(const QString &note)
{
    m_note = note;
    refresh();
}

void Composer::placeCursor(int position)
{
    QTextCursor cursor = m_editor->textCursor();
    cursor.setPosition(position);
    m_editor->setTextCursor(cursor);
}

void Composer::changeEvent(QEvent *event)
{
    if (event->type() == QEvent::FontChange && followZoom(m_editor))
        fitEditor();
}

bool Composer::eventFilter(QObject * /*watched*/, QEvent *event)
{
    if (event->type() != QEvent::KeyPress || !isSendKey(*static_cast<QKeyEvent *>(event)))
        return false;
    keyPressEvent(static_cast<QKeyEvent *>(event));
    return true;
}

void Composer::keyPressEvent(QKeyEvent *event)
{
    if (isSendKey(*event)) {
        if (canSend())
            m_context.actions().finishText(m_slot);
    } else if (event->key() == Qt::Key_Escape && !m_options.sendText.isEmpty()) {
        releaseFocus(this);
        if (isUntouched())
            m_context.editor().closeText(m_slot);
    } else {
        QWidget::keyPressEvent(event);
    }
}

QString Composer::text() const
{
    return typedText(*m_editor);
}

bool Composer::isUntouched() const
{
    const QString typed = m_context.editor().text(m_slot);
    return isBlank(typed) || typed == m_options.original;
}

bool Composer::canSend() const
{
    const bool mayBeEmpty = m_slot == summarySlot || m_slot == TextSlot{TextSlot::Kind::Edit, 0};
    return !m_context.editor().sending(m_slot).isBusy && (mayBeEmpty || !isBlank(text()));
}

void Composer::refresh()
{
    const QScopedValueRollback refreshing(m_isRefreshing, true);
    if (showTypedText(*m_editor, m_context.editor().text(m_slot)))
        m_previewAction->setChecked(false);
    showForecast();
    const auto [isBusy, error] = m_context.editor().sending(m_slot);
    m_editor->setReadOnly(isBusy);
    m_send->setEnabled(canSend());
    m_cancel->setEnabled(!isBusy);
    m_cancel->setVisible(!m_options.sendText.isEmpty() && (m_slot != conversationSlot || !text().isEmpty()));
    m_status->setText(isBusy ? tr("Sending…") : error.isEmpty() ? m_note : error);
    setLook(m_status, error.isEmpty() ? "muted" : "error");
}

void Composer::showForecast()
{
    const Forecast forecast = m_context.forecast(m_slot, text());
    m_editor->setExtraSelections(
        textMarks(*m_editor, forecast.marks, Theme::current().merged, Theme::current().mergedSoft));
    // The submit dialog speaks for the summary together with the rest of the review.
    const bool speaks = m_slot != summarySlot && m_slot.destination() != TextSlot::Destination::Agent
        && !isBlank(text()) && (forecast.isWorthSaying() || m_context.discussion().forecasts().isAgentPresent);
    m_forecast->showText(speaks ? forecastSentence(forecast, m_context.discussion().forecasts().agent) : QString(),
                         forecast);
}

void Composer::fitEditor()
{
    // A plain-text layout gives its height in lines.
    const int lines = std::clamp(qRound(m_editor->document()->size().height()), fewestEditorLines, mostEditorLines);
    constexpr int frameAndMargins = 22;
    m_editor->setFixedHeight(lines * (m_editor->fontMetrics().lineSpacing() + 1) + frameAndMargins);
}

void Composer::showPreview(bool shown)
{
    if (!m_preview) {
        m_preview = new MarkdownView(m_context.markdown());
        m_preview->setAccessibleName(tr("Preview"));
        m_layout->insertWidget(1, m_preview);
    }
    if (shown)
        m_preview->showMarkdown(isBlank(text()) ? tr("_Nothing to preview._") : text(),
                                m_context.codeFor(m_slot, text()));
    QWidget *front = shown ? static_cast<QWidget *>(m_preview) : m_editor;
    front->show();
    setFocusProxy(front);
    if (!m_isRefreshing || isAncestorOf(window()->focusWidget()))
        front->setFocus();
    (shown ? static_cast<QWidget *>(m_editor) : m_preview)->hide();
}

void Composer::discard()
{
    if (isUntouched()) {
        m_context.editor().closeText(m_slot);
        return;
    }
    confirm(this, tr("Discard what you typed?"), tr("To keep it for later, press Escape in the text instead."),
            tr("&Discard"), [this] { m_context.editor().closeText(m_slot); });
}

void syncComposer(Composer *&composer, QBoxLayout *layout, CardContext &context, TextSlot slot,
                  const Composer::Options &options)
{
    if (composer && (!context.editor().isOpen(slot) || composer->slot() != slot)) {
        releaseFocus(composer);
        composer->hide();
        std::exchange(composer, nullptr)->deleteLater();
    }
    if (!composer && context.editor().isOpen(slot)) {
        composer = new Composer(context, slot, options);
        layout->addWidget(composer);
        composer->show();
    }
}

} // namespace proofdeck
