#pragma once

#include "views/markdown/markdownresources.h"

#include <QFrame>

class QPushButton;

namespace proofdeck {

class MarkdownView;

/// A pull request's description, for above its first file. A long one shows only its start until it is asked for.
class DescriptionCard : public QFrame
{
    Q_OBJECT

public:
    DescriptionCard(MarkdownResources &resources, const QString &author, const QString &description);

    bool hasHeightForWidth() const override { return true; }
    int heightForWidth(int width) const override;

signals:
    void dismissed();

protected:
    void resizeEvent(QResizeEvent *event) override;
    bool event(QEvent *event) override;

private:
    [[nodiscard]] int textHeight(int width) const;
    void placeParts();

    QWidget *m_header = new QWidget(this);
    QPushButton *m_more;
    MarkdownView *m_text;
    bool m_isWhole = false;
};

} // namespace proofdeck
