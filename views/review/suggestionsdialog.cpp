#include "views/review/suggestionsdialog.h"

#include "models/domain/posttext.h"
#include "views/markdown/markdownview.h"
#include "views/widgets/keyactions.h"

#include <QBoxLayout>
#include <QPushButton>

namespace proofdeck {

SuggestionsDialog::SuggestionsDialog(CardContext &context, const QList<Suggestion> &suggestions,
                                     std::optional<qint64> chosen, QWidget *parent)
    : QDialog(parent)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Apply Suggestions"));
    const DiscussionState::Content &content = context.discussion().content();

    auto *list = new QWidget;
    QVBoxLayout *cards = column(list, {}, 8);
    for (const Suggestion &suggestion : suggestions) {
        auto *box = new QCheckBox(withoutMnemonic(
            tr("%1, from %2")
                .arg(fontMetrics().elidedText(suggestion.range.text(), Qt::ElideLeft, 420), suggestion.author.login)));
        const auto overlaps = [&](const Suggestion &other) {
            return m_boxes.contains(other.commentId) && m_boxes.value(other.commentId)->isChecked()
                && other.range.path == suggestion.range.path && other.range.first <= suggestion.range.last
                && suggestion.range.first <= other.range.last;
        };
        box->setChecked(chosen ? chosen == suggestion.commentId : std::ranges::none_of(suggestions, overlaps));
        m_boxes.insert(suggestion.commentId, box);
        connect(box, &QCheckBox::toggled, this, [this] { setBusy(m_isBusy); });

        auto *lines = new MarkdownView(context.markdown());
        lines->setFocusPolicy(Qt::NoFocus);
        const QString block = suggestion.lines.isEmpty() ? u"```suggestion\n```"_s : suggestionBlock(suggestion.lines);
        lines->showMarkdown(block, findThread(content.threads, suggestion.commentId)->code);
        auto *card = new QFrame;
        setLook(card, "card");
        QVBoxLayout *layout = column(card, {12, 8, 12, 10}, 6);
        layout->addWidget(box);
        layout->addWidget(lines);
        cards->insertWidget(chosen == suggestion.commentId ? 0 : -1, card);
    }
    cards->addStretch(1);

    m_message->setPlaceholderText(tr("The commit's message, if not “Apply suggestions from review”"));
    m_message->setAccessibleName(tr("Commit message"));
    QPushButton *cancel = pushButton(tr("Cancel"));
    m_apply->setToolTip(
        addKeyAction(this, tr("Commit and push"), {Qt::CTRL | Qt::Key_Return, Qt::CTRL | Qt::Key_Enter}, [this] {
            m_apply->click();
        })->toolTip());
    QHBoxLayout *buttons = row(nullptr, {}, 8);
    buttons->addStretch();
    buttons->addWidget(cancel);
    buttons->addWidget(m_apply);

    QVBoxLayout *layout = column(this, {20, 18, 20, 16}, 10);
    layout->addWidget(headingLabel(tr("Apply suggestions")));
    layout->addWidget(wrappingLabel(
        tr("Those that you tick become one commit of yours on %1.").arg(content.topic.pull->headBranch), "muted"));
    layout->addWidget(scrolling(list), 1);
    layout->addWidget(m_error);
    layout->addWidget(m_message);
    layout->addLayout(buttons);
    resize(QSize(720, 250 + 130 * static_cast<int>(std::min<qsizetype>(suggestions.size(), 3)))
               .boundedTo(parent->window()->size()));

    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(m_apply, &QPushButton::clicked, this, &SuggestionsDialog::applyRequested);
    setBusy(false);
    m_boxes.value(chosen.value_or(suggestions.first().commentId))->setFocus();
}

QList<qint64> SuggestionsDialog::chosen() const
{
    QList<qint64> ids = m_boxes.keys();
    ids.removeIf([this](qint64 id) { return !m_boxes.value(id)->isChecked(); });
    return ids;
}

void SuggestionsDialog::setBusy(bool isBusy)
{
    m_isBusy = isBusy;
    if (isBusy)
        m_error->hide();
    m_apply->setText(isBusy ? tr("Committing…") : tr("Commit %n suggestions", nullptr, int(chosen().size())));
    m_apply->setEnabled(!isBusy && !chosen().isEmpty());
}

void SuggestionsDialog::showError(const QString &message)
{
    m_error->showMessage(Banner::Tone::Danger, message);
    setBusy(false);
}

} // namespace proofdeck
