#include "app/desktop/topic/labelcontroller.h"

#include "app/review/account/accounts.h"
#include "app/review/send/relabel.h"
#include "views/widgets/question.h"

namespace proofdeck {

namespace {

Task<LabelState> fetchLabelState(Services services, TopicRef ref)
{
    const auto forge = co_await connectTo(services, ref.repo.server);
    if (!forge)
        co_return failure(forge);
    co_return co_await loadLabelStateWithDuties(services, *forge, ref);
}

} // namespace

LabelController::LabelController(ReviewDocument &document, ReviewLoader &loader, QWidget &page)
    : m_document(document)
    , m_loader(loader)
    , m_page(page)
{
}

void LabelController::openPicker()
{
    m_picker = new LabelPicker(&m_page);
    connect(m_picker, &QDialog::finished, this, [this] { m_picker = nullptr; });
    connect(m_picker, &LabelPicker::automationRequested, this, &LabelController::automationRequested);
    connect(m_picker, &LabelPicker::applyRequested, this, [this] {
        const LabelChange change = m_picker->model().change();
        apply({m_picker->model().state(), change.added, change.removed, m_picker});
    });
    m_picker->open();
    loadState([picker = m_picker](const LabelState &state) {
        if (picker)
            picker->setState(state);
    });
}

void LabelController::addLabel(const QString &name)
{
    loadState([this, name](const LabelState &state) {
        if (const auto labels = findLabels(state, {name}, false))
            apply({state, *labels, {}, std::nullopt});
        else
            showError(labels.error());
    });
}

void LabelController::loadState(const std::function<void(const LabelState &)> &done)
{
    whenDone(fetchLabelState(m_document.services, m_document.topicRef()), this,
             [this, done](const Result<LabelState> &state) {
                 if (state)
                     done(*state);
                 else
                     showError(state.error());
             });
}

void LabelController::apply(const Request &request, const QString &agreed)
{
    if (request.picker && *request.picker)
        (*request.picker)->setBusy(true);
    const auto consents = [agreed](const QStringList &effects) { return effects.join(u'\n') == agreed; };
    whenDone(changeLabels(m_document.services, request.seen, request.add, request.remove, consents), this,
             std::bind_front(&LabelController::finish, this, request));
}

void LabelController::finish(const Request &request, const Result<LabelState> &state)
{
    LabelPicker *picker = request.picker == m_picker ? m_picker.data() : nullptr;
    if (picker)
        picker->setBusy(false);
    if (!state && state.error().kind == Error::Kind::NeedsConsent) {
        // Closing the picker called the change off.
        if (picker || !request.picker)
            askFirst(picker ? picker : &m_page, tr("These labels control the repository's bot"), state.error().message,
                     tr("&Change the labels"),
                     [this, request, effects = state.error().message] { apply(request, effects); });
        return;
    }
    // Also after a failure, since some of the labels may have changed.
    m_loader.load();
    if (!state)
        showError(state.error());
    else if (picker)
        picker->accept();
    else if (!request.picker)
        emit labelAdded();
}

void LabelController::showError(const Error &error)
{
    if (!m_picker) {
        emit failed(error);
        return;
    }
    m_picker->banner().showMessage(Banner::Tone::Danger, error.text());
    m_picker->setBusy(m_picker->model().rowCount() == 0);
}

} // namespace proofdeck
