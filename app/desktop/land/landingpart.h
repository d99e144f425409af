#pragma once

#include "app/desktop/land/editcommands.h"
#include "app/desktop/land/mergecontroller.h"
#include "app/desktop/review/pagepart.h"

namespace proofdeck {

/// What stands between a pull request and its merge, its stack, and the commands that edit and merge it.
class LandingPart : public PagePart
{
    Q_OBJECT

public:
    LandingPart(ReviewPage &page, Workspace &workspace);
    ~LandingPart() override { dropLoad(); }

    PageCommands commands() const override { return m_commands; }
    bool isLoading() const override { return m_receiver || m_merger.isSending() || m_edits.isSending(); }
    QString closingRisk() override;
    void wake() override { storeChanged(); }
    void storeChanged() override;
    void showLoaded(const OpenReview &opened, const SnapshotPtr &previous) override;

private:
    void load(bool keepsStack);
    void dropLoad();
    void showHeader();
    void stepThroughStack(int direction);

    ReviewPage &m_page;
    ReviewDocument &m_document;
    MergeController m_merger;
    EditCommands m_edits;
    PageCommands m_commands;
    QPushButton *m_mergeButton = pushButton(tr("Merge…"));
    /// The last that could be read.
    std::optional<Landing> m_landing;
    std::optional<ForgeReader> m_reader;
    /// Stands for the running load, whose result arrives only while this lives.
    std::unique_ptr<QObject> m_receiver;
};

} // namespace proofdeck
