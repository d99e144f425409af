#pragma once

#include "app/desktop/page.h"
#include "app/desktop/review/draftcontroller.h"
#include "app/desktop/review/filefetcher.h"
#include "app/desktop/review/jumphistory.h"
#include "app/desktop/review/pagepart.h"
#include "app/desktop/review/reviewloader.h"
#include "app/desktop/workspace.h"
#include "views/review/topicheader.h"
#include "views/widgets/lazystack.h"
#include "views/widgets/statepane.h"
#include "views/widgets/toast.h"

#include <QMenu>
#include <QProgressBar>

namespace proofdeck {

/// The page for changes from any `ChangeSource`. It loads them and shows their files; all else is a `PagePart`.
class ReviewPage : public Page
{
    Q_OBJECT

public:
    /// In the order of the tabs.
    enum Section { Conversation, Files, Commits, AgentResult, Checks, Checklist, SectionCount };

    /// Without parts. `makeReviewPage` gives it those of its kind.
    ReviewPage(Workspace &workspace, const ReviewId &id);
    ~ReviewPage() override;

    /// Passes the page itself before `arguments`.
    template<typename Part, typename... Arguments>
    Part &addPart(Arguments &&...arguments)
    {
        auto part = std::make_unique<Part>(*this, std::forward<Arguments>(arguments)...);
        Part &added = *part;
        m_parts.push_back(std::move(part));
        collectCommands();
        return added;
    }

    /// Null if it has none of that type.
    template<typename Part>
    [[nodiscard]] Part *part() const
    {
        for (const auto &candidate : m_parts) {
            if (auto *found = qobject_cast<Part *>(candidate.get()))
                return found;
        }
        return nullptr;
    }

    [[nodiscard]] ReviewDocument &document() { return m_document; }
    [[nodiscard]] ReviewLoader &loader() { return m_loader; }
    [[nodiscard]] DraftController &drafts() { return m_drafts; }
    [[nodiscard]] JumpHistory &history() { return m_history; }
    [[nodiscard]] TopicHeader &header() const { return *m_header; }
    [[nodiscard]] FilesPane &files() const { return *m_files; }
    [[nodiscard]] Banner &banner() const { return *m_banner; }
    [[nodiscard]] Toast &toast() const { return *m_toast; }
    [[nodiscard]] QAction *refreshAction() const { return m_refresh; }
    [[nodiscard]] bool isLoading() const;
    /// Closing it now would lose nothing.
    [[nodiscard]] bool isSafeToClose() { return closingRisk().isEmpty(); }
    [[nodiscard]] Section currentSection() const { return static_cast<Section>(m_header->sections().currentIndex()); }
    /// The same, except during the jump to another.
    [[nodiscard]] Section shownSection() const { return m_shownSection; }
    /// Null if it has no such section.
    [[nodiscard]] QWidget *sectionView(Section section) const { return m_sections.at(section).view; }

    /// Gives a section its view, and its key a name. The tab shows once `setSectionVisible` says so.
    void addSection(Section section, QWidget *view, const QString &name);
    /// For a section that was added with null, since most pages never need its view. Call it before the tab shows.
    void setSectionView(Section section, QWidget *view);
    void setSectionVisible(Section section, bool isVisible);
    /// One more under the page's own, for news that no other message may replace.
    [[nodiscard]] Banner *addBanner();
    void setSectionCount(Section section, qsizetype count);
    void showSection(Section section);
    void addSidePanel(QWidget *panel);
    /// One only. It lies under the section, or fills the page in its place.
    void addBottomPanel(QWidget *panel);
    void showBottomPanel(bool isShown, bool fillsPage);

    /// Loads afresh, in place of the load that the first `wake` would start.
    void loadThen(ReviewLoader::Callback done);
    /// Brings a card to the front, in the diff if that has it, and else in the conversation.
    void reveal(EntryId entry, bool composes = false);
    void showError(const Error &error);
    /// Briefly, as the answer to a key.
    void showHint(const QString &message);

    void wake() override;
    bool agreesToClose() override;
    void accountsChanged() override;
    void storeChanged() override;
    bool pickFile() override;
    QJsonObject place() const override;

signals:
    void sectionShown(proofdeck::ReviewPage::Section section);
    void signInWanted();

protected:
    void paintEvent(QPaintEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;

private:
    struct SectionView
    {
        QWidget *view = nullptr;
        QString name;
        QAction *action = nullptr;
    };

    void layOutViews();
    void connectLoader();
    void collectCommands();
    [[nodiscard]] QString closingRisk();

    void followLink(const QUrl &url);
    void showCurrentSection();
    void showLoading();
    void showLoaded(const OpenReview &opened, const SnapshotPtr &previous);
    void showLoadError(const Error &error);

    ReviewDocument m_document;
    DraftController m_drafts;
    ReviewLoader m_loader;
    JumpHistory m_history;

    TopicHeader *m_header = new TopicHeader;
    QProgressBar *m_progress = new QProgressBar(this);
    Banner *m_banner = new Banner(true);
    Toast *m_toast = new Toast(*this);
    QSplitter *m_splitter = new QSplitter;
    QSplitter *m_sectionSplitter = new QSplitter(Qt::Vertical);
    LazyStack *m_stack = new LazyStack;
    FilesPane *m_files;
    StatePane *m_state = new StatePane;
    std::array<SectionView, SectionCount> m_sections;
    Section m_shownSection = Files;
    QMenu *m_sectionMenu = new QMenu(tr("Sections"), this);
    QAction *m_refresh;

    std::optional<FileFetcher> m_fetcher;
    std::vector<std::unique_ptr<PagePart>> m_parts;
    /// What the banner says of the last load, if that failed.
    QString m_refreshError;
    bool m_isAwake = false;
    bool m_hasRefusedToClose = false;
};

} // namespace proofdeck
