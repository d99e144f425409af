#pragma once

#include <QCheckBox>
#include <QComboBox>

namespace proofdeck {

/// The preferences for how code looks, and how a diff opens.
class ReadingForm : public QWidget
{
    Q_OBJECT

public:
    struct Choices
    {
        /// In the order of `Appearance::Mode`.
        int theme = 0;
        /// Empty for the default.
        QString codeFamily;
        /// See `zoomed`.
        int zoom = 0;
        int tabWidth = 4;
        bool split = false;
        bool usesReadingOrder = true;
        bool wraps = true;
        bool hidesWhitespace = false;
    };

    explicit ReadingForm(const Choices &choices);

    [[nodiscard]] Choices choices() const;

signals:
    void changed();

private:
    void fill(const Choices &choices);

    QComboBox *m_theme = new QComboBox;
    QComboBox *m_family = new QComboBox;
    QComboBox *m_size = new QComboBox;
    QComboBox *m_tabWidth = new QComboBox;
    QComboBox *m_layout = new QComboBox;
    QComboBox *m_order = new QComboBox;
    QCheckBox *m_wraps = new QCheckBox(tr("Wrap long lines"));
    QCheckBox *m_hidesWhitespace = new QCheckBox(tr("Hide whitespace changes"));
};

} // namespace proofdeck
