#include "views/discussion/mentions.h"

#include "views/widgets/widgets.h"

#include <QKeyEvent>
#include <QRegularExpression>
#include <QTextBlock>

namespace proofdeck {

QStringList Mentionables::people()
{
    if (!std::exchange(m_hasAskedForPeople, true))
        emit peopleWanted();
    return m_people;
}

QList<ListedTopic> Mentionables::topics()
{
    if (!std::exchange(m_hasAskedForTopics, true))
        emit topicsWanted();
    return m_topics;
}

void Mentionables::addPeople(const QStringList &logins)
{
    const qsizetype before = m_people.size();
    m_people += logins;
    m_people.removeDuplicates();
    m_people.removeAll(QString());
    if (m_people.size() != before)
        emit changed();
}

void Mentionables::setTopics(const QList<ListedTopic> &topics)
{
    m_topics = topics;
    emit changed();
}

MentionCompleter::MentionCompleter(QPlainTextEdit &editor, Mentionables &mentionables)
    : QObject(&editor)
    , m_editor(editor)
    , m_mentionables(mentionables)
{
    editor.installEventFilter(this);
    connect(&editor, &QPlainTextEdit::textChanged, this, &MentionCompleter::offer);
    connect(&editor, &QPlainTextEdit::cursorPositionChanged, this, &MentionCompleter::offer);
    connect(&mentionables, &Mentionables::changed, this, &MentionCompleter::offer, Qt::QueuedConnection);
}

bool MentionCompleter::eventFilter(QObject * /*watched*/, QEvent *event)
{
    if (event->type() == QEvent::FocusOut || event->type() == QEvent::Hide)
        close();
    if (event->type() != QEvent::KeyPress)
        return false;
    const auto *key = static_cast<QKeyEvent *>(event);
    if (isOffering() && (key->modifiers() & ~Qt::KeypadModifier) == Qt::NoModifier) {
        if (key->key() == Qt::Key_Escape)
            close();
        else if (key->key() == Qt::Key_Tab)
            m_list->pickCurrent();
        if (key->key() == Qt::Key_Escape || key->key() == Qt::Key_Tab || m_list->handleKey(*key))
            return true;
    }
    m_isWanted = (!key->text().isEmpty() && key->text().front().isPrint()) || key->key() == Qt::Key_Backspace;
    return false;
}

QString MentionCompleter::typedMention() const
{
    static const QRegularExpression mention(uR"((?<![\w/@#`&])[@#][\w.-]{0,40}$)"_s,
                                            QRegularExpression::UseUnicodePropertiesOption);
    const QTextCursor cursor = m_editor.textCursor();
    return mention.match(cursor.block().text().left(cursor.positionInBlock()).right(64)).captured();
}

void MentionCompleter::offer()
{
    const QString typed = m_isWanted ? typedMention() : QString();
    QList<PickItem> items;
    m_completions.clear();
    for (const QString &login : typed.startsWith(u'@') ? m_mentionables.people() : QStringList()) {
        items.append({.title = login, .key = login});
        m_completions.append(u'@' + login);
    }
    for (const ListedTopic &row : typed.startsWith(u'#') ? m_mentionables.topics() : QList<ListedTopic>()) {
        m_completions.append(u"#%1"_s.arg(row.topic.ref.number));
        items.append(
            {m_completions.last(), row.topic.title.simplified(), row.isPull ? u"pull"_s : u"issue"_s, &Theme::success});
    }
    // What is whole already needs no help, and Return must then start a line.
    if (items.isEmpty() || m_completions.contains(typed, Qt::CaseInsensitive)) {
        if (m_popup)
            m_popup->hide();
        return;
    }
    QWidget *window = m_editor.window();
    if (!m_popup) {
        m_popup = new QFrame(window);
        makeFloating(m_popup);
        column(m_popup, {4, 4, 4, 4})->addWidget(m_list = new PickList(6));
        m_list->setAccessibleName(tr("Completions"));
        connect(m_list, &PickList::picked, this, &MentionCompleter::complete);
    }
    m_list->setItems(items);
    m_list->filter(typed.sliced(1));
    m_popup->setFixedSize(typed.startsWith(u'@') ? 240 : 440, m_list->height() + 10);
    const QRect cursor = m_editor.cursorRect().translated(m_editor.viewport()->mapTo(window, QPoint()));
    const bool fitsBelow = cursor.bottom() + 4 + m_popup->height() <= window->height();
    m_popup->move(std::max(0, std::min(cursor.left() - 16, window->width() - m_popup->width())),
                  fitsBelow ? cursor.bottom() + 4 : cursor.top() - 4 - m_popup->height());
    m_popup->setVisible(m_list->model()->rowCount() > 0);
    m_popup->raise();
}

void MentionCompleter::complete(int item)
{
    const QString completion = m_completions.at(item);
    close();
    QTextCursor cursor = m_editor.textCursor();
    cursor.setPosition(cursor.position() - static_cast<int>(typedMention().size()), QTextCursor::KeepAnchor);
    cursor.insertText(completion + u' ');
}

void MentionCompleter::close()
{
    m_isWanted = false;
    if (m_popup)
        m_popup->hide();
}

} // namespace proofdeck
