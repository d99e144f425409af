#pragma once

#include "app/desktop/review/reviewloader.h"

namespace proofdeck {

/// Keeps an open topic fresh. Once a minute it asks for the topic alone, and it reads everything when that has changed,
/// while checks run, and every fifth time, since edits leave no sign there.
class TopicRefresher : public QObject
{
    Q_OBJECT

public:
    TopicRefresher(ReviewDocument &document, ReviewLoader &loader);

private:
    void restart(bool hasFailed, std::chrono::seconds delay);
    void poll();

    ReviewDocument &m_document;
    ReviewLoader &m_loader;
    /// Stands for the next alarm and its request, which go with it.
    std::unique_ptr<QObject> m_next;
    int m_pollsSinceLoad = 0;
    /// How many more early loads a new head gets, whose checks have yet to be reported.
    int m_looksForChecks = 0;
    bool m_hasFailed = false;
};

} // namespace proofdeck
