#pragma once

#include "app/desktop/topicloader.h"
#include "app/store/progressstore.h"

namespace proofdeck {

/// Keeps the reader's place between visits: viewed files, read comments, and the heads that were seen.
class ProgressKeeper : public QObject
{
    Q_OBJECT

public:
    ProgressKeeper(TopicDocument &document, const TopicLoader &loader);

    /// By its index in the rows. The mark belongs to the file's whole change in the pull request.
    void toggleViewed(int file);
    [[nodiscard]] QList<Version> seenVersions() const;

signals:
    void failed(const proofdeck::Error &error);

private:
    [[nodiscard]] QString changeOf(const FileDiff &shown) const;
    void showViewed();
    void noteSnapshot();

    TopicDocument &m_document;
    ProgressStore m_store;
    QHash<QString, QString> m_viewed;
};

} // namespace proofdeck
