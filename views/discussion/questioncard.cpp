#include "views/discussion/questioncard.h"

#include "views/discussion/excerptview.h"
#include "views/markdown/markdownview.h"
#include "views/widgets/chiprow.h"
#include "views/widgets/icons.h"
#include "views/widgets/keyactions.h"
#include "views/widgets/question.h"

namespace proofdeck {

class QuestionCard::ExchangeView : public QWidget
{
public:
    ExchangeView(CardContext &context, qint64 questionId)
        : m_answer(new MarkdownView(context.markdown()))
        , m_toDraft(pushButton(QuestionCard::tr("Use as a draft comment"), "link"))
    {
        m_question->setFont(textFont(1, QFont::DemiBold));
        m_toDraft->setToolTip(Questions::draftKey().toString(QKeySequence::NativeText));
        QVBoxLayout *layout = column(this, {}, 4);
        layout->addWidget(m_question);
        layout->addWidget(m_answer);
        layout->addWidget(m_toDraft, 0, Qt::AlignRight);
        connect(m_toDraft, &QPushButton::clicked, this,
                [this, &context, questionId] { emit context.questions().draftRequested(questionId, m_text); });
    }

    void showExchange(const Exchange &exchange, bool isFinished, bool isAboutWholeChange)
    {
        m_question->setText(exchange.question);
        m_text = exchange.answer;
        m_answer->showMarkdown(m_text);
        m_answer->setVisible(!m_text.isEmpty());
        m_toDraft->setVisible(isFinished && !m_text.isEmpty());
        if (isAboutWholeChange)
            m_toDraft->setText(QuestionCard::tr("Use in the review's summary"));
    }

private:
    QLabel *m_question = wrappingLabel();
    MarkdownView *m_answer;
    QPushButton *m_toDraft;
    QString m_text;
};

QuestionCard::QuestionCard(CardContext &context, qint64 questionId)
    : Card(context)
    , m_questionId(questionId)
    , m_fold(iconButton(u"chevron-down"_s, tr("Fold or unfold the question")))
    , m_chips(new ChipRow)
    , m_seed(pushButton(tr("Preview the seed"), "link"))
    , m_excerpt(new ExcerptView(context.markdown().highlighter()))
    , m_presets(makePresets())
    , m_followUp(pushButton(tr("Ask more…"), "field"))
{
    setLook(this, "private");
    m_gist->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QToolButton *remove = iconButton(u"trash"_s, tr("Delete the question"));
    QHBoxLayout *header = row(nullptr, {8, 4, 8, 4}, 8);
    header->addWidget(m_fold);
    header->addWidget(m_chips);
    header->addWidget(m_gist, 1);
    header->addWidget(m_seed);
    header->addWidget(remove);

    QPushButton *stop = pushButton(tr("Stop"), "link");
    QHBoxLayout *progress = row(m_progress, {}, 8);
    progress->addWidget(m_step, 1);
    progress->addWidget(stop);

    QVBoxLayout *body = column(m_body, {12, 4, 12, 10}, 8);
    body->addLayout(m_exchangeColumn);
    body->addWidget(m_progress);
    body->addWidget(m_problem);
    body->addLayout(m_composerColumn);
    body->addWidget(m_presets);
    body->addWidget(m_followUp);
    QVBoxLayout *layout = column(this);
    layout->addLayout(header);
    layout->addWidget(m_excerpt);
    layout->addWidget(m_body);

    Questions *questions = &context.questions();
    m_seed->setToolTip(addKeyAction(this, tr("Read the exact prompt that the agent would get"),
                                    {Qt::CTRL | Qt::SHIFT | Qt::Key_E}, [this] { m_seed->click(); })
                           ->toolTip());
    connect(m_seed, &QPushButton::clicked, this, [=] { emit questions->seedRequested(questionId); });
    connect(stop, &QPushButton::clicked, this, [=] { emit questions->stopRequested(questionId); });
    connect(m_fold, &QToolButton::clicked, this, &QuestionCard::activate);
    connect(m_followUp, &QPushButton::clicked, this, &QuestionCard::compose);
    connect(remove, &QToolButton::clicked, this, &QuestionCard::remove);
    connect(questions, &Questions::progressed, this, &QuestionCard::refresh);
}

void QuestionCard::compose()
{
    context().questions().setFolded(m_questionId, false);
    context().editor().openText({TextSlot::Kind::Question, m_questionId});
    refresh();
    if (m_composer)
        m_composer->setFocus();
}

void QuestionCard::activate()
{
    context().questions().setFolded(m_questionId, !context().questions().isFolded(m_questionId));
}

void QuestionCard::refresh()
{
    const Questions::Entry *found = context().questions().find(m_questionId);
    if (!found)
        return;
    const Questions::Entry entry = *found;
    const bool isFolded = context().questions().isFolded(m_questionId);
    const bool isNew = entry.exchanges.isEmpty();
    showHeader(entry, isFolded);
    if (isFolded)
        releaseFocus(m_body);
    m_body->setVisible(!isFolded);
    const LineAnchor &anchor = entry.question.anchor;
    m_excerpt->setVisible(!isFolded && !isAtLine() && !anchor.excerpt.isEmpty());
    if (!m_excerpt->isHidden())
        m_excerpt->showExcerpt(anchor.excerpt, anchor.range);
    showExchanges(entry);
    showStatus(entry);

    syncComposer(m_composer, m_composerColumn, context(), entry.question.slot(),
                 {isNew ? tr("Ask the agent, in private") : tr("Ask more"), tr("Ask"), {}});
    if (m_composer)
        releaseFocus(m_followUp);
    if (!isNew)
        releaseFocus(m_presets);
    m_followUp->setVisible(!m_composer && !entry.isAnswering);
    m_presets->setVisible(isNew && !entry.question.isAboutWholeChange());
    m_seed->setVisible(isNew);
    m_seed->setEnabled(isNew);
}

QWidget *QuestionCard::makePresets()
{
    auto *presets = new QWidget;
    QHBoxLayout *layout = row(presets, {}, 4);
    for (const Questions::Preset &preset : Questions::presets()) {
        QPushButton *button = pushButton(preset.title, "link");
        button->setToolTip(preset.key.toString(QKeySequence::NativeText));
        button->setMinimumWidth(1);
        layout->addWidget(button);
        connect(button, &QPushButton::clicked, this,
                [this, preset] { emit context().questions().presetChosen(m_questionId, preset.question); });
    }
    layout->addStretch();
    return presets;
}

void QuestionCard::showHeader(const Questions::Entry &entry, bool isFolded)
{
    const QString place = entry.question.isAboutWholeChange() ? tr("whole change") : entry.placement.range.lineText();
    QList<Chip> chips{{tr("Private"), u"lock"_s, &Theme::merged, &Theme::mergedSoft,
                       tr("Only you and the agent see this. Nothing here is posted, or goes with your review.")},
                      {entry.question.threadId != 0 ? tr("the agent's opinion, which marks nothing as done")
                           : entry.question.draftComment.isEmpty() ? place
                                                                   : tr("your draft comment on %1").arg(place)}};
    if (entry.placement.isOutdated() && !isAtLine())
        chips.append({tr("Its code changed"), {}, &Theme::warning, &Theme::warningSoft});
    if (!entry.agent.isEmpty())
        chips += {{.text = u" · "_s, .color = &Theme::faint}, {entry.agent, u"agent"_s}};
    m_chips->setChips(chips);
    m_gist->setText(isFolded ? entry.exchanges.value(0).question.simplified().left(300) : QString());
    m_fold->setIcon(icon(isFolded ? u"chevron-right"_s : u"chevron-down"_s));
    setAccessibleName(tr("Private question on %1").arg(place));
}

void QuestionCard::showExchanges(const Questions::Entry &entry)
{
    for (qsizetype at = 0; at < entry.exchanges.size(); ++at) {
        if (at == m_exchanges.size()) {
            m_exchangeColumn->addWidget(m_exchanges.emplace_back(new ExchangeView(context(), m_questionId)));
            m_exchanges.last()->show();
        }
        const bool isFinished = !entry.isAnswering || at + 1 < entry.exchanges.size();
        m_exchanges[at]->showExchange(entry.exchanges[at], isFinished, entry.question.isAboutWholeChange());
    }
}

void QuestionCard::showStatus(const Questions::Entry &entry)
{
    if (!entry.isAnswering)
        releaseFocus(m_progress);
    m_progress->setVisible(entry.isAnswering);
    m_step->setText(entry.status.simplified());
    if (entry.isAnswering || entry.status.isEmpty()) {
        releaseFocus(m_problem);
        m_problem->hide();
        return;
    }
    m_problem->showMessage(Banner::Tone::Warning, entry.status, tr("Ask again"), [this, last = entry.exchanges.last()] {
        emit context().questions().presetChosen(m_questionId, last.question);
    });
}

void QuestionCard::remove()
{
    const Questions::Entry *entry = context().questions().find(m_questionId);
    const auto proceed = [this] { emit context().questions().removeRequested(m_questionId); };
    if (entry && entry->exchanges.isEmpty() && isBlank(context().editor().text(entry->question.slot())))
        proceed();
    else
        confirm(this, tr("Delete this question?"), tr("The agent's answers go with it."), tr("&Delete"), proceed);
}

} // namespace proofdeck
