#pragma once

#include "app/desktop/draftkeeper.h"
#include "app/desktop/topicloader.h"
#include "app/review/deliverymatch.h"
#include "views/review/submitdialog.h"

namespace proofdeck {

/// Runs the submit dialog: checks the draft against the forge when it opens, and sends what it shows.
class SubmitController : public QObject
{
    Q_OBJECT

public:
    SubmitController(TopicDocument &document, TopicLoader &loader, DraftKeeper &drafts, QWidget &page);

    /// The document must have a snapshot.
    void open();

signals:
    void submitted(proofdeck::Verdict verdict, const proofdeck::Receipt &receipt);
    /// For a failure after the dialog was closed.
    void failed(const proofdeck::Error &error);
    void signInRequested();

private:
    void check();
    void showReadiness();
    /// What keeps the plan from being sent; empty if nothing does.
    [[nodiscard]] QString obstacle() const;
    void send();
    void finish(Verdict verdict, const Result<Receipt> &receipt);
    void showError(const Error &error);

    TopicDocument &m_document;
    TopicLoader &m_loader;
    DraftKeeper &m_drafts;
    QWidget &m_page;
    QPointer<SubmitDialog> m_dialog;
    bool m_isChecking = false;
    /// Send was asked for during the check. It goes ahead only if the check turns up nothing new.
    bool m_sendsAfterCheck = false;
};

} // namespace proofdeck
