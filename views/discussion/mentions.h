#pragma once

#include "models/domain/topic.h"
#include "views/widgets/picklist.h"

#include <QPlainTextEdit>
#include <QPointer>

namespace proofdeck {

/// Whom and what a comment can name. It fetches nothing itself.
class Mentionables : public QObject
{
    Q_OBJECT

public:
    /// Those who took part come first. The first call asks for the rest.
    [[nodiscard]] QStringList people();
    [[nodiscard]] QList<ListedTopic> topics();

    void addPeople(const QStringList &logins);
    void setTopics(const QList<ListedTopic> &topics);

signals:
    void peopleWanted();
    void topicsWanted();
    void changed();

private:
    QStringList m_people;
    QList<ListedTopic> m_topics;
    bool m_hasAskedForPeople = false;
    bool m_hasAskedForTopics = false;
};

/// Offers logins after `@` and open topics after `#`, under the cursor of an editor that it then belongs to.
class MentionCompleter : public QObject
{
    Q_OBJECT

public:
    MentionCompleter(QPlainTextEdit &editor, Mentionables &mentionables);
    ~MentionCompleter() override { delete m_popup; }

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    [[nodiscard]] bool isOffering() const { return m_popup && m_popup->isVisible(); }
    /// With its sign. Empty unless the cursor ends one.
    [[nodiscard]] QString typedMention() const;
    void offer();
    void complete(int item);
    void close();

    QPlainTextEdit &m_editor;
    Mentionables &m_mentionables;
    QPointer<QFrame> m_popup;
    PickList *m_list = nullptr;
    QStringList m_completions;
    /// The last key was typed into a mention, and the offer was not turned down.
    bool m_isWanted = false;
};

} // namespace proofdeck
