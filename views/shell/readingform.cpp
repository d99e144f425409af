#include "views/shell/readingform.h"

#include "views/widgets/appearance.h"
#include "views/widgets/widgets.h"

#include <QFontDatabase>
#include <QGridLayout>

#include <cmath>

namespace proofdeck {

ReadingForm::ReadingForm(const Choices &choices)
{
    fill(choices);
    auto *grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(12);
    grid->setColumnStretch(1, 1);
    grid->setColumnStretch(3, 1);
    const std::array fields{std::pair(tr("Theme"), m_theme),      std::pair(tr("Text size"), m_size),
                            std::pair(tr("Code font"), m_family), std::pair(tr("Tab width"), m_tabWidth),
                            std::pair(tr("Diff"), m_layout),      std::pair(tr("Files"), m_order)};
    int at = 0;
    for (const auto &[name, field] : fields) {
        grid->addWidget(plainLabel(name), at / 2, at % 2 * 2);
        grid->addWidget(field, at / 2, at % 2 * 2 + 1);
        ++at;
        field->setAccessibleName(name);
        field->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        connect(field, &QComboBox::currentIndexChanged, this, &ReadingForm::changed);
    }
    grid->addWidget(m_wraps, at / 2, 1);
    grid->addWidget(m_hidesWhitespace, at / 2, 3);
    for (QCheckBox *box : {m_wraps, m_hidesWhitespace})
        connect(box, &QCheckBox::toggled, this, &ReadingForm::changed);
}

ReadingForm::Choices ReadingForm::choices() const
{
    return {.theme = m_theme->currentIndex(),
            .codeFamily = m_family->currentData().toString(),
            .zoom = m_size->currentData().toInt(),
            .tabWidth = m_tabWidth->currentData().toInt(),
            .split = m_layout->currentIndex() == 1,
            .usesReadingOrder = m_order->currentIndex() == 0,
            .wraps = m_wraps->isChecked(),
            .hidesWhitespace = m_hidesWhitespace->isChecked()};
}

void ReadingForm::fill(const Choices &choices)
{
    m_theme->addItems({tr("Follow the desktop"), tr("Light"), tr("Dark")});
    m_theme->setCurrentIndex(choices.theme);

    m_family->addItem(tr("Default"), QString());
    for (const QString &family : QFontDatabase::families(QFontDatabase::Latin)) {
        if (QFontDatabase::isFixedPitch(family))
            m_family->addItem(family, family);
    }
    // A font that has since been removed stays the choice until another is made.
    if (m_family->findData(choices.codeFamily) < 0)
        m_family->addItem(choices.codeFamily, choices.codeFamily);
    m_family->setCurrentIndex(m_family->findData(choices.codeFamily));

    for (int steps = Appearance::leastZoom; steps <= Appearance::mostZoom; ++steps)
        m_size->addItem(tr("%1%").arg(qRound(100 * std::pow(zoomStep, steps))), steps);
    m_size->setCurrentIndex(m_size->findData(choices.zoom));
    for (const int columns : {2, 3, 4, 8})
        m_tabWidth->addItem(tr("%1 columns").arg(columns), columns);
    m_tabWidth->setCurrentIndex(m_tabWidth->findData(choices.tabWidth));

    m_layout->addItems({tr("Unified"), tr("Split")});
    m_layout->setCurrentIndex(choices.split ? 1 : 0);
    m_order->addItems({tr("In reading order"), tr("As a tree")});
    m_order->setCurrentIndex(choices.usesReadingOrder ? 0 : 1);
    m_wraps->setChecked(choices.wraps);
    m_hidesWhitespace->setChecked(choices.hidesWhitespace);
}

} // namespace proofdeck
