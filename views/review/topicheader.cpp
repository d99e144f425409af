#include "views/review/topicheader.h"

#include "views/widgets/icons.h"
#include "views/widgets/relativetime.h"
#include "views/widgets/statechips.h"

#include <QMenu>

namespace proofdeck {

TopicHeader::TopicHeader()
{
    setLook(this, "header");
    m_title->setFont(textFont(1.3, QFont::DemiBold));
    m_reference->setFont(textFont(1.1));
    m_checks->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_checks->setMenu(new QMenu(m_checks));
    m_checks->hide();
    connect(m_checks, &QToolButton::clicked, this,
            [this] { m_checks->menu()->popup(m_checks->mapToGlobal(m_checks->rect().bottomLeft())); });
    setLook(m_sections, "sections");
    m_sections->setDrawBase(false);
    m_sections->setExpanding(false);
    m_sections->setUsesScrollButtons(false);
    m_sections->setFocusPolicy(Qt::NoFocus);

    m_titleRow->addWidget(m_title);
    m_titleRow->addWidget(m_reference);
    m_titleRow->addWidget(m_briefFacts);
    m_titleRow->addStretch();
    m_titleRow->addWidget(m_checks);
    m_sectionRow->addWidget(m_sections);
    m_sectionRow->addStretch();
    QVBoxLayout *layout = column(this, {16, 6, 16, 0}, 2);
    layout->addLayout(m_titleRow);
    layout->addWidget(m_facts);
    layout->addLayout(m_sectionRow);
}

void TopicHeader::addTitleWidgets(const QList<QWidget *> &widgets)
{
    int at = m_titleRow->indexOf(m_checks);
    for (QWidget *widget : widgets)
        m_titleRow->insertWidget(++at, widget);
}

void TopicHeader::addSectionWidget(QWidget *widget)
{
    constexpr int afterTabsAndStretch = 2;
    m_sectionRow->insertWidget(afterTabsAndStretch, widget);
}

void TopicHeader::setCompact(bool isCompact)
{
    if (std::exchange(m_isCompact, isCompact) != isCompact)
        setFacts(m_allChips, m_briefChips);
}

void TopicHeader::setFacts(const QList<Chip> &all, const QList<Chip> &brief)
{
    layout()->setSpacing(m_isCompact ? 2 : 4);
    m_allChips = all;
    m_briefChips = brief;
    m_facts->setChips(m_isCompact ? QList<Chip>() : all);
    m_briefFacts->setChips(m_isCompact ? brief : QList<Chip>());
}

void TopicHeader::showTitle(const QString &title, const QString &reference)
{
    m_title->setText(title.simplified());
    m_title->setToolTip(toolTipText(title));
    m_reference->setText(reference);
}

void TopicHeader::showLoading(const QString &title, const QString &reference)
{
    showTitle(title.isEmpty() ? reference : title, title.isEmpty() ? QString() : reference);
    setFacts({{tr("Loading…")}}, {});
}

void TopicHeader::showTopic(const Topic &topic, const QList<Review> &reviews, const QList<Check> &checks)
{
    showTitle(topic.title, topic.ref.label());
    QList<Chip> chips{stateChip(topic), {.text = topic.author.login, .color = &Theme::text}};
    if (topic.pull) {
        const auto branch = [](const QString &name, const QString &commit) {
            return Chip{.text = name,
                        .color = &Theme::link,
                        .background = &Theme::accentSoft,
                        .toolTip = commit,
                        .isCode = true};
        };
        chips += {{topic.state == Topic::State::Open ? tr("wants to merge") : tr("asked to merge")},
                  branch(topic.pull->headBranch, topic.revision().head),
                  {tr("into")},
                  branch(topic.pull->baseBranch, {})};
    } else {
        chips.append(
            {.text = tr("opened this %1").arg(relativeTime(topic.created)), .toolTip = exactTime(topic.created)});
    }

    const Chip divider{.text = u" · "_s, .color = &Theme::faint};
    if (!topic.labels.isEmpty())
        chips.append(divider);
    for (const Label &label : topic.labels)
        chips.append(Chip::of(label));
    const QList<Review> verdicts = standingVerdicts(reviews);
    if (!verdicts.isEmpty())
        chips.append(divider);
    for (const Review &review : verdicts) {
        chips.append(verdictChip(review));
        chips.last().text.prepend(review.summary.author.login + u' ');
    }
    QList<Chip> brief = chips.first(2);
    if (const QString warning = plainHttpWarning(topic.ref.repo.server); !warning.isEmpty())
        chips << divider
              << brief.emplace_back(
                     Chip{tr("Not encrypted"), u"warning"_s, &Theme::warning, &Theme::warningSoft, warning});
    setFacts(chips, brief);
    showChecks(checks);
}

void TopicHeader::showChecks(const QList<Check> &checks)
{
    const auto iconOf = [](Check::State state) { return icon(checkChip(state).icon, checkChip(state).color); };
    const auto [state, summary] = summariseChecks(checks);
    m_checks->setIcon(iconOf(state));
    m_checks->setText(summary);
    m_checks->setVisible(!checks.isEmpty());
    m_checks->menu()->clear();
    for (const Check &check : checks) {
        const QString text = check.description.isEmpty() ? check.name : check.name + u" — "_s + check.description;
        m_checks->menu()->addAction(iconOf(check.state), withoutMnemonic(text.left(120)), this,
                                    [this, url = check.url] { emit linkActivated(url); });
    }
}

} // namespace proofdeck
