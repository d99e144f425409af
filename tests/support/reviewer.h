#pragma once

#include "app/review/account/accounts.h"
#include "app/review/account/ownership.h"
#include "app/review/load/forgereader.h"
#include "app/review/load/open.h"
#include "app/review/place.h"
#include "app/review/send/submit.h"
#include "app/store/draftstore.h"
#include "tests/support/gitea.h"
#include "tests/support/testing.h"

namespace proofdeck {

/// Bob with a store of his own, working on one pull request through the use cases.
class Reviewer
{
public:
    Reviewer(Gitea &gitea, const TestPull &pull)
        : m_services(servicesUnder(m_home.path(), gitea.server(), gitea.token("bob")))
        , m_ref(pull.ref)
    {
        reload();
    }
    ~Reviewer() { m_services.network->close(); }
    Q_DISABLE_COPY_MOVE(Reviewer)

    [[nodiscard]] const Services &services() const { return m_services; }
    [[nodiscard]] const SnapshotPtr &snapshot() const { return m_snapshot; }
    [[nodiscard]] DraftStore store() const { return draftStore(m_services, m_ref); }
    [[nodiscard]] ReviewDraft draft() const { return must(store().load()); }

    OpenReview reload()
    {
        OpenReview opened = must(await(openTopic(m_services, forge(), m_ref)));
        m_snapshot = opened.snapshot;
        return opened;
    }

    qint64 write(const LineRange &range, const QString &body) const
    {
        return must(
            store().addComment(must(await(commentOnLines(files(), m_snapshot, range, body))).comment.anchor, body));
    }

    /// The stored draft on the snapshot that was last loaded.
    [[nodiscard]] ReviewPlan plan(Verdict verdict = Verdict::Comment) const
    {
        ReviewPlan plan = planOf(draft(), must(await(placeDraft(files(), m_snapshot, draft()))));
        plan.verdict = verdict;
        return plan;
    }

    [[nodiscard]] Result<Receipt> submit(const ReviewPlan &plan) const
    {
        return await(submitReview(m_services, m_snapshot, plan));
    }

private:
    [[nodiscard]] ForgePtr forge() const { return must(await(connectTo(m_services, m_ref.repo.server))); }
    [[nodiscard]] FileStore files() const { return forgeFiles(forge(), m_ref.repo); }

    QTemporaryDir m_home;
    Services m_services;
    TopicRef m_ref;
    SnapshotPtr m_snapshot;
};

} // namespace proofdeck
