#include "app/forge/rest/restpulls.h"

#include "app/forge/rest/restjson.h"
#include "app/forge/rest/routes.h"

#include <QJsonArray>

namespace proofdeck {

Task<QList<Topic>> RestPulls::openPulls(const RepoRef &repo) const
{
    constexpr int mostListed = 200;
    return readEach(m_api.pagedList(repoRoute(repo) + "/pulls?state=open"_L1, {}, mostListed),
                    [repo](const QJsonObject &row) { return readTopic(row, {repo, row["number"_L1].toInt()}); });
}

Task<QList<Topic>> RestPulls::pullsInto(const RepoRef &repo, const QString &branch) const
{
    QString route = repoRoute(repo) + "/pulls?state=open"_L1;
    if (!m_baseFilter.isEmpty())
        route = withQuery(route, m_baseFilter + u'=' + encodedValue(branch));
    return mapped(m_api.pagedList(route), [repo, branch](const QList<QJsonObject> &rows) {
        QList<Topic> pulls;
        for (const QJsonObject &row : rows) {
            if (row["base"_L1]["ref"_L1] == branch)
                pulls.append(readTopic(row, {repo, row["number"_L1].toInt()}));
        }
        return pulls;
    });
}

Task<Topic> RestPulls::create(const RepoRef &repo, const QString &branch, const QString &base, const QString &title,
                              const QString &body) const
{
    const QJsonObject pull{{u"head"_s, branch}, {u"base"_s, base}, {u"title"_s, title}, {u"body"_s, body}};
    return mapped(m_api.write("POST", repoRoute(repo) + "/pulls"_L1, pull),
                  [repo](const QJsonObject &stored) { return readTopic(stored, {repo, stored["number"_L1].toInt()}); });
}

Task<> editPullFields(RestApi api, TopicRef ref, PullEdit edit, QJsonObject more)
{
    if (edit.title)
        more.insert(u"title"_s, *edit.title);
    if (edit.body)
        more.insert(u"body"_s, *edit.body);
    if (edit.base)
        more.insert(u"base"_s, *edit.base);
    if (edit.isOpen)
        more.insert(u"state"_s, *edit.isOpen ? u"open"_s : u"closed"_s);
    if (more.isEmpty())
        co_return Result<>();
    co_return co_await withoutValue(api.write("PATCH", pullRoute(ref), more));
}

Task<> editReviewers(RestApi api, TopicRef ref, PullEdit edit)
{
    const auto bodyFor = [](const QStringList &names) {
        QJsonArray people;
        QJsonArray teams;
        for (const QString &name : names)
            (name.contains(u'/') ? teams : people).append(name.section(u'/', -1));
        return QJsonObject{{u"reviewers"_s, people}, {u"team_reviewers"_s, teams}};
    };
    const QString route = pullRoute(ref) + "/requested_reviewers"_L1;
    Result<> done;
    if (!edit.addReviewers.isEmpty())
        done = co_await api.command("POST", route, bodyFor(edit.addReviewers));
    if (done && !edit.removeReviewers.isEmpty())
        done = co_await api.command("DELETE", route, bodyFor(edit.removeReviewers));
    co_return done;
}

} // namespace proofdeck
