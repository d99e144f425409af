#include "views/discussion/reactions.h"

#include "views/markdown/emoji.h"
#include "views/widgets/widgets.h"

namespace proofdeck {

namespace {

bool isSameReaction(const Reaction &first, const Reaction &second)
{
    return first.content == second.content && first.user.is(second.user.login);
}

} // namespace

QStringList Reactions::contents()
{
    return u"+1 -1 laugh hooray confused heart rocket eyes"_s.split(u' ');
}

QString Reactions::symbol(const QString &content)
{
    return withEmoji(u':' + content.left(30) + u':');
}

void Reactions::request(const Comment &comment)
{
    if (m_asked.contains(comment.id))
        return;
    m_asked.insert(comment.id);
    if (comment.mayHaveReactions)
        emit wanted(comment);
    else
        provide(comment.id, {});
}

void Reactions::provide(qint64 comment, const QList<Reaction> &reactions)
{
    if (std::exchange(m_known[comment], reactions) != reactions)
        emit changed(comment);
}

void Reactions::show(qint64 comment, const Reaction &reaction, bool isSet)
{
    QList<Reaction> reactions = of(comment);
    reactions.removeIf(std::bind_front(isSameReaction, reaction));
    provide(comment, isSet ? reactions << reaction : reactions);
}

void Reactions::toggle(const Comment &comment, const QString &content, const User &viewer)
{
    const Reaction own{content, viewer, {}};
    const bool isSet = std::ranges::none_of(of(comment.id), std::bind_front(isSameReaction, own));
    show(comment.id, own, isSet);
    emit toggled(comment, content, isSet);
}

ReactionBar::ReactionBar() : m_layout(row(this, {0, 0, 0, 2}, 6))
{
    m_layout->addStretch();
    hide();
}

void ReactionBar::showReactions(const QList<Reaction> &reactions, const User &viewer)
{
    if (std::exchange(m_shown, reactions) == reactions)
        return;
    QMap<QString, QStringList> people;
    for (const Reaction &reaction : reactions)
        people[reaction.content].append(reaction.user.login);
    for (QToolButton *button : findChildren<QToolButton *>()) {
        if (!people.contains(button->objectName())) {
            releaseFocus(button);
            button->hide();
        }
    }
    for (const auto &[content, logins] : people.asKeyValueRange()) {
        auto *button = findChild<QToolButton *>(content);
        if (!button) {
            button = new QToolButton;
            button->setObjectName(content);
            button->setCheckable(true);
            setLook(button, "reaction");
            m_layout->insertWidget(m_layout->count() - 1, button);
            connect(button, &QToolButton::clicked, this, [this, button] { emit clicked(button->objectName()); });
        }
        button->setText(withoutMnemonic(u"%1 %2"_s.arg(Reactions::symbol(content), QString::number(logins.size()))));
        button->setToolTip(toolTipText(logins.join(", "_L1)));
        button->setAccessibleName(tr("%1 by %2").arg(content, logins.join(", "_L1)));
        button->setChecked(logins.contains(viewer.login));
        button->setEnabled(!viewer.login.isEmpty());
        button->show();
    }
    setVisible(!reactions.isEmpty());
}

} // namespace proofdeck
