#pragma once

#include "app/desktop/review/reviewdocument.h"
#include "views/diff/diffview.h"

namespace proofdeck {

/// Copies or opens the forge's lasting link to the lines that are selected in the diff.
class PermalinkCommand : public QObject
{
    Q_OBJECT

public:
    PermalinkCommand(const ReviewDocument &document, DiffView &view);

signals:
    void linkCopied(const QUrl &url);
    void linkActivated(const QUrl &url);
    void refused(const QString &reason);

private:
    void link(const SelectedLines &lines, bool opensBrowser);

    const ReviewDocument &m_document;
};

} // namespace proofdeck
