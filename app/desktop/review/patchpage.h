#pragma once

#include "app/desktop/page.h"
#include "app/desktop/workspace.h"

class QTabBar;

namespace proofdeck {

/// A `.diff` or `.patch` file, read-only.
class PatchPage : public Page
{
    Q_OBJECT

public:
    /// The path must be absolute.
    PatchPage(Workspace &workspace, const PatchFile &patch);
    ~PatchPage() override;

    void wake() override;

private:
    void read();

    PatchFile m_patch;
    DiscussionHub m_hub;
    DiffRowModel m_rows;
    FilesPane *m_files;
    QTabBar *m_sections = nullptr;
    bool m_isAwake = false;
};

} // namespace proofdeck
