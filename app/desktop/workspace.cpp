#include "app/desktop/workspace.h"

#include "app/system/freememory.h"
#include <QJsonObject>
#include <QThreadPool>

namespace proofdeck {

namespace {

/// In the order of `Appearance::Mode`.
QStringList themeModeNames()
{
    return {u"system"_s, u"light"_s, u"dark"_s};
}

Appearance::Mode storedThemeMode(const StateStore &state)
{
    return static_cast<Appearance::Mode>(
        std::max<qsizetype>(0, themeModeNames().indexOf(state.value(u"theme"_s).toString())));
}

FilesPane::Options storedDiffOptions(const StateStore &state)
{
    const QJsonValue stored = state.value(u"diff"_s);
    const FilesPane::Options usual;
    return {stored["split"_L1].toBool(usual.split), stored["wrap"_L1].toBool(usual.wraps),
            stored["tree_width"_L1].toInt(usual.treeWidth), stored["hide_whitespace"_L1].toBool(usual.hidesWhitespace),
            stored["reading_order"_L1].toBool(usual.usesReadingOrder)};
}

void storeDiffOptions(const StateStore &state, const FilesPane::Options &options)
{
    state.setValue(u"diff"_s,
                   QJsonObject{{u"split"_s, options.split},
                               {u"wrap"_s, options.wraps},
                               {u"tree_width"_s, options.treeWidth},
                               {u"hide_whitespace"_s, options.hidesWhitespace},
                               {u"reading_order"_s, options.usesReadingOrder}});
}

} // namespace

Workspace::Workspace(Services services)
    : m_services(std::move(services))
    , m_state(m_services.database)
    , m_appearance(storedThemeMode(m_state))
{
    keepLittleFreeMemory();
    // Qt 6.4 paints large areas on this pool, so a frame would wait for our long work if that could fill it.
    constexpr int spareThreads = 6;
    QThreadPool::globalInstance()->setMaxThreadCount(QThread::idealThreadCount() + spareThreads);
    Appearance::setZoom(m_state.value(u"zoom"_s).toInt());
    Appearance::setCodeStyle(codeFamily(), m_state.value(u"tab_width"_s).toInt());
    connect(&m_storeWatcher, &StoreWatcher::changedElsewhere, this, &Workspace::storeChanged);
    connect(&m_storeWatcher, &StoreWatcher::changedElsewhere, &m_outbox, &OutboxSender::refresh);
    connect(&m_outbox, &OutboxSender::sent, this, &Workspace::inboxOutdated);
    connect(&m_storeWatcher, &StoreWatcher::changedElsewhere, &m_merges, &MergeWaiter::refresh);
    connect(&m_merges, &MergeWaiter::ended, this, &Workspace::inboxOutdated);
}

Workspace::~Workspace()
{
    m_services.network->close();
    m_services.cache.flush();
}

void Workspace::setThemeMode(Appearance::Mode mode)
{
    m_appearance.setMode(mode);
    m_state.setValue(u"theme"_s, themeModeNames().at(static_cast<int>(mode)));
}

void Workspace::setZoom(int steps) const
{
    Appearance::setZoom(steps);
    m_state.setValue(u"zoom"_s, Appearance::zoom());
}

QString Workspace::codeFamily() const
{
    return m_state.value(u"code_font"_s).toString();
}

void Workspace::setCodeStyle(const QString &family, int tabWidth) const
{
    Appearance::setCodeStyle(family, tabWidth);
    m_state.setValue(u"code_font"_s, family);
    m_state.setValue(u"tab_width"_s, tabWidth);
}

FilesPane::Options Workspace::diffOptions() const
{
    return storedDiffOptions(m_state);
}

void Workspace::setDiffOptions(const FilesPane::Options &options)
{
    storeDiffOptions(m_state, options);
    emit diffOptionsChosen(options);
}

FilesPane *Workspace::makeFilesPane(DiffRowModel &rows, CardContext &context, bool takesComments) const
{
    // Changes that are about to be pushed, or applied, always open with their whitespace.
    const auto suited = [=](FilesPane::Options options) {
        options.hidesWhitespace = options.hidesWhitespace && takesComments;
        return options;
    };
    auto *pane = new FilesPane(rows, context, suited(diffOptions()), takesComments);
    connect(this, &Workspace::diffOptionsChosen, pane,
            [=](const FilesPane::Options &options) { pane->setOptions(suited(options)); });
    connect(pane, &FilesPane::optionsChanged, pane, [=, state = m_state](FilesPane::Options options) {
        if (!takesComments)
            options.hidesWhitespace = storedDiffOptions(state).hidesWhitespace;
        storeDiffOptions(state, options);
    });
    return pane;
}

} // namespace proofdeck
