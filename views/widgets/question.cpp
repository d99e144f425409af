#include "views/widgets/question.h"

#include "views/widgets/widgets.h"

#include <QDialog>
#include <QLineEdit>

namespace proofdeck {

namespace {

void openQuestion(QWidget *parent, const QString &question, const QString &detail, QPushButton *cancel,
                  QPushButton *accept, const std::function<void()> &proceed, QLineEdit *field = nullptr)
{
    auto *dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(question);
    dialog->setMinimumWidth(440);
    (field ? accept : cancel)->setDefault(true);
    accept->setAutoDefault(true);

    QHBoxLayout *buttons = row(nullptr, {0, 10, 0, 0}, 8);
    buttons->addStretch();
    buttons->addWidget(cancel);
    buttons->addWidget(accept);
    QVBoxLayout *layout = column(dialog, {20, 18, 20, 16}, 8);
    layout->addWidget(headingLabel(question));
    QLabel *details = wrappingLabel(detail);
    layout->addWidget(details);
    details->setHidden(detail.isEmpty());
    if (field)
        layout->addWidget(field);
    layout->addLayout(buttons);

    QObject::connect(cancel, &QPushButton::clicked, dialog, &QDialog::reject);
    QObject::connect(accept, &QPushButton::clicked, dialog, &QDialog::accept);
    QObject::connect(dialog, &QDialog::accepted, parent, proceed);
    (field ? static_cast<QWidget *>(field) : cancel)->setFocus();
    dialog->open();
}

} // namespace

void confirm(QWidget *parent, const QString &question, const QString &detail, const QString &verb,
             const std::function<void()> &proceed)
{
    openQuestion(parent, question, detail, pushButton(Tr::tr("&Keep it")), pushButton(verb, "destructive"), proceed);
}

void askFirst(QWidget *parent, const QString &question, const QString &detail, const QString &verb,
              const std::function<void()> &proceed)
{
    openQuestion(parent, question, detail, pushButton(Tr::tr("Cancel")), pushButton(verb, "primary"), proceed);
}

void askForLine(QWidget *parent, const QString &question, const QString &detail, const QString &text,
                const QString &verb, const std::function<void(const QString &)> &proceed)
{
    auto *field = new QLineEdit(text);
    field->setAccessibleName(question);
    field->setMinimumWidth(560);
    openQuestion(
        parent, question, detail, pushButton(Tr::tr("Cancel")), pushButton(verb, "primary"),
        [=] { proceed(field->text()); }, field);
}

} // namespace proofdeck
