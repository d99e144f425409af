#pragma once

#include "app/desktop/review/reviewloader.h"
#include "views/review/labelpicker.h"

namespace proofdeck {

/// Runs the label picker, and asks before any change that touches automation.
class LabelController : public QObject
{
    Q_OBJECT

public:
    LabelController(ReviewDocument &document, ReviewLoader &loader, QWidget &page);

    void openPicker();
    /// Adds one label by name, after asking.
    void addLabel(const QString &name);

signals:
    void automationRequested();
    /// The label of `addLabel` is on.
    void labelAdded();
    /// For a failure that no picker is open to show.
    void failed(const proofdeck::Error &error);

private:
    struct Request
    {
        LabelState seen;
        QList<Label> add;
        QList<Label> remove;
        /// The picker that it came from, if it came from one.
        std::optional<QPointer<LabelPicker>> picker;
    };

    void loadState(const std::function<void(const LabelState &)> &done);
    /// `agreed` are the effects that the person has confirmed.
    void apply(const Request &request, const QString &agreed = {});
    void finish(const Request &request, const Result<LabelState> &state);
    void showError(const Error &error);

    ReviewDocument &m_document;
    ReviewLoader &m_loader;
    QWidget &m_page;
    QPointer<LabelPicker> m_picker;
};

} // namespace proofdeck
