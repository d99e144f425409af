#include "views/review/submitdialog.h"

#include "models/rules/trigger.h"
#include "views/discussion/draftcard.h"
#include "views/markdown/markdownview.h"
#include "views/review/conversationcards.h"
#include "views/widgets/keyactions.h"

#include <QGridLayout>
#include <QKeyEvent>

namespace proofdeck {

namespace {

QFrame *captionedCard(const QString &caption, QWidget *content)
{
    auto *card = new QFrame;
    setLook(card, "card");
    QVBoxLayout *layout = column(card, {12, 8, 12, 10}, 6);
    layout->addWidget(plainLabel(caption, "muted"));
    layout->addWidget(content);
    card->hide();
    return card;
}

} // namespace

SubmitDialog::SubmitDialog(CardContext &context, const QStringList &paths, QWidget *parent)
    : QDialog(parent)
    , m_context(context)
    , m_paths(paths)
    , m_pendingCard(captionedCard(tr("Pending in the browser"), m_pendingText))
    , m_outgoingText(new MarkdownView(context.markdown()))
    , m_outgoingSummary(captionedCard(tr("The summary as it will be sent"), m_outgoingText))
    , m_submit(pushButton(tr("Submit review"), "primary"))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Submit Review"));
    QLabel *heading = new ElidedLabel;
    heading->setText(tr("Review “%1”").arg(context.discussion().content().topic.title.simplified()));
    heading->setFont(textFont(1.2, QFont::DemiBold));
    auto *summary = new Composer(context, summarySlot, {tr("Summary"), {}, {}});

    QVBoxLayout *layout = column(this, {20, 18, 20, 16}, 12);
    layout->addWidget(heading);
    layout->addWidget(m_banner);
    layout->addWidget(summary);
    layout->addLayout(makeChoices());
    layout->addWidget(m_pending);
    layout->addWidget(m_unplaced);
    layout->addWidget(makeList(), 1);
    layout->addWidget(m_forecast);
    layout->addWidget(m_handOver);
    m_handOver->hide();
    layout->addLayout(makeButtons());

    connect(&context, &CardContext::changed, this, &SubmitDialog::refresh);
    connect(&context.editor(), &DraftEditor::textChanged, this, &SubmitDialog::planChanged);
    connect(this, &SubmitDialog::planChanged, this, &SubmitDialog::showForecast);
    connect(m_unplacedToSummary, &QCheckBox::toggled, this, &SubmitDialog::planChanged);
    connect(m_publishPending, &QCheckBox::toggled, this, &SubmitDialog::planChanged);
    connect(&context.actions(), &DiscussionActions::moveRequested, this, &QDialog::reject);
    refresh();

    const int rows =
        static_cast<int>(m_cards.size()) + (m_pending->isHidden() ? 0 : 2) + (m_unplaced->isHidden() ? 0 : 1);
    resize(QSize(720, 410 + 110 * std::min(rows, 4)).boundedTo(parent->window()->size()));
    summary->setFocus();
}

ReviewPlan SubmitDialog::plan() const
{
    ReviewPlan plan = planOf(m_context.editor().draft(), m_context.editor().placements());
    plan.unplacedToSummary = m_unplacedToSummary->isChecked();
    plan.publishPending = m_publishPending->isChecked();
    return plan;
}

void SubmitDialog::offerHandOver()
{
    m_handOver->show();
    addKeyAction(this, {}, {Qt::ALT | Qt::Key_G}, [this] { m_handOver->click(); });
}

void SubmitDialog::setRefusals(const QMap<Verdict, QString> &reasons)
{
    for (const auto &[verdict, choice] : m_choices.asKeyValueRange()) {
        const QString reason = reasons.value(verdict);
        choice.button->setEnabled(reason.isEmpty());
        choice.note->setText(reason.isEmpty() ? choice.description : reason);
    }
    if (!reasons.value(m_context.editor().draft().verdict).isEmpty())
        m_choices[Verdict::Comment].button->setChecked(true);
}

void SubmitDialog::setOpenPoints(const QStringList &points)
{
    Choice &choice = m_choices[Verdict::Approve];
    choice.description =
        points.isEmpty() ? tr("This can be merged.") : tr("Before you do: %1.").arg(points.join(", "_L1));
    choice.note->setText(choice.description);
    setLook(choice.note, points.isEmpty() ? "muted" : "caution");
}

void SubmitDialog::showOutgoingSummary(const QString &summary)
{
    const bool differs = !isBlank(summary) && summary != m_context.editor().text(summarySlot);
    m_outgoingSummary->setVisible(differs);
    if (differs)
        m_outgoingText->showMarkdown(summary);
}

void SubmitDialog::setStatus(const QString &status, bool canSubmit)
{
    m_status->setText(status);
    m_submit->setEnabled(canSubmit);
}

/// A window's least size takes no account of text that wraps, so a banner would be laid over what is under it.
bool SubmitDialog::event(QEvent *event)
{
    const bool isHandled = QDialog::event(event);
    if (event->type() == QEvent::LayoutRequest || event->type() == QEvent::Show) {
        constexpr int roomForList = 90;
        if (const int needed = layout()->totalMinimumHeightForWidth(width()) + roomForList; needed > height())
            resize(width(), needed);
    }
    return isHandled;
}

void SubmitDialog::keyPressEvent(QKeyEvent *event)
{
    if (isSendKey(*event))
        m_submit->click();
    else
        QDialog::keyPressEvent(event);
}

QLayout *SubmitDialog::makeChoices()
{
    auto *grid = new QGridLayout;
    grid->setHorizontalSpacing(14);
    grid->setVerticalSpacing(8);
    grid->setColumnStretch(1, 1);
    const auto add = [&](Verdict verdict, const QString &name, const QString &description, const QKeySequence &key) {
        const Choice choice{new QRadioButton(name), wrappingLabel(description, "muted"), description};
        choice.button->setFont(textFont(1, QFont::DemiBold));
        const int at = static_cast<int>(m_choices.size());
        grid->addWidget(choice.button, at, 0);
        grid->addWidget(choice.note, at, 1);
        grid->addWidget(keyLabel(key), at, 2, Qt::AlignRight | Qt::AlignVCenter);
        m_choices.insert(verdict, choice);
        connect(choice.button, &QRadioButton::toggled, this, [this, verdict](bool isChosen) {
            if (isChosen) {
                m_context.editor().setVerdict(verdict);
                emit planChanged();
            }
        });
        // A mnemonic would click only after an animation, and a quick Ctrl+Return would send the old verdict.
        addKeyAction(this, name, {key}, [choice] { choice.button->click(); });
    };
    add(Verdict::Comment, tr("Comment"), tr("Feedback without a verdict."), Qt::ALT | Qt::Key_C);
    add(Verdict::Approve, tr("Approve"), tr("This can be merged."), Qt::ALT | Qt::Key_A);
    add(Verdict::RequestChanges, tr("Request changes"), tr("This must change before it is merged."),
        Qt::ALT | Qt::Key_R);
    return grid;
}

QWidget *SubmitDialog::makeList()
{
    addKeyAction(this, {}, {Qt::ALT | Qt::Key_S}, [this] { m_unplacedToSummary->setChecked(m_unplaced->isVisible()); });
    m_unplaced->addDetail(m_unplacedToSummary);
    m_publishPending->setText(tr("Publish it with this review (Alt+P)"));
    addKeyAction(this, {}, {Qt::ALT | Qt::Key_P}, [this] { m_publishPending->setChecked(m_pending->isVisible()); });
    m_pending->addDetail(m_publishPending);

    auto *content = new QWidget;
    QVBoxLayout *layout = column(content, {0, 4, 0, 0}, 8);
    layout->addWidget(m_outgoingSummary);
    layout->addWidget(m_pendingCard);
    layout->addWidget(m_listTitle);
    layout->addLayout(m_list);
    layout->addStretch(1);
    // A banner takes its room from the list, and not from the summary.
    QWidget *list = scrolling(content);
    list->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    return list;
}

QLayout *SubmitDialog::makeButtons()
{
    QPushButton *close = pushButton(tr("Keep reviewing"));
    m_submit->setToolTip(QKeySequence(Qt::CTRL | Qt::Key_Return).toString(QKeySequence::NativeText));
    connect(close, &QPushButton::clicked, this, &QDialog::reject);
    connect(m_submit, &QPushButton::clicked, this, [this] { m_context.actions().finishText(summarySlot); });
    QHBoxLayout *buttons = row(nullptr, {}, 8);
    buttons->addWidget(m_status, 1);
    buttons->addWidget(close);
    buttons->addWidget(m_submit);
    return buttons;
}

void SubmitDialog::refresh()
{
    m_choices[m_context.editor().draft().verdict].button->setChecked(true);
    showComments(placedComments(m_context.editor().draft(), m_context.editor().placements()));
    showPending();
    emit planChanged();
}

void SubmitDialog::showComments(QList<PlacedComment> comments)
{
    // The ones that need a decision come first.
    std::ranges::sort(comments, {}, [this](const PlacedComment &placed) {
        const LineRange &range = placed.placement.range;
        const qsizetype file = m_paths.indexOf(range.path);
        return std::tuple(!placed.placement.isOutdated(), file < 0, file, range.path, range.last, placed.comment.id);
    });
    QMap<qint64, DraftCard *> stale = std::exchange(m_cards, {});
    int unplacedComments = 0;
    for (const PlacedComment &placed : comments) {
        DraftCard *card = stale.take(placed.comment.id);
        if (!card) {
            card = new DraftCard(m_context, placed.comment.id, DraftCard::Setting::Submit);
            m_list->addWidget(card);
            card->refresh();
        }
        if (const int at = static_cast<int>(m_cards.size()); m_list->indexOf(card) != at) {
            m_list->removeWidget(card);
            m_list->insertWidget(at, card);
        }
        m_cards.insert(placed.comment.id, card);
        unplacedComments += placed.placement.isOutdated() ? 1 : 0;
    }
    for (DraftCard *card : std::as_const(stale)) {
        card->hide();
        card->deleteLater();
    }
    m_listTitle->setText(comments.isEmpty() ? tr("No draft comments.")
                                            : tr("%n draft comments", nullptr, int(comments.size())));
    m_unplacedToSummary->setText(
        tr("Put them in the summary, each with a link to its lines (Alt+S)", nullptr, unplacedComments));
    // Without a server, such a comment simply quotes the code that it was written on.
    if (unplacedComments == 0 || !m_context.discussion().content().capabilities.takesPosts)
        m_unplaced->hide();
    else
        m_unplaced->showMessage(Banner::Tone::Warning,
                                tr("%n comments do not fit the diff as it is now.", nullptr, int(unplacedComments)));
}

void SubmitDialog::showForecast()
{
    const ReviewPlan planned = plan();
    QList<std::pair<QString, Forecast>> parts{{tr("its summary"), m_context.forecast(summarySlot, planned.summary)}};
    for (const auto &[comment, placement] : planned.comments)
        parts.append({placement.range.text(), m_context.forecast(comment.slot(), comment.body)});
    if (const auto &pending = m_context.discussion().content().discussion.pending; pending && planned.publishPending)
        parts.append({tr("your pending review"), m_context.forecast(summarySlot, describePending(*pending))});

    for (auto &part : parts)
        part.second = withinReview(part.second, planned.verdict);
    const auto weight = [](const auto &part) {
        const Forecast &forecast = part.second;
        return std::tuple(forecast.reason && !forecast.isSoft(), forecast.hasRawMention, forecast.isSoft());
    };
    const auto [where, strongest] = std::ranges::max(parts, {}, weight);
    const QString &agent = m_context.discussion().forecasts().agent;
    QString text = strongest.isSoft() ? tr("This review may start %1.").arg(agent)
        : strongest.reason            ? tr("This review starts %1 through %2.").arg(agent, where)
                                      : tr("This review does not start %1.").arg(agent);
    if (strongest.isWorthSaying())
        text += u' ' + strongest.explanation;
    m_forecast->showText(
        strongest.isWorthSaying() || m_context.discussion().forecasts().isAgentPresent ? text : QString(), strongest);
}

void SubmitDialog::showPending()
{
    const auto &pending = m_context.discussion().content().discussion.pending;
    const QString text = pending ? describePending(*pending) : QString();
    // Agreement holds only for what was shown.
    if (text != m_pendingText->text())
        m_publishPending->setChecked(false);
    m_pendingText->setText(text);
    m_pendingCard->setVisible(!text.isEmpty());
    if (text.isEmpty())
        m_pending->hide();
    else
        m_pending->showMessage(Banner::Tone::Warning,
                               tr("You left a review pending in the browser. It must be published with this one."));
}

} // namespace proofdeck
