#pragma once

#include "models/domain/discussion.h"

#include <QHBoxLayout>
#include <QSet>
#include <QWidget>

namespace proofdeck {

/// The reactions to the comments that were on screen, since most forges take a request for each. It fetches nothing
/// itself.
class Reactions : public QObject
{
    Q_OBJECT

public:
    /// Those that every forge offers.
    [[nodiscard]] static QStringList contents();
    /// Its emoji, or its name between colons if that is unknown.
    [[nodiscard]] static QString symbol(const QString &content);

    [[nodiscard]] QList<Reaction> of(qint64 comment) const { return m_known.value(comment); }
    /// Asks once after each `expire`.
    void request(const Comment &comment);
    void expire() { m_asked.clear(); }
    void provide(qint64 comment, const QList<Reaction> &reactions);
    /// Adds or removes one here, and not on the forge.
    void show(qint64 comment, const Reaction &reaction, bool isSet);
    /// Shows the viewer's at once, or takes it away if it is there, and asks for the same on the forge.
    void toggle(const Comment &comment, const QString &content, const User &viewer);

signals:
    void wanted(const proofdeck::Comment &comment);
    void toggled(const proofdeck::Comment &comment, const QString &content, bool isSet);
    void changed(qint64 comment);

private:
    QHash<qint64, QList<Reaction>> m_known;
    QSet<qint64> m_asked;
};

/// A button with a count for each reaction that a comment has. Hidden without any.
class ReactionBar : public QWidget
{
    Q_OBJECT

public:
    ReactionBar();

    void showReactions(const QList<Reaction> &reactions, const User &viewer);

signals:
    void clicked(const QString &content);

private:
    QHBoxLayout *m_layout;
    QList<Reaction> m_shown;
};

} // namespace proofdeck
