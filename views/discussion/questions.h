#pragma once

#include "models/domain/question.h"

#include <QKeySequence>
#include <QObject>
#include <QSet>

namespace proofdeck {

/// A page's private questions to the agent, as their cards show them, and what the reader asks for there.
class Questions : public QObject
{
    Q_OBJECT

public:
    struct Entry
    {
        Question question;
        Placement placement;
        /// While the agent answers, the last has what it has said so far.
        QList<Exchange> exchanges;
        QString agent;
        bool isAnswering = false;
        /// What the agent is doing, or else why it gave no answer. May be empty.
        QString status;

        bool operator==(const Entry &) const = default;
    };

    /// One that need not be typed.
    struct Preset
    {
        QString title;
        QString question;
        QKeySequence key;
    };

    /// For lines or a file.
    [[nodiscard]] static QList<Preset> presets();
    [[nodiscard]] static Preset summaryPreset();
    /// Makes a draft comment of an answer.
    [[nodiscard]] static QKeySequence draftKey() { return Qt::ALT | Qt::Key_D; }

    [[nodiscard]] const QList<Entry> &entries() const { return m_entries; }
    /// Null if it is gone.
    [[nodiscard]] const Entry *find(qint64 id) const;
    [[nodiscard]] bool isFolded(qint64 id) const { return m_folded.contains(id); }

    void setEntries(const QList<Entry> &entries);
    void setFolded(qint64 id, bool isFolded);

signals:
    /// Which there are, or where.
    void changed();
    /// Only what their cards say. It comes many times a second during an answer.
    void progressed();

    void presetChosen(qint64 id, const QString &question);
    void seedRequested(qint64 id);
    void stopRequested(qint64 id);
    void draftRequested(qint64 id, const QString &answer);
    void removeRequested(qint64 id);

private:
    QList<Entry> m_entries;
    QSet<qint64> m_folded;
};

} // namespace proofdeck
