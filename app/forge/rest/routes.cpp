#include "app/forge/rest/routes.h"

#include "models/domain/text.h"

namespace proofdeck {

QString encodedPath(const QString &path)
{
    return QString::fromLatin1(QUrl::toPercentEncoding(path, "/"));
}

QString encodedValue(const QString &value)
{
    return QString::fromLatin1(QUrl::toPercentEncoding(value));
}

QString withQuery(const QString &route, const QString &query)
{
    return route + (route.contains(u'?') ? u'&' : u'?') + query;
}

QString repoRoute(const RepoRef &repo)
{
    return "/repos/"_L1 + encodedPath(repo.fullName());
}

QString pullRoute(const TopicRef &ref)
{
    return repoRoute(ref.repo) + "/pulls/"_L1 + QString::number(ref.number);
}

QString issueRoute(const TopicRef &ref)
{
    return repoRoute(ref.repo) + "/issues/"_L1 + QString::number(ref.number);
}

QString issueCommentRoute(const TopicRef &ref, const Comment &comment)
{
    return comment.kind == Comment::Kind::OpeningPost
        ? issueRoute(ref)
        : repoRoute(ref.repo) + "/issues/comments/"_L1 + QString::number(comment.forgeId);
}

QString reviewRoute(const TopicRef &ref, qint64 id)
{
    return pullRoute(ref) + "/reviews/"_L1 + QString::number(id);
}

QString branchRoute(const RepoRef &repo, const QString &name)
{
    return repoRoute(repo) + "/branches/"_L1 + encodedPath(name);
}

} // namespace proofdeck
