#include "app/desktop/review/patchpage.h"

#include "app/review/inputfile.h"
#include "views/review/topicheader.h"
#include "views/widgets/statepane.h"

#include <QFileInfo>

namespace proofdeck {

PatchPage::PatchPage(Workspace &workspace, const PatchFile &patch)
    : Page(QUrl::fromLocalFile(patch.path).toString(), QFileInfo(patch.path).fileName())
    , m_patch(patch)
    , m_hub({}, workspace.highlighter())
    , m_files(workspace.makeFilesPane(m_rows, m_hub, false))
{
    auto *header = new TopicHeader;
    header->showTitle(reference(), tr("read-only"));
    header->setToolTip(toolTipText(patch.path));
    header->addSectionWidget(m_files->toolBar());
    m_sections = &header->sections();
    m_sections->addTab(tr("Files"));
    QVBoxLayout *layout = column(this);
    layout->addWidget(header);
    layout->addWidget(m_files, 1);
    setFocusProxy(m_files);

    PageCommands commands = m_files->commands();
    commands.view.prepend(addPageAction(tr("Refresh"), {Qt::Key_F5}, [this] { read(); }));
    setCommands(commands);
    connect(&m_files->placeholder(), &StatePane::retryRequested, this, &PatchPage::read);
}

PatchPage::~PatchPage()
{
    destroyViews();
}

void PatchPage::wake()
{
    if (!std::exchange(m_isAwake, true))
        read();
}

void PatchPage::read()
{
    const auto diff = openPatch(m_patch);
    if (!diff)
        m_files->placeholder().showError(tr("Cannot open %1").arg(reference()), diff.error());
    m_rows.setDiff(diff.value_or(Diff()), false);
    m_sections->setTabText(0, tr("Files  %1").arg(m_rows.fileCount()));
}

} // namespace proofdeck
