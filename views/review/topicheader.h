#pragma once

#include "models/diff/snapshot.h"
#include "models/domain/discussion.h"
#include "models/domain/landing.h"
#include "views/widgets/chiprow.h"
#include "views/widgets/widgets.h"

#include <QFrame>
#include <QTabBar>

namespace proofdeck {

/// Title, state, branches, labels, verdicts and checks, above the tabs of a page's sections.
class TopicHeader : public QFrame
{
    Q_OBJECT

public:
    TopicHeader();

    [[nodiscard]] QTabBar &sections() const { return *m_sections; }
    /// At the right of the title, and left of those that are there.
    void addTitleWidgets(const QList<QWidget *> &widgets);
    /// At the right of the tabs, and left of those that are there.
    void addSectionWidget(QWidget *widget);

    /// Of the facts, only the state and any warning then show, beside the title.
    void setCompact(bool isCompact);

    void showTitle(const QString &title, const QString &reference);
    /// As tall as it will be, so that nothing below it moves. `title` may be empty.
    void showLoading(const QString &title, const QString &reference);
    void showTopic(const Topic &topic, const QList<Review> &reviews, const QList<Check> &checks);
    /// For the next `showTopic`. `isMergePlanned` says that it waits for its checks.
    void setLanding(const Landing &landing, bool isMergePlanned);
    /// For a checkout or a patch file.
    void showLocal(const ReviewSnapshot &snapshot);

signals:
    void checksClicked();

private:
    void setFacts(const QList<Chip> &all, const QList<Chip> &brief);
    void showChecks(const QList<Check> &checks);

    QLabel *m_title = new ElidedLabel;
    QLabel *m_reference = plainLabel({}, "muted");
    ChipRow *m_facts = new ChipRow;
    ChipRow *m_briefFacts = new ChipRow;
    QList<Chip> m_allChips;
    QList<Chip> m_briefChips;
    Landing m_landing;
    bool m_isMergePlanned = false;
    bool m_isCompact = false;
    QToolButton *m_checks = new QToolButton;
    QTabBar *m_sections = new QTabBar;
    QHBoxLayout *m_titleRow = row(nullptr, {}, 8);
    QHBoxLayout *m_sectionRow = row(nullptr, {}, 8);
};

} // namespace proofdeck
