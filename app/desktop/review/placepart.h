#pragma once

#include "app/desktop/review/reviewpage.h"

namespace proofdeck {

/// Keeps the reader's place in the sections and the diff: for Back and Forward, and over a restart.
class PlacePart : public PagePart
{
    Q_OBJECT

public:
    explicit PlacePart(ReviewPage &page);

    PageCommands commands() const override { return {.go = {m_back, m_forward}}; }
    void savePlace(QJsonObject &place) const override;
    void restorePlace(const QJsonObject &place) override;

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    [[nodiscard]] JumpHistory::Restore capture() const;
    [[nodiscard]] RowScroller *conversation() const;
    void travel(bool isBack);

    ReviewPage &m_page;
    QAction *m_back;
    QAction *m_forward;
};

} // namespace proofdeck
