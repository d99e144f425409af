#pragma once

#include "models/domain/transcript.h"
#include "views/markdown/markdownresources.h"
#include "views/widgets/widgets.h"

#include <QScrollArea>

namespace proofdeck {

/// A transcript as it grows. It follows the end, unless the reader has scrolled away from there.
class TranscriptView : public QScrollArea
{
    Q_OBJECT

public:
    explicit TranscriptView(MarkdownResources &resources);

    void clear();
    void showTranscript(const Transcript &transcript);

private:
    class Row;

    MarkdownResources &m_resources;
    QVBoxLayout *m_layout;
    /// By serial.
    QMap<int, Row *> m_rows;
    bool m_followsEnd = true;
};

} // namespace proofdeck
