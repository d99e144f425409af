#pragma once

#include "views/widgets/theme.h"

#include <QObject>
#include <QThreadPool>

#include <functional>

namespace proofdeck {

struct SyntaxSpan
{
    int offset = 0;
    int length = 0;
    ThemeColor color = &Theme::text;
};

using LineSpans = QList<SyntaxSpan>;

/// Syntax colours, worked out on a thread of their own. The newest request goes first, since that is what is on screen.
class Highlighter : public QObject
{
    Q_OBJECT

public:
    struct Language
    {
        /// A file's path, or a code fence's language when `isFence`.
        QString name;
        bool isFence = false;
    };

    /// Gives runs of lines. Each run is coloured from a fresh state. Called on the worker thread.
    using Source = std::function<QList<QStringList>()>;

    struct Colors
    {
        QList<QList<LineSpans>> runs;
        bool isLanguageKnown = false;
    };

    Highlighter();
    ~Highlighter() override;

    /// Calls `done` on this thread, unless `receiver` is gone.
    void highlight(Language language, Source source, QObject *receiver, std::function<void(const Colors &)> done);

private:
    QThreadPool m_worker;
    int m_requests = 0;
};

} // namespace proofdeck
