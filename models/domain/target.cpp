#include "models/domain/target.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QUrlQuery>

namespace proofdeck {

namespace {

int defaultPort(const QUrl &url)
{
    return url.scheme() == "https"_L1 ? 443 : 80;
}

/// Drops the spaces, quotes and angle brackets that come along when a link is copied out of other text.
QString unwrapped(const QString &text)
{
    static const QRegularExpression wrapper(uR"(^["'<](.*)["'>]$)"_s);
    return text.trimmed().replace(wrapper, u"\\1"_s);
}

bool startsWithLoopback(const QString &address)
{
    static const QRegularExpression loopback(uR"(^(localhost|127\.\d+\.\d+\.\d+|\[::1\])(:|/|$))"_s);
    return address.contains(loopback);
}

std::optional<QUrl> webAddress(const QString &text)
{
    const QString scheme = startsWithLoopback(text) ? u"http://"_s : u"https://"_s;
    QUrl url(text.contains("://"_L1) ? text : scheme + text);
    if (!url.isValid() || url.host().isEmpty() || (url.scheme() != "http"_L1 && url.scheme() != "https"_L1))
        return std::nullopt;
    return url;
}

QUrl serverAt(const QUrl &url, const QStringList &segments)
{
    QUrl server = url.adjusted(QUrl::RemoveUserInfo | QUrl::RemovePath | QUrl::RemoveQuery | QUrl::RemoveFragment);
    if (server.port() == defaultPort(server))
        server.setPort(-1);
    if (server.host() == "github.com"_L1 || server.host() == "www.github.com"_L1
        || server.host() == "api.github.com"_L1)
        return QUrl(u"https://github.com"_s);
    static const QRegularExpression apiSuffix(u"((^|/)api/v[13](/repos)?)+$"_s);
    if (const QString path = segments.join(u'/').remove(apiSuffix); !path.isEmpty())
        server.setPath(u'/' + path);
    return server;
}

/// Names go into addresses and folders unescaped.
bool isValidName(const QString &name)
{
    static const QRegularExpression allowed(uR"(\A(?!\.\.?\z)[\w.-]+\z)"_s);
    return name.contains(allowed);
}

/// Ignores letter case, as a key does for names: else a name could read as a section only once it is in a key.
std::optional<TopicRef> topicAt(const QUrl &url)
{
    static const QRegularExpression numbered(uR"(^([1-9]\d{0,8})(\.diff|\.patch)?$)"_s,
                                             QRegularExpression::CaseInsensitiveOption);
    static const QStringList sections{u"pulls"_s, u"pull"_s, u"issues"_s};
    const QStringList segments = url.path().split(u'/', Qt::SkipEmptyParts);
    for (qsizetype at = 2; at + 1 < segments.size(); ++at) {
        const auto number = numbered.match(segments[at + 1]);
        if (sections.contains(segments[at], Qt::CaseInsensitive) && number.hasMatch() && isValidName(segments[at - 2])
            && isValidName(segments[at - 1]) && !segments.first(at).contains(u"."_s)
            && !segments.first(at).contains(u".."_s)) {
            const RepoRef repo{serverAt(url, segments.first(at - 2)), segments[at - 2], segments[at - 1]};
            return TopicRef{repo, number.captured(1).toInt()};
        }
    }
    return std::nullopt;
}

Checkout checkoutAt(const QUrl &url)
{
    const QUrlQuery query(url);
    return {url.path(), query.queryItemValue(u"branch"_s, QUrl::FullyDecoded),
            query.queryItemValue(u"base"_s, QUrl::FullyDecoded)};
}

Result<ReviewId> shortReference(const QRegularExpressionMatch &match, const QList<QUrl> &knownServers)
{
    if (knownServers.size() == 1)
        return TopicRef{{knownServers.first(), match.captured(1), match.captured(2)}, match.captured(3).toInt()};
    if (knownServers.isEmpty())
        return failure(Error::Kind::BadInput,
                       Tr::tr("%1 names no server, and you are not signed in to one.").arg(match.captured()),
                       Tr::tr("Use the full link, or sign in first."));
    return failure(Error::Kind::BadInput,
                   Tr::tr("%1 names no server, and you are signed in to several.").arg(match.captured()),
                   Tr::tr("Use the full link."));
}

} // namespace

QUrl RepoRef::webUrl() const
{
    QUrl url = server;
    url.setPath(server.path() + u'/' + fullName());
    return url;
}

QString TopicRef::label() const
{
    return repo.fullName() + u'#' + QString::number(number);
}

QString TopicRef::key() const
{
    return repo.key() + "/issues/"_L1 + QString::number(number);
}

QString PatchFile::absolutePath() const
{
    return QFileInfo(path).absoluteFilePath();
}

QString PatchFile::label() const
{
    return QFileInfo(path).fileName();
}

QString PatchFile::key() const
{
    return QUrl::fromLocalFile(absolutePath()).toString();
}

QString Checkout::label() const
{
    return QFileInfo(folder).fileName();
}

QString Checkout::key() const
{
    const auto encoded = [](const QString &text) { return QString::fromLatin1(QUrl::toPercentEncoding(text, "/")); };
    const QString key = "checkout:"_L1 + encoded(folder) + "?branch="_L1 + encoded(branch);
    return base.isEmpty() ? key : QString(key + "&base="_L1 + encoded(base));
}

QString ReviewId::label() const
{
    return std::visit([](const auto &kind) { return kind.label(); }, *this);
}

QString ReviewId::key() const
{
    return std::visit([](const auto &kind) { return kind.key(); }, *this);
}

Result<ReviewId> parseTarget(const QString &text, const QList<QUrl> &knownServers)
{
    static const QRegularExpression shortForm(uR"(^([\w.-]+)/([\w.-]+)[#!]([1-9]\d{0,8})$)"_s);
    static const QRegularExpression patchName(uR"(\.(diff|patch)$)"_s, QRegularExpression::CaseInsensitiveOption);

    const QString typed = unwrapped(text);
    if (const auto match = shortForm.match(typed); isValidName(match.captured(1)) && isValidName(match.captured(2)))
        return shortReference(match, knownServers);
    if (typed.startsWith("checkout:/"_L1))
        return checkoutAt(QUrl(typed));
    if (typed.startsWith("file://"_L1))
        return PatchFile{QUrl(typed).toLocalFile()};
    if (!typed.contains("://"_L1) && typed.contains(patchName))
        return PatchFile{typed};
    if (const auto url = webAddress(typed)) {
        if (const auto topic = topicAt(*url))
            return *topic;
    }
    const QString shown = typed.contains("://"_L1) ? QUrl(typed).toDisplayString(QUrl::RemoveUserInfo) : typed;
    return failure(Error::Kind::BadInput,
                   Tr::tr("“%1” is not a link to a pull request or an issue.").arg(shown.left(200)),
                   Tr::tr("Use a link such as https://git.example.org/owner/repo/pulls/7, owner/repo#7, "
                          "a folder in a git checkout, or the path of a .diff or .patch file."));
}

Result<QUrl> parseServer(const QString &text)
{
    const auto url = webAddress(unwrapped(text));
    if (!url)
        return failure(Error::Kind::BadInput, Tr::tr("“%1” is not a server's address.").arg(text.left(200)),
                       Tr::tr("Use the address of its home page, such as https://git.example.org."));
    if (const auto topic = topicAt(*url))
        return topic->repo.server;
    return serverAt(*url, url->path().split(u'/', Qt::SkipEmptyParts));
}

QString serverName(const QUrl &server)
{
    return server.authority() + server.path();
}

QString plainHttpWarning(const QUrl &server)
{
    if (server.scheme() != "http"_L1 || startsWithLoopback(server.adjusted(QUrl::RemoveUserInfo).authority()))
        return {};
    return Tr::tr("The connection to %1 is not encrypted, so anyone on the way can read your token and the code. "
                  "Use https:// if the server offers it.")
        .arg(serverName(server));
}

bool sameOrigin(const QUrl &first, const QUrl &second)
{
    return first.scheme() == second.scheme() && first.host() == second.host()
        && first.port(defaultPort(first)) == second.port(defaultPort(second));
}

bool isSameTarget(const QString &key, const QString &otherKey)
{
    return key.startsWith("checkout:"_L1) ? key.section(u'?', 0, 0) == otherKey.section(u'?', 0, 0) : key == otherKey;
}

} // namespace proofdeck
