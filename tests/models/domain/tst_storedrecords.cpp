#include "models/domain/job.h"
#include "models/domain/proposaljson.h"
#include "models/domain/runjson.h"
#include "tests/support/testing.h"

#include <QJsonDocument>

using namespace proofdeck;

class TestStoredRecords : public QObject
{
    Q_OBJECT

    static QJsonObject replaced(const QJsonObject &record, const QByteArray &from, const QByteArray &to)
    {
        return QJsonDocument::fromJson(QJsonDocument(record).toJson().replace('"' + from + '"', '"' + to + '"'))
            .object();
    }

private slots:
    void anUnknownNameIsAnError()
    {
        Run run;
        run.proposals = {{ProposedReview{.verdict = Verdict::Approve, .comments = {{}}}}};
        const QJsonObject record = runJson(run);
        QCOMPARE(runJson(must(parseRun(record))), record);
        for (const char *name : {"review", "APPROVE", "waiting", "new", "conversation"})
            VERIFY_CONTAINS(errorText(parseRun(replaced(record, name, "later"))), "unknown value “later”");

        const QJsonObject job = jobJson({.state = Job::State::Queued});
        VERIFY_OK(parseJob(job));
        VERIFY_CONTAINS(errorText(parseJob(replaced(job, "queued", "later"))), "unknown value “later”");
        VERIFY_CONTAINS(errorText(parseJob(replaced(job, "comment", "later"))), "unknown value “later”");
        QVERIFY(!parseJob({}) && !parseRun({}));
    }

    void eachKindOfProposalKeepsItsKeys()
    {
        const QList<std::pair<ProposedAction, QJsonObject>> cases{
            {ProposedChanges{"abc", "Fix"}, {{"kind", "changes"}, {"subject", "abc"}, {"body", "Fix"}}},
            {ProposedLabelRemoval{"old"}, {{"kind", "remove-label"}, {"subject", "old"}}},
            {ProposedLabelAddition{"new", "More"}, {{"kind", "add-label"}, {"subject", "new"}, {"body", "More"}}},
            {ProposedIssue{"Bug", "Text", {"a"}},
             {{"kind", "issue"}, {"subject", "Bug"}, {"body", "Text"}, {"labels", QJsonArray{"a"}}}},
            {ProposedEdit{3, "Text"}, {{"kind", "edit"}, {"body", "Text"}, {"target", 3}}},
            {ProposedReview{Verdict::Approve, "Good"}, {{"kind", "review"}, {"body", "Good"}, {"verdict", "APPROVE"}}},
            {ProposedPull{"work", "Text"}, {{"kind", "pull-request"}, {"subject", "work"}, {"body", "Text"}}},
            {ProposedStage{IssueStage::Blocked}, {{"kind", "stage"}, {"subject", "blocked"}}},
            {ProposedComment{{}, "Text"}, {{"kind", "comment"}, {"body", "Text"}}},
            {ProposedReply{{7, "a.c 1"}, "Text", ProposedReply::Outcome::Fixed},
             {{"kind", "reply"}, {"subject", "a.c 1"}, {"body", "Text"}, {"target", 7}, {"outcome", "fixed"}}}};
        QCOMPARE(cases.size(), qsizetype(std::variant_size_v<ProposedAction>));
        for (const auto &[action, own] : cases) {
            QJsonObject record = QJsonDocument::fromJson(R"({"subject": "", "body": "", "target": null, "labels": [],
                "verdict": null, "comments": [], "key": "", "kept": true, "amended": false, "state": "waiting",
                "url": "", "secrets": [], "outcome": ""})")
                                     .object();
            for (const QString &key : own.keys())
                record.insert(key, own[key]);
            QCOMPARE(proposalJson({action}), record);
            QVERIFY(must(parseProposal(record)) == Proposal{action});
        }
        QVERIFY(!parseProposal({{"kind", "edit"}, {"state", "waiting"}}));
    }
};

PROOFDECK_TEST(TestStoredRecords)
#include "models/domain/proposaljson.h"
#include "tst_storedrecords.moc"
