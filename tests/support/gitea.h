#pragma once

#include "models/domain/target.h"
#include "tests/support/fixtureprocess.h"

#include <QJsonArray>

namespace proofdeck {

struct TestPull
{
    /// Through the proxy.
    TopicRef ref;
    QString branch;
    QString head;

    [[nodiscard]] QString link() const;
    [[nodiscard]] QString route() const;
    [[nodiscard]] QString issueRoute() const;
};

/// A real server on loopback, behind a proxy that can inject faults; see `forgefixture/operations.py`.
/// `alice` owns the public `alice/code`, where `bob`, `carol` and `bot` may write. Its `a.txt`, `b.txt` and `old.txt`
/// hold 60 numbered lines each. A call that fails throws.
class Gitea : public FixtureProcess
{
public:
    explicit Gitea(const QJsonObject &startOptions = {});

    /// Past the proxy. Throws for an error status.
    QJsonValue api(const QString &user, const QString &method, const QString &route, const QJsonValue &body = {});

    /// The proxy's address.
    [[nodiscard]] const QUrl &server() const { return m_server; }
    [[nodiscard]] QString token(const QString &user) { return call("user", {{"name", user}})["token"].toString(); }

    /// By alice. Without `files` it is `sampleChange`.
    TestPull openPull(const QJsonObject &files = {});
    /// By bob.
    TestPull openIssue(const QString &title);
    /// In the conversation. Gives its id.
    QString comment(const TestPull &topic, const QString &user, const QString &body);
    /// As carol.
    void setLabel(const TestPull &topic, const QString &name, bool isApplied = true);
    /// The labels that the agent's work on an issue moves, under their usual names.
    void addStageLabels();
    /// The open ones from the agent's branch for that issue.
    [[nodiscard]] QList<TestPull> pullsOfIssue(const TestPull &issue);
    /// In `a.txt`, line 10 becomes "ten" and "ten and a half", and line 40 goes.
    [[nodiscard]] static QString sampleChange();
    void push(TestPull &pull, const QJsonObject &files, bool amend = false);
    /// Takes in `main` by "rebase" or "merge". `resolved` ends the conflict that this must then have.
    void catchUp(TestPull &pull, const QString &how, const QJsonObject &resolved = {});
    void pushToMain(const QJsonObject &files);
    /// In the browser, with a summary.
    void webReview(const TestPull &pull, const QString &user);
    /// Every request is lost, until `heal` is called.
    void goOffline();
    /// As a browser posts it.
    qint64 webComment(const TestPull &pull, const QString &user, const QString &side, int line, const QString &body,
                      bool pending = false);

    void fault(const QString &method, const QString &path, const QString &action, QJsonObject more = {});
    /// How many matching requests reached the proxy since this was last asked.
    [[nodiscard]] int countRequests(const QString &method, const QString &pathEnd);

    /// What the API says of a user's reviews, each as "STATE body | path side line: body | …".
    [[nodiscard]] QStringList reviews(const TestPull &pull, const QString &user = "bob");
    /// The bodies of the conversation's comments.
    [[nodiscard]] QStringList comments(const TestPull &pull);
    /// Sorted.
    [[nodiscard]] QStringList labels(const TestPull &topic);

private:
    QUrl m_server;
};

} // namespace proofdeck
