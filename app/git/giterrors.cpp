#include "app/git/giterrors.h"

namespace proofdeck {

namespace {

std::optional<Error> connectionTrouble(const QString &words)
{
    const auto has = [&](const QString &pattern) { return words.contains(QRegularExpression(pattern)); };
    static const QRegularExpression statusText(uR"((?:returned error:|RPC failed; HTTP) (\d{3}))"_s);
    const int status = statusText.match(words).captured(1).toInt();
    const QString tryAgain = Tr::tr("Check that the server is running and that you are online, then try again.");
    if (status == 401 || has(u"Authentication failed for|could not read Username"_s))
        return Error{Error::Kind::SignInNeeded, Tr::tr("The server does not accept the token."),
                     Tr::tr("Create a new token, and sign in again.")};
    if (status / 100 == 3)
        return Error{Error::Kind::Refused, Tr::tr("The server redirects git, which Proofdeck does not follow."),
                     Tr::tr("If the server has moved, use its new address.")};
    if (status == 429 || status >= 500)
        return Error{Error::Kind::Server, Tr::tr("The server failed with HTTP %1.").arg(status), Tr::tr("Try again.")};
    // No forge speaks git's dumb protocol. Git falls back to it when it is sent a page.
    if (has(u"bad line length character: <|is this a git repository|dumb http transport|git-http-push failed"_s))
        return webPageForGit();
    if (has(u"Operation too slow"_s))
        return Error{Error::Kind::Unreachable, Tr::tr("The server did not answer in time."), tryAgain};
    if (has(u"Empty reply from server|transfer closed with|end of response with|(Recv|Send) failure|Failed to connect|"
            "Could not resolve (host|proxy)|Connection died|necessary data rewind"_s))
        return Error{Error::Kind::Unreachable, Tr::tr("The connection to the server failed."), tryAgain};
    return std::nullopt;
}

} // namespace

Error webPageForGit()
{
    return {Error::Kind::Refused, Tr::tr("The server answered git with a web page."),
            Tr::tr("Check whether a proxy wants you to log in.")};
}

std::unexpected<Error> gitFailure(const QString &verb, const QString &printed)
{
    static const QRegularExpression progress(
        uR"(\A(remote: )?((Enumerat|Count|Compress|Receiv)ing objects|Resolving deltas|Total \d))"_s);
    QStringList lines = withoutTerminalCodes(QString(printed).replace(u'\r', u'\n')).split(u'\n');
    lines.removeIf([](const QString &line) { return line.contains(progress); });
    lines.removeIf([](const QString &line) { return line.startsWith("hint:"_L1) || line.trimmed() == "remote:"_L1; });
    const QString quote = Tr::tr("git %1 failed: “%2”.").arg(verb, lines.join(u' ').simplified().left(600));
    // What the server's hooks print is no news of the connection.
    lines.removeIf([](const QString &line) { return line.startsWith("remote:"_L1); });
    if (const auto trouble = connectionTrouble(lines.join(u' ')))
        return failure(trouble->kind, trouble->message + u' ' + quote, trouble->advice);
    return failure(Error::Kind::Refused, quote);
}

} // namespace proofdeck
