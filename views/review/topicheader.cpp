#include "views/review/topicheader.h"

#include "views/widgets/icons.h"
#include "views/widgets/relativetime.h"
#include "views/widgets/statechips.h"

#include <QMenu>

namespace proofdeck {

namespace {

Chip branchChip(const QString &name, const QString &commit)
{
    return {.text = name, .color = &Theme::link, .background = &Theme::accentSoft, .toolTip = commit, .isCode = true};
}

/// What stands between an open pull request and its merge.
QList<Chip> obstacleChips(const Topic &topic, const QList<Review> &reviews, const QList<Check> &checks,
                          const Landing &landing)
{
    QList<Chip> chips;
    for (const MergeObstacle &obstacle : mergeObstacles(topic, reviews, checks, landing)) {
        if (obstacle.kind == MergeObstacle::Kind::Conflicts)
            chips.emplace_back(conflictsChip()).toolTip = obstacle.explanation;
        else if (!obstacle.summary.isEmpty())
            chips.append({obstacle.summary, u"lock"_s, &Theme::warning, &Theme::warningSoft, obstacle.explanation});
    }
    return chips;
}

QList<Chip> stackChips(const Topic &topic, const QList<Topic> &stack)
{
    if (stack.isEmpty())
        return {};
    QStringList lines{TopicHeader::tr("Alt+↑ and Alt+↓ move through the stack.")};
    qsizetype position = 0;
    for (qsizetype at = 0; at < stack.size(); ++at) {
        lines.prepend(u"#%1 %2"_s.arg(QString::number(stack[at].ref.number), stack[at].title.simplified()));
        position = stack[at].ref.number == topic.ref.number ? at + 1 : position;
    }
    return {{TopicHeader::tr("%1 of %2 in a stack").arg(position).arg(stack.size()), u"commit"_s, &Theme::text,
             &Theme::hover, lines.join(u'\n')}};
}

} // namespace

TopicHeader::TopicHeader()
{
    setLook(this, "header");
    m_title->setFont(textFont(1.3, QFont::DemiBold));
    m_reference->setFont(textFont(1.1));
    m_checks->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_checks->hide();
    connect(m_checks, &QToolButton::clicked, this, &TopicHeader::checksClicked);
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
    const bool isOpenPull = topic.pull && topic.state == Topic::State::Open;
    QList<Chip> brief{stateChip(topic)};
    if (isOpenPull && m_isMergePlanned)
        brief.append({tr("Merges when its checks pass"), u"clock"_s, &Theme::merged, &Theme::mergedSoft});
    if (isOpenPull)
        brief += obstacleChips(topic, reviews, checks, m_landing);
    brief.append({.text = topic.author.login, .color = &Theme::text});
    QList<Chip> chips = brief;
    if (topic.pull) {
        chips += {{topic.state == Topic::State::Open ? tr("wants to merge") : tr("asked to merge")},
                  branchChip(topic.pull->headBranch, topic.revision().head),
                  {tr("into")},
                  branchChip(topic.pull->baseBranch, {})};
    } else {
        chips.append(
            {.text = tr("opened this %1").arg(relativeTime(topic.created)), .toolTip = exactTime(topic.created)});
    }

    if (isOpenPull && m_landing.isBehind)
        chips.append(
            {.text = tr("(behind)"),
             .toolTip =
                 tr("%1 has commits that this branch lacks. Ctrl+U merges them in.").arg(topic.pull->baseBranch)});
    chips += stackChips(topic, m_landing.stack);
    brief += stackChips(topic, m_landing.stack);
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
    if (isOpenPull && !m_landing.reviewers.isEmpty())
        chips << divider << Chip{tr("waits for %1").arg(m_landing.reviewers.join(", "_L1)), u"eye"_s};
    if (topic.pull && !topic.pull->assignees.isEmpty())
        chips << divider << Chip{tr("assigned to %1").arg(topic.pull->assignees.join(", "_L1))};
    if (const QString warning = plainHttpWarning(topic.ref.repo.server); !warning.isEmpty())
        chips << divider
              << brief.emplace_back(
                     Chip{tr("Not encrypted"), u"warning"_s, &Theme::warning, &Theme::warningSoft, warning});
    setFacts(chips, brief);
    showChecks(checks);
}

void TopicHeader::setLanding(const Landing &landing, bool isMergePlanned)
{
    m_landing = landing;
    m_isMergePlanned = isMergePlanned;
}

void TopicHeader::showLocal(const ReviewSnapshot &snapshot)
{
    const LocalFacts &local = *snapshot.local;
    const Checkout *checkout = local.id.checkout();
    showTitle(local.id.label(), {});
    const QString privacy = tr("Your review stays on this machine, unless you hand it on.");
    QList<Chip> chips{{checkout ? tr("Checkout") : tr("Patch"), checkout ? u"folder"_s : u"file"_s, &Theme::text,
                       &Theme::hover, privacy}};
    if (checkout) {
        const Topic::Pull &pull = *snapshot.topic.pull;
        chips.append(branchChip(checkout->branch.isEmpty() ? shortCommit(local.lastCommit) : checkout->branch,
                                checkout->folder));
        if (pull.baseBranch.isEmpty())
            chips.append({.text = tr("uncommitted work only"),
                          .toolTip = tr("There is no main or master to compare with. Name a base with --base.")});
        else if (pull.baseBranch == checkout->branch)
            chips.append({tr("uncommitted work")});
        else
            chips += {{tr("since it left")}, branchChip(pull.baseBranch, pull.revision.mergeBase)};
    }
    if (local.isMerging)
        chips.append({tr("Merging"), u"merge"_s, &Theme::warning, &Theme::warningSoft});
    chips += {{.text = u" · "_s, .color = &Theme::faint}, {tr("round %1").arg(local.rounds.size() + 1)}};
    setFacts(chips, chips);
}

void TopicHeader::showChecks(const QList<Check> &checks)
{
    const auto [state, summary] = summariseChecks(checks);
    m_checks->setIcon(icon(checkChip(state).icon, checkChip(state).color));
    m_checks->setText(summary);
    m_checks->setVisible(!checks.isEmpty());
}

} // namespace proofdeck
