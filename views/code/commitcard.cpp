#include "views/code/commitcard.h"

#include "views/widgets/chiprow.h"
#include "views/widgets/relativetime.h"
#include "views/widgets/widgets.h"

namespace proofdeck {

CommitCard::CommitCard(const Commit &commit, bool offersWhole)
{
    setLook(this, "card");
    QLabel *subject = wrappingLabel(commit.subject());
    subject->setFont(textFont(1, QFont::DemiBold));
    QLabel *body = wrappingLabel(commit.message.section(u'\n', 1).trimmed());
    auto *facts = new ChipRow;
    facts->setChips(
        {{.text = shortCommit(commit.id), .background = &Theme::hover, .toolTip = commit.id, .isCode = true},
         {.text = commit.author.login, .color = &Theme::text},
         {.text = relativeTime(commit.created), .toolTip = exactTime(commit.created)}});
    QPushButton *whole = pushButton(tr("Show the whole commit"), "link");
    QPushButton *browse = pushButton(tr("Open in the browser"), "link");

    QHBoxLayout *top = row(nullptr, {}, 4);
    top->addWidget(facts, 1);
    top->addWidget(whole);
    top->addWidget(browse);
    QVBoxLayout *layout = column(this, {12, 4, 8, 10}, 4);
    layout->addLayout(top);
    layout->addWidget(subject);
    layout->addWidget(body);
    body->setVisible(!body->text().isEmpty());
    whole->setVisible(offersWhole);
    connect(whole, &QPushButton::clicked, this, &CommitCard::wholeRequested);
    connect(browse, &QPushButton::clicked, this, &CommitCard::browserRequested);
}

} // namespace proofdeck
