#include "app/desktop/review/placepart.h"

#include "views/widgets/keyactions.h"

#include <QJsonObject>
#include <QMouseEvent>

namespace proofdeck {

namespace {

QJsonObject rowJson(const RowPlace &place)
{
    return {{u"path"_s, place.path}, {u"old"_s, place.key.oldNumber}, {u"new"_s, place.key.newNumber}};
}

RowPlace rowFromJson(const QJsonValue &json)
{
    RowKey key{.oldNumber = json["old"_L1].toInt(), .newNumber = json["new"_L1].toInt()};
    if (key.oldNumber > 0 || key.newNumber > 0)
        key.kind = DiffRow::Kind::Line;
    return {json["path"_L1].toString(), 0, key};
}

} // namespace

PlacePart::PlacePart(ReviewPage &page)
    : m_page(page)
    , m_back(addWindowKeyAction(&page, tr("Back"), {Qt::ALT | Qt::Key_Left, Qt::Key_Back}, [this] { travel(true); }))
    , m_forward(addWindowKeyAction(&page, tr("Forward"), {Qt::ALT | Qt::Key_Right, Qt::Key_Forward},
                                   [this] { travel(false); }))
{
    page.history().addView([this] { return capture(); });
    connect(&page.files().view(), &DiffView::aboutToJump, &page.history(), &JumpHistory::noteJump);
    page.installEventFilter(this);
}

void PlacePart::savePlace(QJsonObject &place) const
{
    place.insert(u"section"_s, m_page.shownSection());
    if (const RowScroller *cards = conversation())
        place.insert(u"conversation"_s, QJsonObject{{u"row"_s, cards->topRow()}, {u"offset"_s, cards->topOffset()}});
    if (const DiffView &view = m_page.files().view(); !view.isAtStart()) {
        const DiffView::Position position = view.position();
        // A card or a gap is stored as the line next to it, into which its offset does not count.
        const DiffRow::Kind kind = position.top.key.kind;
        const bool keepsOffset = kind == DiffRow::Kind::Line || kind == DiffRow::Kind::FileHeader;
        place.insert(u"diff"_s,
                     QJsonObject{{u"top"_s, rowJson(position.top)},
                                 {u"offset"_s, keepsOffset ? std::max(0, position.topOffset) : 0},
                                 {u"cursor"_s, rowJson(position.cursor)}});
    }
}

void PlacePart::restorePlace(const QJsonObject &place)
{
    DiffView &view = m_page.files().view();
    if (const QJsonValue diff = place["diff"_L1]; diff.isObject() && view.isAtStart())
        view.setPosition({rowFromJson(diff["top"_L1]), diff["offset"_L1].toInt(), rowFromJson(diff["cursor"_L1])});
    if (RowScroller *cards = conversation())
        cards->scrollToRow(place["conversation"_L1]["row"_L1].toInt(), -place["conversation"_L1]["offset"_L1].toInt());
    if (const int section = place["section"_L1].toInt(-1); section >= 0 && section < ReviewPage::SectionCount
        && section != ReviewPage::AgentResult && m_page.header().sections().isTabVisible(section))
        m_page.showSection(static_cast<ReviewPage::Section>(section));
}

bool PlacePart::eventFilter(QObject * /*watched*/, QEvent *event)
{
    const bool isPress = event->type() == QEvent::MouseButtonPress || event->type() == QEvent::MouseButtonDblClick;
    const Qt::MouseButton button = isPress ? static_cast<QMouseEvent *>(event)->button() : Qt::NoButton;
    if (button != Qt::BackButton && button != Qt::ForwardButton)
        return false;
    travel(button == Qt::BackButton);
    return true;
}

JumpHistory::Restore PlacePart::capture() const
{
    RowScroller *cards = conversation();
    const auto top = cards ? std::pair(cards->topRow(), cards->topOffset()) : std::pair(0, 0);
    return [page = &m_page, cards, top, section = m_page.shownSection(), position = m_page.files().view().position()] {
        page->showSection(section);
        page->files().view().setPosition(position);
        if (cards)
            cards->scrollToRow(top.first, -top.second);
    };
}

RowScroller *PlacePart::conversation() const
{
    return qobject_cast<RowScroller *>(m_page.sectionView(ReviewPage::Conversation));
}

void PlacePart::travel(bool isBack)
{
    if (!(isBack ? m_page.history().goBack() : m_page.history().goForward()))
        m_page.showHint(isBack ? tr("There is no earlier place to go back to.")
                               : tr("There is no later place to go to."));
}

} // namespace proofdeck
