#include "views/review/conversationcards.h"

#include "views/discussion/commentview.h"
#include "views/discussion/threadcard.h"
#include "views/widgets/banner.h"
#include "views/widgets/relativetime.h"
#include "views/widgets/statechips.h"

namespace proofdeck {

namespace {

/// The opening post, a comment, or a review with its verdict.
class PostCard : public Card
{
public:
    PostCard(CardContext &context, EntryId entry) : Card(context), m_entry(entry), m_view(new CommentView(context))
    {
        setLook(this, "card");
        column(this, {12, 8, 8, 8})->addWidget(m_view);
    }

    void refresh() override
    {
        const DiscussionState::Content &content = context().discussion().content();
        if (m_entry.kind == EntryId::Kind::Comment) {
            if (const auto comment = findComment(content.topic, content.discussion, m_entry.id))
                m_view->showComment(*comment, {});
        } else if (const auto review = std::ranges::find(content.discussion.reviews, m_entry.id, &Review::id);
                   review != content.discussion.reviews.end()) {
            m_view->showComment(review->summary, {verdictChip(*review)});
        }
    }

private:
    EntryId m_entry;
    CommentView *m_view;
};

class EventCard : public Card
{
public:
    EventCard(CardContext &context, qint64 id) : Card(context), m_id(id)
    {
        QHBoxLayout *layout = row(this, {16, 0, 8, 0}, 11);
        layout->addWidget(m_icon);
        layout->addWidget(m_words, 1);
    }

    void refresh() override
    {
        const QList<TopicEvent> &events = context().discussion().content().discussion.events;
        if (const auto event = std::ranges::find(events, m_id, &TopicEvent::id); event != events.end()) {
            const auto [iconName, deed] = describe(*event);
            m_icon->setIcon(iconName, &Theme::faint);
            m_words->setChips(
                QList<Chip>{{.text = event->actor.login, .color = &Theme::text}} + deed
                + QList<Chip>{{.text = relativeTime(event->created), .toolTip = exactTime(event->created)}});
        }
    }

private:
    static std::pair<QString, QList<Chip>> describe(const TopicEvent &event)
    {
        const auto commit = [&](qsizetype at) {
            return Chip{.text = shortCommit(event.commits.value(at)), .background = &Theme::hover, .isCode = true};
        };
        switch (event.kind) {
        case TopicEvent::Kind::LabelAdded:
            return {u"tag"_s, {{Tr::tr("added")}, Chip::of(event.label)}};
        case TopicEvent::Kind::LabelRemoved:
            return {u"tag"_s, {{Tr::tr("removed")}, Chip::of(event.label)}};
        case TopicEvent::Kind::Pushed:
            return {u"commit"_s, {{Tr::tr("pushed %n commits", nullptr, int(event.commits.size()))}}};
        case TopicEvent::Kind::ReviewRequested:
            return {u"eye"_s, {{Tr::tr("asked %1 for a review").arg(event.reviewer.section(u'/', -1))}}};
        case TopicEvent::Kind::ReviewRequestRemoved:
            return {u"eye"_s, {{Tr::tr("no longer asks %1 for a review").arg(event.reviewer.section(u'/', -1))}}};
        case TopicEvent::Kind::ForcePushed:
            if (event.commits.size() < 2)
                return {u"commit"_s, {{Tr::tr("force-pushed")}}};
            return {u"commit"_s, {{Tr::tr("force-pushed from")}, commit(0), {Tr::tr("to")}, commit(1)}};
        case TopicEvent::Kind::BaseChanged:
            if (event.base.isEmpty())
                return {u"merge"_s, {{Tr::tr("changed the base")}}};
            return {u"merge"_s, {{Tr::tr("changed the base from %1 to %2").arg(event.formerBase, event.base)}}};
        case TopicEvent::Kind::Closed:
            return {u"skipped"_s, {{Tr::tr("closed this")}}};
        case TopicEvent::Kind::Reopened:
            return {u"issue"_s, {{Tr::tr("reopened this")}}};
        case TopicEvent::Kind::Merged:
            break;
        }
        return {u"merge"_s, {{Tr::tr("merged this")}}};
    }

    qint64 m_id;
    IconLabel *m_icon = new IconLabel;
    ChipRow *m_words = new ChipRow;
};

class PendingCard : public Card
{
public:
    explicit PendingCard(CardContext &context) : Card(context)
    {
        m_banner->addDetail(m_text);
        column(this)->addWidget(m_banner);
    }

    void refresh() override
    {
        if (const auto &pending = context().discussion().content().discussion.pending) {
            m_banner->showMessage(
                Banner::Tone::Warning,
                Tr::tr("You left a review pending on the server. Proofdeck asks before publishing it."));
            m_text->setText(describePending(*pending));
        }
    }

private:
    Banner *m_banner = new Banner;
    QLabel *m_text = wrappingLabel();
};

class NewCommentCard : public Card
{
public:
    explicit NewCommentCard(CardContext &context)
        : Card(context)
        , m_composer(
              new Composer(context, conversationSlot, {Tr::tr("Add to the conversation"), Tr::tr("Comment"), {}}))
    {
        setLook(this, "card");
        column(this, {12, 12, 12, 10})->addWidget(m_composer);
    }

    void compose() override { m_composer->setFocus(); }
    /// The composer follows the draft editor by itself.
    void refresh() override {}

private:
    Composer *m_composer;
};

} // namespace

Card *makeConversationCard(CardContext &context, EntryId entry)
{
    switch (entry.kind) {
    case EntryId::Kind::Thread:
        return new ThreadCard(context, entry.id, ThreadCard::Setting::Conversation);
    case EntryId::Kind::Event:
        return new EventCard(context, entry.id);
    case EntryId::Kind::PendingReview:
        return new PendingCard(context);
    case EntryId::Kind::Composer:
        return new NewCommentCard(context);
    default:
        return new PostCard(context, entry);
    }
}

QString describePending(const PendingReview &pending)
{
    QStringList paragraphs;
    if (!isBlank(pending.body))
        paragraphs.append(pending.body.trimmed());
    for (const InlineComment &onLine : pending.comments)
        paragraphs.append(onLine.anchor.range.text() + ": "_L1 + onLine.comment.body.trimmed());
    return paragraphs.join("\n\n"_L1);
}

} // namespace proofdeck
