#include "tests/support/gitea.h"

#include "tests/support/testing.h"

#include <QJsonDocument>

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

Gitea::Gitea(const QJsonObject &startOptions)
{
    m_fixture.setWorkingDirectory(SUPPORT_FOLDER);
    m_fixture.setProcessChannelMode(QProcess::ForwardedErrorChannel);
    m_fixture.start(PYTHON, {"-B", "-m", "forgefixture"});
    call("start", startOptions);
    m_server = must(parseServer(call("proxy")["url"].toString()));
    for (const char *user : {"alice", "bob", "carol"})
        call("user", {{"name", user}});
    const QJsonObject files{
        {"a.txt", numberedLines(1, 60)}, {"b.txt", numberedLines(101, 160)}, {"old.txt", numberedLines(201, 260)}};
    call("repo", {{"user", "alice"}, {"name", "code"}, {"files", files}, {"writers", QJsonArray{"bob", "carol"}}});
}

Gitea::~Gitea()
{
    m_fixture.closeWriteChannel();
    m_fixture.waitForFinished();
}

QJsonValue Gitea::call(const QString &operation, QJsonObject arguments)
{
    arguments.insert("op", operation);
    m_fixture.write(QJsonDocument(arguments).toJson(QJsonDocument::Compact) + '\n');
    while (!m_fixture.canReadLine()) {
        if (!m_fixture.waitForReadyRead(300'000))
            throw std::runtime_error("the fixture did not answer: " + m_fixture.errorString().toStdString());
    }
    const QJsonDocument reply = QJsonDocument::fromJson(m_fixture.readLine());
    if (reply["result"].isUndefined())
        throw std::runtime_error(reply.toJson().toStdString());
    return reply["result"];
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
    for (const QJsonValue request : call("requests").toArray())
        count += request["method"] == method && request["path"].toString().endsWith(pathEnd) ? 1 : 0;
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

} // namespace proofdeck
