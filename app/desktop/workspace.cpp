#include "app/desktop/workspace.h"

#include <QJsonObject>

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

} // namespace

Workspace::Workspace(Services services)
    : m_services(std::move(services))
    , m_state(m_services.database)
    , m_appearance(storedThemeMode(m_state))
{
    Appearance::setZoom(m_state.value(u"zoom"_s).toInt());
    connect(&m_storeWatcher, &StoreWatcher::changedElsewhere, this, &Workspace::storeChanged);
    connect(&m_storeWatcher, &StoreWatcher::changedElsewhere, &m_outbox, &OutboxSender::refresh);
    connect(&m_outbox, &OutboxSender::sent, this, &Workspace::reviewSubmitted);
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

FilesPane *Workspace::makeFilesPane(DiffRowModel &rows, CardContext &context, bool takesComments) const
{
    const QJsonValue stored = m_state.value(u"diff"_s);
    const FilesPane::Options usual;
    auto *pane = new FilesPane(rows, context,
                               {stored["split"_L1].toBool(usual.split), stored["wrap"_L1].toBool(usual.wraps),
                                stored["tree_width"_L1].toInt(usual.treeWidth),
                                takesComments && stored["hide_whitespace"_L1].toBool()},
                               takesComments);
    QObject::connect(pane, &FilesPane::optionsChanged, pane, [=, state = m_state](const FilesPane::Options &options) {
        const bool hides =
            takesComments ? options.hidesWhitespace : state.value(u"diff"_s)["hide_whitespace"_L1].toBool();
        state.setValue(u"diff"_s,
                       QJsonObject{{u"split"_s, options.split},
                                   {u"wrap"_s, options.wraps},
                                   {u"tree_width"_s, options.treeWidth},
                                   {u"hide_whitespace"_s, hides}});
    });
    return pane;
}

} // namespace proofdeck
