#include "app/desktop/code/clonecontroller.h"

#include "app/code/search.h"
#include "views/widgets/icons.h"
#include "views/widgets/widgets.h"

#include <QTimer>

namespace proofdeck {

namespace {

using CloneWithPaths = std::pair<Clone, QStringList>;

Task<CloneWithPaths> fetchRevision(CodeStore code, LifetimePtr lifetime, Revision revision)
{
    const auto clone = co_await code.open(lifetime, {revision.head, revision.mergeBase});
    if (!clone)
        co_return failure(clone);
    const auto paths = co_await listFiles(*clone, revision.head);
    if (!paths)
        co_return failure(paths);
    co_return CloneWithPaths{*clone, *paths};
}

} // namespace

CloneController::CloneController(ReviewDocument &document, const ReviewLoader &loader)
    : m_document(document)
    , m_fetch(document.services.network)
{
    setLook(m_button, "segment");
    m_button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_button->setFocusPolicy(Qt::NoFocus);
    m_button->hide();
    connect(m_button, &QToolButton::clicked, this, [this] {
        if (!isFetching())
            fetch(true);
    });
    // What the reader sees first goes first.
    connect(&loader, &ReviewLoader::settled, this,
            [this] { QTimer::singleShot(std::chrono::milliseconds(250), this, [this] { fetch(false); }); });
}

Result<CodeStore> CloneController::code()
{
    if (!m_document.snapshot)
        return failure(Error::Kind::BadInput, tr("This is still loading."));
    const auto store = m_document.source->code(*m_document.snapshot);
    if (!store)
        return failure(Error::Kind::BadInput,
                       m_document.id.topic() ? tr("An issue has no code to look in.")
                                             : tr("A patch file holds only its changes, and not the repository."));
    // A task can outlive this object, and is cancelled while the page is being taken apart.
    const QPointer<CloneController> self(this);
    const auto later = [self](const std::function<void()> &run) {
        if (self)
            QMetaObject::invokeMethod(self, run, Qt::QueuedConnection);
    };
    return store->heardBy({.progressed = [=](int percent) { later([=] { self->showProgress(percent); }); },
                           .ended = [=](bool hasSucceeded) { later([=] { self->noteFetchEnded(hasSucceeded); }); },
                           .warned = [=](const Error &warning) { later([=] { emit self->warned(warning); }); }});
}

void CloneController::fetch(bool wasAskedFor)
{
    const Revision revision = m_document.revision;
    const auto store = code();
    // A server that has said no would say so again at each refresh.
    const bool isHopeless = m_error && !m_error->isOutage() && m_error->kind != Error::Kind::Server && !wasAskedFor;
    if (!store || (m_wanted == revision && (isFetching() || isReady() || isHopeless)))
        return;
    m_wanted = revision;
    const auto make = [&](const LifetimePtr &lifetime) {
        return fetchRevision(*store, wasAskedFor ? lifetime : Lifetime::inBackground(*lifetime), revision);
    };
    m_fetch.start(make, [=, this](const Result<CloneWithPaths> &fetched) {
        m_error = fetched ? std::nullopt : std::optional(fetched.error());
        showOutcome();
        if (!fetched) {
            if (wasAskedFor)
                emit warned(*m_error);
            return;
        }
        m_fetched = revision;
        m_paths = fetched->second;
        if (isReady())
            emit ready(fetched->first);
    });
}

void CloneController::showProgress(int percent)
{
    const QString text = percent > 0 ? tr("Fetching the code: %1%").arg(percent) : tr("Fetching the code…");
    m_button->setIcon(icon(u"clock"_s));
    m_button->setText(text);
    m_button->setToolTip(tr("For definitions, uses and searches. You can read meanwhile."));
    m_button->show();
    emit progressed(text);
}

void CloneController::noteFetchEnded(bool hasSucceeded)
{
    // The fetch for a question has worked where the one in the background had not.
    if (hasSucceeded && std::exchange(m_error, std::nullopt))
        fetch(false);
    showOutcome();
}

void CloneController::showOutcome()
{
    m_button->setVisible(m_error.has_value());
    if (!m_error)
        return;
    m_button->setIcon(icon(u"warning"_s, &Theme::warning));
    m_button->setText(m_error->kind == Error::Kind::TooLarge ? tr("Too large for the cache") : tr("Code not fetched"));
    m_button->setToolTip(toolTipText(m_error->text()));
}

} // namespace proofdeck
