#include "app/forge/forge.h"

#include "app/forge/gitea/giteaforge.h"

namespace proofdeck {

Result<ForgePtr> makeForge(const NetworkPtr &network, const QUrl &server, const QString &token)
{
    if (server.host() == "github.com"_L1 || server.host().endsWith(".github.com"_L1))
        return failure(Error::Kind::BadInput, Tr::tr("This version of Proofdeck does not speak to GitHub."),
                       Tr::tr("To read the change, save the link with “.diff” added and open that file."));
    if (std::ranges::any_of(token, [](QChar character) { return character <= u' ' || character > u'~'; }))
        return failure(Error::Kind::SignInNeeded, Tr::tr("The token holds a space or a character that no token has."),
                       Tr::tr("Copy it again."));
    return std::make_shared<GiteaForge>(GiteaApi(std::make_shared<HttpClient>(network, server, token)));
}

} // namespace proofdeck
