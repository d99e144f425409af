#include "views/agent/proposalcard.h"

#include "models/domain/agentmark.h"
#include "views/agent/seedview.h"
#include "views/widgets/texteditor.h"

#include <QAbstractTextDocumentLayout>
#include <QScopedValueRollback>

namespace proofdeck {

namespace {

bool canBeReworded(const Proposal &proposal)
{
    return proposal.kind().body != ProposalKind::Body::Fixed;
}

QString noteOn(const Proposal &proposal)
{
    if (proposal.state == Proposal::State::Drafted)
        return Tr::tr(
            "Its comments are drafts in the diff, and its summary is in your review. The verdict is yours to choose.");
    if (!canBeReworded(proposal))
        return proposal.body();
    if (proposal.is<ProposedPull>() && proposal.isDue())
        return Tr::tr("The first line is its title, and the rest its description. It goes into the default branch.");
    if (const auto *reply = proposal.as<ProposedReply>();
        reply && proposal.isDue() && reply->outcome == ProposedReply::Outcome::Opened)
        return Tr::tr("The link to the pull request is added.");
    if (proposal.isAmended && proposal.isOpen() && !proposal.isKept)
        return Tr::tr("Your wording is still here; tick the box to see it.");
    QStringList comments;
    for (const DraftComment &comment : proposal.lineComments())
        comments.append(comment.anchor.range.text() + ": "_L1 + comment.body);
    return comments.join(u'\n');
}

} // namespace

ProposalCard::ProposalCard()
{
    setLook(this, "card");
    m_title->setFont(textFont(1, QFont::DemiBold));
    m_title->setMinimumHeight(m_link->sizeHint().height());
    m_editor->setTabChangesFocus(true);
    m_thread->hide();
    QHBoxLayout *top = row(nullptr, {}, 6);
    top->addWidget(m_keep);
    top->addWidget(m_title, 1);
    top->addWidget(m_state);
    top->addWidget(m_link);
    QVBoxLayout *layout = column(this, {12, 6, 12, 10}, 4);
    layout->addLayout(top);
    layout->addWidget(m_thread);
    layout->addWidget(m_editor);
    layout->addWidget(m_note);

    connect(m_keep, &QCheckBox::toggled, this, &ProposalCard::amend);
    connect(m_editor, &QPlainTextEdit::textChanged, this, &ProposalCard::amend);
    connect(m_editor->document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this,
            &ProposalCard::fitEditor);
    connect(m_link, &QPushButton::clicked, this, [this] {
        if (m_proposal.state == Proposal::State::Drafted)
            emit draftRequested();
        else
            emit linkActivated(m_proposal.url);
    });
}

void ProposalCard::showProposal(const Proposal &proposal, bool isEditable)
{
    const QScopedValueRollback refreshing(m_isRefreshing, true);
    m_proposal = proposal;
    const bool waits = isEditable && proposal.isOpen();
    m_title->setText(proposal.title());
    m_keep->setAccessibleName(proposal.title());
    m_keep->setChecked(proposal.isKept);
    m_keep->setVisible(waits);
    m_editor->setAccessibleName(proposal.title());
    m_editor->setReadOnly(!waits);
    m_editor->setVisible(canBeReworded(proposal) && (waits ? proposal.isKept : !isBlank(proposal.body())));
    if (showTypedText(*m_editor, proposal.body()))
        m_editor->moveCursor(QTextCursor::Start);
    setLook(m_editor, waits ? "" : "flat");
    m_editor->setExtraSelections(
        textMarks(*m_editor, hiddenParts(proposal.body()), Theme::current().danger, Theme::current().dangerSoft));
    fitEditor();
    m_note->setText(noteOn(proposal));
    m_note->setVisible(!m_note->text().isEmpty());
    layout()->setContentsMargins(12, 6, 12, m_note->isHidden() && m_editor->isHidden() ? 6 : 10);

    if (proposal.state == Proposal::State::Drafted)
        m_state->setChips({{tr("In your draft"), {}, &Theme::link, &Theme::accentSoft}});
    else if (!proposal.isOpen())
        m_state->setChips({{tr("Done"), u"check"_s, &Theme::success, &Theme::successSoft}});
    else
        m_state->setChips(proposal.isKept ? QList<Chip>()
                                          : QList<Chip>{{tr("Dropped"), {}, &Theme::muted, &Theme::hover}});
    m_link->setText(proposal.state == Proposal::State::Drafted ? tr("Open the draft") : tr("Show it"));
    m_link->setVisible(!proposal.isOpen());
}

void ProposalCard::showThread(const ThreadAnswer &answer)
{
    m_thread->showAnswer(answer);
    m_thread->show();
    if (!answer.key.isEmpty())
        return;
    m_title->setText(tr("The thread on %1").arg(answer.thread.range.text()));
    m_state->setChips({{tr("No answer"), u"warning"_s, &Theme::warning, &Theme::warningSoft}});
    for (QWidget *unused : std::initializer_list<QWidget *>{m_keep, m_link, m_editor, m_note})
        unused->hide();
}

void ProposalCard::amend()
{
    if (!m_isRefreshing)
        emit amended(m_proposal.key, m_keep->isChecked(),
                     canBeReworded(m_proposal) ? typedText(*m_editor) : m_proposal.body());
}

void ProposalCard::fitEditor()
{
    // A plain text document gives its height in lines.
    const int most = m_proposal.is<ProposedChanges>() ? 4 : m_proposal.key.startsWith(planKeyPrefix) ? 60 : 10;
    const int lines = std::clamp(static_cast<int>(m_editor->document()->size().height()), 1, most);
    m_editor->setFixedHeight(lines * m_editor->fontMetrics().lineSpacing() + 20);
}

} // namespace proofdeck
