#include "models/domain/job.h"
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
        run.proposals = {{.kind = Proposal::Kind::Review, .verdict = Verdict::Approve, .comments = {{}}}};
        const QJsonObject record = runJson(run);
        QCOMPARE(runJson(must(parseRun(record))), record);
        for (const char *name : {"review", "APPROVE", "waiting", "new"})
            VERIFY_CONTAINS(errorText(parseRun(replaced(record, name, "later"))), "unknown value “later”");

        const QJsonObject job = jobJson({.state = Job::State::Queued});
        VERIFY_OK(parseJob(job));
        VERIFY_CONTAINS(errorText(parseJob(replaced(job, "queued", "later"))), "unknown value “later”");
        QVERIFY(!parseJob({}) && !parseRun({}));
    }
};

PROOFDECK_TEST(TestStoredRecords)
#include "tst_storedrecords.moc"
