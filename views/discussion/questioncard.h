#pragma once

#include "views/discussion/card.h"
#include "views/discussion/composer.h"
#include "views/widgets/banner.h"

namespace proofdeck {

class ChipRow;
class ExcerptView;

/// A private conversation with the agent, under the lines that it is about.
class QuestionCard : public Card
{
    Q_OBJECT

public:
    QuestionCard(CardContext &context, qint64 questionId);

    void compose() override;
    void activate() override;
    void refresh() override;

private:
    class ExchangeView;

    [[nodiscard]] QWidget *makePresets();
    void showHeader(const Questions::Entry &entry, bool isFolded);
    void showExchanges(const Questions::Entry &entry);
    void showStatus(const Questions::Entry &entry);
    void remove();

    qint64 m_questionId;
    QToolButton *m_fold;
    ChipRow *m_chips;
    QLabel *m_gist = new ElidedLabel(Qt::ElideRight, "muted");
    QPushButton *m_seed;
    ExcerptView *m_excerpt;
    QWidget *m_body = new QWidget;
    QVBoxLayout *m_exchangeColumn = column(nullptr, {}, 12);
    QList<ExchangeView *> m_exchanges;
    QWidget *m_progress = new QWidget;
    QLabel *m_step = new ElidedLabel(Qt::ElideRight, "muted");
    Banner *m_problem = new Banner;
    QVBoxLayout *m_composerColumn = column(nullptr);
    Composer *m_composer = nullptr;
    QWidget *m_presets;
    QPushButton *m_followUp;
};

} // namespace proofdeck
