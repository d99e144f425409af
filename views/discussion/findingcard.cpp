#include "views/discussion/findingcard.h"

#include "views/widgets/visibletext.h"

#include <QBoxLayout>
#include <QPushButton>

namespace proofdeck {

FindingCard::FindingCard(CardContext &context, qint64 id) : Card(context), m_id(id)
{
    m_text->setFont(codeFont());
    m_text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_text->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_log->setToolTip(tr("Show it in the check's log (Return)"));
    QHBoxLayout *layout = row(this, {10, 4, 6, 4}, 8);
    layout->addWidget(m_icon);
    layout->addWidget(m_text, 1);
    layout->addWidget(m_log);
    connect(m_log, &QPushButton::clicked, this, &FindingCard::activate);
}

void FindingCard::activate()
{
    emit context().findings().logRequested(m_shown.first());
}

void FindingCard::refresh()
{
    constexpr qsizetype mostLines = 8;
    const QList<Finding> findings = context().findings().byLine().value(m_id);
    if (findings.isEmpty() || std::exchange(m_shown, findings) == findings)
        return;
    QStringList lines;
    for (const Finding &finding : findings) {
        for (const QString &line : finding.message.split(u'\n', Qt::SkipEmptyParts))
            lines.append(VisibleText(line.left(500)).text());
    }
    m_text->setText((lines.size() > mostLines ? lines.first(mostLines) << u"…"_s : lines).join(u'\n'));

    const bool isError = std::ranges::count(findings, Finding::Severity::Error, &Finding::severity) > 0;
    setLook(this, isError ? "danger" : "warning");
    m_icon->setIcon(isError ? u"cross"_s : u"warning"_s, isError ? &Theme::danger : &Theme::warning);
    m_log->setText(withoutMnemonic(fontMetrics().elidedText(findings.first().check, Qt::ElideRight, 180)));
    setAccessibleName(isError ? tr("Error from a check") : tr("Warning from a check"));
}

} // namespace proofdeck
