#pragma once

#include "views/discussion/cardcontext.h"
#include "views/discussion/forecastline.h"

#include "views/widgets/texteditor.h"

namespace proofdeck {

class MarkdownView;

/// Ctrl+Return
[[nodiscard]] bool isSendKey(const QKeyEvent &event);

/// Edits one slot of the draft, with a Markdown preview. Every keystroke goes to the draft editor at once, so the
/// composer can be destroyed at any time.
class Composer : public QWidget
{
    Q_OBJECT

public:
    struct Options
    {
        QString placeholder;
        /// Without one there are no buttons, and Escape is left to the dialog around it.
        QString sendText;
        /// What the slot's text started as. Leaving it at that loses nothing.
        QString original;
    };

    Composer(CardContext &context, TextSlot slot, const Options &options);

    [[nodiscard]] TextSlot slot() const { return m_slot; }
    void setNote(const QString &note);
    /// Counted in the text, for whoever has just put something there.
    void placeCursor(int position);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;
    void changeEvent(QEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    [[nodiscard]] QString text() const;
    [[nodiscard]] bool isUntouched() const;
    [[nodiscard]] bool canSend() const;
    void refresh();
    void showForecast();
    void fitEditor();
    void showPreview(bool shown);
    void discard();

    CardContext &m_context;
    TextSlot m_slot;
    Options m_options;
    QString m_note;
    bool m_isRefreshing = false;

    QPlainTextEdit *m_editor = new TextEditor;
    MarkdownView *m_preview = nullptr;
    ForecastLine *m_forecast = new ForecastLine;
    QVBoxLayout *m_layout;
    QAction *m_previewAction;
    QLabel *m_status = wrappingLabel();
    QPushButton *m_cancel;
    QPushButton *m_send;
};

/// Keeps `composer` in `layout` for as long as its slot is open: makes it or destroys it as needed.
void syncComposer(Composer *&composer, QBoxLayout *layout, CardContext &context, TextSlot slot,
                  const Composer::Options &options);

} // namespace proofdeck
