#pragma once

#include "models/diff/suggestions.h"
#include "views/discussion/cardcontext.h"
#include "views/widgets/banner.h"

#include <QCheckBox>
#include <QDialog>
#include <QLineEdit>

namespace proofdeck {

/// Shows the suggestions that could be applied, and asks which go into one commit.
class SuggestionsDialog : public QDialog
{
    Q_OBJECT

public:
    /// Only the one in the comment `chosen` starts ticked. Without that, all do that overlap no earlier one.
    SuggestionsDialog(CardContext &context, const QList<Suggestion> &suggestions, std::optional<qint64> chosen,
                      QWidget *parent);

    /// The comments whose suggestions are ticked.
    [[nodiscard]] QList<qint64> chosen() const;
    /// Empty for the usual one.
    [[nodiscard]] QString message() const { return m_message->text(); }

    void setBusy(bool isBusy);
    void showError(const QString &message);

signals:
    void applyRequested();

private:
    QMap<qint64, QCheckBox *> m_boxes;
    Banner *m_error = new Banner;
    QLineEdit *m_message = new QLineEdit;
    QPushButton *m_apply = pushButton({}, "primary");
    bool m_isBusy = false;
};

} // namespace proofdeck
