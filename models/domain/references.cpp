#include "models/domain/references.h"

namespace proofdeck {

namespace {

QUrl ownLink(QLatin1StringView scheme, const QString &path, const QString &fragment = {})
{
    QUrl url;
    url.setScheme(scheme);
    url.setPath(path, QUrl::DecodedMode);
    url.setFragment(fragment);
    return url;
}

/// `example.org:8080`, as opposed to `main.go:80`.
bool isHostName(const QString &path)
{
    static const QRegularExpression host(uR"(\A[^/]+\.(com|org|net|io|dev|app|local|internal|test|example)\z)"_s);
    return path.contains(host);
}

std::optional<QUrl> targetOf(const QRegularExpressionMatch &match, const QUrl &repository)
{
    if (match.hasCaptured(u"number")) {
        const QString other = match.hasCaptured(u"repo") ? "../../"_L1 + match.captured(u"repo") + u'/' : QString();
        const QUrl topic =
            QUrl(repository.toString() + u'/').resolved(QUrl(other + "issues/"_L1 + match.captured(u"number")));
        return topic.scheme().startsWith("http"_L1) ? std::optional(topic) : std::nullopt;
    }
    if (match.hasCaptured(u"commit"))
        return ownLink(commitScheme, match.captured(u"commit"));
    if (!match.hasCaptured(u"path"))
        return QUrl();
    if (isHostName(match.captured(u"path")))
        return std::nullopt;
    const QString last = match.hasCaptured(u"last") ? "-L"_L1 + match.captured(u"last") : QString();
    return ownLink(lineScheme, match.captured(u"path"), u'L' + match.captured(u"first") + last);
}

LineRange linesOf(const QString &path, const QString &fragment)
{
    static const QRegularExpression lines(uR"(\AL(\d{1,8})(?:-L?(\d{1,8}))?)"_s);
    const auto match = lines.match(fragment);
    const int first = match.captured(1).toInt();
    return {path, Side::New, first, std::max(first, match.captured(2).toInt())};
}

} // namespace

QList<Reference> findReferences(const QString &text, const QUrl &repository)
{
    static const QRegularExpression reference(
        uR"((?<![\w/@#])(?:@\w(?:[\w.-]*\w)?)"
        uR"(|(?<repo>\w[\w.-]{0,99}/\w[\w.-]{0,99})?#(?<number>[1-9]\d{0,8})\b)"
        // A path has a suffix or a folder, or is one of the usual names that have neither.
        uR"(|(?<![.-])(?<path>(?:[\w.+-]{1,100}+/){0,30}+(?:[\w.+-]{0,100}\.[A-Za-z]\w{0,11}|(?<=/)[\w+-]{1,100}|Makefile|Dockerfile)))"
        uR"(:(?<first>[1-9]\d{0,7})(?:[-–](?<last>[1-9]\d{0,7})|:\d{1,4})?\b)"
        // An id has digits and letters, unlike a number or a word.
        uR"(|(?<![.-])(?=[a-f]{0,63}\d)(?=\d{0,63}[a-f])(?<commit>[0-9a-f]{7,40}|[0-9a-f]{64})(?![\w-]|\.\w)))"_s);
    QList<Reference> found;
    for (const auto &match : reference.globalMatch(text)) {
        if (const auto url = targetOf(match, repository))
            found.append({{static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength())}, *url});
    }
    return found;
}

std::optional<CodeLink> readCodeLink(const QUrl &url, const QUrl &repository)
{
    if (url.scheme() == commitScheme)
        return CodeLink{url.path(), {}};
    if (url.scheme() == lineScheme)
        return CodeLink{{}, linesOf(url.path().remove(QRegularExpression(uR"(\A\./)"_s)), url.fragment())};

    static const QRegularExpression place(
        uR"(\A(?:(?:src/commit|blob)/([0-9a-f]{40}|[0-9a-f]{64})/(.+)|(?:commit|pulls?/\d+/commits)/([0-9a-f]{7,64}))\z)"_s);
    const auto match = repository.isParentOf(url) ? place.match(url.path().sliced(repository.path().size() + 1))
                                                  : QRegularExpressionMatch();
    if (!match.hasMatch())
        return std::nullopt;
    if (match.hasCaptured(3))
        return CodeLink{match.captured(3), {}};
    return CodeLink{match.captured(1), linesOf(match.captured(2), url.fragment())};
}

} // namespace proofdeck
