#pragma once

#include "models/domain/text.h"

#include <QPlainTextEdit>

namespace proofdeck {

/// The HTML comments and the runs of invisible characters, all of which a model reads. A run has no width to
/// mark, so its range takes in the character on either side.
[[nodiscard]] QList<TextRange> hiddenParts(const QString &text);

/// A seed as it reads, with hidden characters spelled out, and with HTML comments and cuts marked.
class SeedView : public QPlainTextEdit
{
    Q_OBJECT

public:
    SeedView();

    /// Gives how many hidden things it marked. Keeps the scroll position.
    int showSeed(const QString &text, const QStringList &cuts);
    /// The same for an `editPreview`, with its added and removed lines tinted.
    void showEdit(const QString &preview);

protected:
    void changeEvent(QEvent *event) override;

private:
    int markUp();

    QString m_text;
    QStringList m_cuts;
    bool m_isEdit = false;
    bool m_isDark = false;
};

} // namespace proofdeck
