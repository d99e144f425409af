#include "views/discussion/threadcomments.h"

#include "views/discussion/commentview.h"
#include "views/widgets/chiprow.h"
#include "views/widgets/widgets.h"

namespace proofdeck {

namespace {

/// A thread of up to so many comments shows whole.
constexpr qsizetype shortThread = 8;
constexpr qsizetype repliesAtFirst = 4;
constexpr qsizetype repliesPerClick = 10;
/// Beyond this, more at one end takes some away at the other.
constexpr qsizetype mostReplies = 50;

/// None for a comment on a forge.
QList<Chip> roundChips(const DiscussionState::Content &content, const Comment &comment)
{
    if (content.capabilities.takesPosts)
        return {};
    const QList<Review> &rounds = content.discussion.reviews;
    const qsizetype number = std::ranges::find(rounds, comment.reviewId, &Review::id) - rounds.begin() + 1;
    return {{ThreadComments::tr("Round %1").arg(number), {}, &Theme::muted, &Theme::hover}};
}

void dropView(QWidget *view)
{
    releaseFocus(view);
    view->hide();
    view->deleteLater();
}

} // namespace

ThreadComments::ThreadComments(CardContext &context) : m_context(context), m_column(column(this, {}, 10)) {}

void ThreadComments::showComments(const QList<Comment> &comments)
{
    const bool isFirst = !m_stretch;
    const qsizetype before = std::exchange(m_comments, comments).size();
    const bool hasOwnNewReply =
        comments.size() > before && m_context.discussion().content().viewer.is(comments.last().author.login);
    if (isFirst || m_stretch->begin >= comments.size() || comments.size() - before > shortThread)
        m_stretch = openingStretch();
    else if (m_stretch->end == before || m_stretch->end > comments.size())
        m_stretch->end = comments.size();
    else if (hasOwnNewReply)
        m_stretch = stretchFrom(comments.size());

    // A new card cannot tell how old the last search is, so an open editor counts for more.
    const QList<qint64> &sought = m_context.discussion().soughtComments();
    if (std::exchange(m_soughtCount, sought.size()) < sought.size()
        && !(isFirst && std::ranges::any_of(comments, std::bind_front(&ThreadComments::isEdited, this)))) {
        const qsizetype at = std::ranges::find(comments, sought.last(), &Comment::id) - comments.begin();
        if (at > 0 && at < comments.size() && (at < m_stretch->begin || at >= m_stretch->end))
            m_stretch = stretchFrom(at);
    }
    showStretch();
}

bool ThreadComments::isEdited(const Comment &comment) const
{
    return m_context.editor().isOpen({TextSlot::Kind::Edit, comment.id});
}

ThreadComments::Stretch ThreadComments::stretchFrom(qsizetype begin) const
{
    if (m_comments.size() <= shortThread)
        return {1, m_comments.size()};
    begin = std::min(begin, m_comments.size() - repliesAtFirst);
    return {begin, begin + repliesAtFirst};
}

/// From the first reply that is being edited or is unread, or else the last ones.
ThreadComments::Stretch ThreadComments::openingStretch() const
{
    const ReadMarks &marks = m_context.discussion().readMarks();
    const auto replies = m_comments.begin() + 1;
    auto first = std::find_if(replies, m_comments.end(), [this](const Comment &comment) { return isEdited(comment); });
    if (first == m_comments.end())
        first =
            std::find_if(replies, m_comments.end(), [&](const Comment &comment) { return marks.isNew(comment.id); });
    return stretchFrom(first - m_comments.begin());
}

void ThreadComments::showEarlier()
{
    m_stretch->begin = std::max<qsizetype>(1, m_stretch->begin - repliesPerClick);
    m_stretch->end = std::min(m_stretch->end, m_stretch->begin + mostReplies);
    showStretch();
}

void ThreadComments::showLater()
{
    m_stretch->end = std::min(m_comments.size(), m_stretch->end + repliesPerClick);
    m_stretch->begin = std::max(m_stretch->begin, m_stretch->end - mostReplies);
    showStretch();
}

void ThreadComments::showStretch()
{
    QList<QWidget *> wanted;
    QHash<qint64, CommentView *> unwanted = std::exchange(m_views, {});
    const auto addComment = [&](const Comment &comment) {
        CommentView *view = unwanted.contains(comment.id) ? unwanted.take(comment.id) : new CommentView(m_context);
        m_views.insert(comment.id, view);
        wanted.append(view);
    };
    const auto addButton = [&](QPushButton *&button, qsizetype hidden, const QString &text,
                               void (ThreadComments::*show)()) {
        if (hidden == 0) {
            if (button)
                dropView(std::exchange(button, nullptr));
            return;
        }
        if (!button) {
            button = pushButton({}, "link");
            connect(button, &QPushButton::clicked, this, show);
        }
        button->setText(text);
        wanted.append(button);
    };

    const auto [begin, end] = *m_stretch;
    const int earlier = static_cast<int>(begin - 1);
    const int later = static_cast<int>(m_comments.size() - end);
    const QList<Comment> shown = m_comments.first(1) + m_comments.sliced(begin, end - begin);
    addComment(shown.first());
    addButton(m_earlier, earlier, tr("%n earlier replies…", nullptr, earlier), &ThreadComments::showEarlier);
    std::ranges::for_each(shown.sliced(1), addComment);
    addButton(m_later, later, tr("%n later replies…", nullptr, later), &ThreadComments::showLater);

    for (CommentView *view : std::as_const(unwanted))
        dropView(view);
    for (int at = 0; at < wanted.size(); ++at) {
        if (m_column->indexOf(wanted[at]) == at)
            continue;
        m_column->removeWidget(wanted[at]);
        m_column->insertWidget(at, wanted[at]);
        wanted[at]->show();
    }
    for (const Comment &comment : shown)
        m_views[comment.id]->showComment(comment, roundChips(m_context.discussion().content(), comment));
}

} // namespace proofdeck
