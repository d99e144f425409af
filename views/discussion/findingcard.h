#pragma once

#include "views/discussion/card.h"
#include "views/widgets/widgets.h"

namespace proofdeck {

/// The errors and warnings of one line.
class FindingCard : public Card
{
    Q_OBJECT

public:
    FindingCard(CardContext &context, qint64 id);

    /// Shows the first in its log.
    void activate() override;
    void refresh() override;

private:
    qint64 m_id;
    QList<Finding> m_shown;
    IconLabel *m_icon = new IconLabel;
    QLabel *m_text = wrappingLabel();
    QPushButton *m_log = pushButton({}, "link");
};

} // namespace proofdeck
