#include "tests/support/gitea.h"

#include "tests/support/testing.h"

namespace proofdeck {

QString TestPull::link() const
{
    return ref.repo.webUrl().toString() + "/pulls/" + QString::number(ref.number);
}

QString TestPull::route() const
{
    return "/repos/" + ref.repo.fullName() + "/pulls/" + QString::number(ref.number);
}

QString TestPull::issueRoute() const
{
    return route().replace("/pulls/", "/issues/");
}

Gitea::Gitea(const QJsonObject &startOptions) : FixtureProcess("forgefixture")
{
    call("start", startOptions);
    m_server = must(parseServer(call("proxy")["url"].toString()));
    for (const char *user : {"alice", "bob", "carol", "bot"})
        call("user", {{"name", user}});
    const QJsonObject files{
        {"a.txt", numberedLines(1, 60)}, {"b.txt", numberedLines(101, 160)}, {"old.txt", numberedLines(201, 260)}};
    call("repo",
         {{"user", "alice"}, {"name", "code"}, {"files", files}, {"writers", QJsonArray{"bob", "carol", "bot"}}});
}

QJsonValue Gitea::api(const QString &user, const QString &method, const QString &route, const QJsonValue &body)
{
    const QJsonValue reply = call("api", {{"user", user}, {"method", method}, {"path", route}, {"body", body}});
    if (reply["status"].toInt() >= 300)
        throw std::runtime_error(QString(route + ": " + reply["text"].toString()).toStdString());
    return reply["json"];
}

TestPull Gitea::openPull(const QJsonObject &files)
{
    const QJsonValue pull = call(
        "pull", {{"repo", "alice/code"}, {"files", files.isEmpty() ? QJsonObject{{"a.txt", sampleChange()}} : files}});
    return {{{m_server, "alice", "code"}, pull["number"].toInt()}, pull["branch"].toString(), pull["head"].toString()};
}

TestPull Gitea::openIssue(const QString &title)
{
    return {{{m_server, "alice", "code"},
             api("bob", "POST", "/repos/alice/code/issues", QJsonObject{{"title", title}})["number"].toInt()}};
}

QString Gitea::comment(const TestPull &topic, const QString &user, const QString &body)
{
    return QString::number(
        api(user, "POST", topic.issueRoute() + "/comments", QJsonObject{{"body", body}})["id"].toInteger());
}

QString Gitea::sampleChange()
{
    return numberedLines(1, 60).replace("line 10\n", "ten\nten and a half\n").remove("line 40\n");
}

void Gitea::push(TestPull &pull, const QJsonObject &files, bool amend)
{
    pull.head =
        call("push",
             {{"repo", pull.ref.repo.fullName()}, {"branch", pull.branch}, {"files", files}, {"amend", amend}})["sha"]
            .toString();
}

void Gitea::catchUp(TestPull &pull, const QString &how, const QJsonObject &resolved)
{
    pull.head =
        call("catch_up", {{"repo", "alice/code"}, {"branch", pull.branch}, {"how", how}, {"resolved", resolved}})["sha"]
            .toString();
}

void Gitea::pushToMain(const QJsonObject &files)
{
    call("push", {{"repo", "alice/code"}, {"branch", "main"}, {"files", files}});
}

void Gitea::webReview(const TestPull &pull, const QString &user)
{
    call("web_review",
         {{"user", user},
          {"repo", "alice/code"},
          {"number", pull.ref.number},
          {"verdict", "reject"},
          {"body", "Not yet"}});
}

void Gitea::goOffline()
{
    for (const char *method : {"GET", "POST"})
        fault(method, "", "lose_request", {{"count", 1'000'000}});
}

qint64 Gitea::webComment(const TestPull &pull, const QString &user, const QString &side, int line, const QString &body,
                         bool pending)
{
    return call("web_comment",
                {{"user", user},
                 {"repo", pull.ref.repo.fullName()},
                 {"number", pull.ref.number},
                 {"path", "a.txt"},
                 {"side", side},
                 {"line", line},
                 {"body", body},
                 {"pending", pending}})["id"]
        .toInteger();
}

void Gitea::fault(const QString &method, const QString &path, const QString &action, QJsonObject more)
{
    more.insert("method", method);
    more.insert("path", path);
    more.insert("action", action);
    call("fault", more);
}

int Gitea::countRequests(const QString &method, const QString &pathEnd)
{
    int count = 0;
    for (const QJsonValue request : call("requests").toArray()) {
        const QString path = request["path"].toString();
        const bool matches = path.endsWith(pathEnd) || path.section('?', 0, 0).endsWith(pathEnd);
        count += request["method"] == method && matches ? 1 : 0;
    }
    return count;
}

QStringList Gitea::reviews(const TestPull &pull, const QString &user)
{
    QStringList found;
    for (const QJsonValue review : api(user, "GET", pull.route() + "/reviews").toArray()) {
        if (review["user"]["login"] != user)
            continue;
        QMap<qint64, QString> parts{
            {0, QString(review["state"].toString() + ' ' + review["body"].toString()).trimmed()}};
        const QString route = pull.route() + QString("/reviews/%1/comments").arg(review["id"].toInteger());
        for (const QJsonValue comment : api(user, "GET", route).toArray()) {
            const int oldLine = comment["original_position"].toInt();
            parts.insert(comment["id"].toInteger(),
                         QString("%1 %2 %3: %4")
                             .arg(comment["path"].toString(), oldLine > 0 ? "old" : "new",
                                  QString::number(oldLine + comment["position"].toInt()), comment["body"].toString()));
        }
        found.append(parts.values().join(" | "));
    }
    return found;
}

QStringList Gitea::comments(const TestPull &pull)
{
    QStringList bodies;
    for (const QJsonValue comment : api("alice", "GET", pull.issueRoute() + "/comments").toArray())
        bodies.append(comment["body"].toString());
    return bodies;
}

QStringList Gitea::labels(const TestPull &topic)
{
    QStringList names;
    for (const QJsonValue label : api("alice", "GET", topic.issueRoute() + "/labels").toArray())
        names.append(label["name"].toString());
    names.sort();
    return names;
}

void Gitea::setLabel(const TestPull &topic, const QString &name, bool isApplied)
{
    call("set_label",
         {{"repo", "alice/code"},
          {"number", topic.ref.number},
          {"user", "carol"},
          {"name", name},
          {"applied", isApplied}});
}

void Gitea::addStageLabels()
{
    for (const char *name : {"agent/planning", "agent/planned", "agent/ready", "agent/in progress", "Status/Blocked"})
        call("label", {{"repo", "alice/code"}, {"name", name}});
}

QList<TestPull> Gitea::pullsOfIssue(const TestPull &issue)
{
    const QString branch = QString("agent/issue-%1").arg(issue.ref.number);
    QList<TestPull> pulls;
    for (const QJsonValue pull : api("alice", "GET", "/repos/alice/code/pulls?state=open").toArray()) {
        if (pull["head"]["ref"] == branch)
            pulls.append({{issue.ref.repo, pull["number"].toInt()}, branch, pull["head"]["sha"].toString()});
    }
    return pulls;
}

} // namespace proofdeck
