#include "app/review/resolvetarget.h"

#include "app/review/account/accounts.h"
#include "app/review/inputfile.h"
#include "app/review/local/checkoutload.h"

#include <QCryptographicHash>
#include <QDir>

namespace proofdeck {

namespace {

Result<ReviewId> parseWithAccounts(const Services &services, const QString &text)
{
    const auto accounts = listAccounts(services);
    if (!accounts)
        return failure(accounts);
    if (!services.environmentServer.isEmpty())
        return parseTarget(text, {services.environmentServer});
    QList<QUrl> servers;
    for (const Account &account : *accounts)
        servers.append(account.server);
    return parseTarget(text, servers);
}

/// Empty unless `text` is meant as a folder.
QString folderNamed(const QString &text)
{
    const QString path = text.startsWith("file://"_L1) ? QUrl(text).toLocalFile()
        : text.startsWith("~/"_L1)                     ? QDir::homePath() + text.sliced(1)
                                                       : text;
    return !path.isEmpty() && QFileInfo(path).isDir() ? path : QString();
}

Result<ReviewId> onItsBranch(const QString &folder, const QString &base)
{
    const auto checkout = findCheckout(folder, base);
    if (!checkout)
        return failure(checkout);
    return *checkout;
}

Result<ReviewId> keepStandardInput(const Services &services)
{
    const auto diff = readInputFile(u"-"_s, mostPatchMebibytes);
    if (!diff)
        return failure(diff);
    if (const auto parsed = parseSavedPatch(*diff, Tr::tr("Standard input")); !parsed)
        return failure(parsed);
    const QString folder = services.folders.data + "/patches/"_L1
        + QString::fromLatin1(QCryptographicHash::hash(*diff, QCryptographicHash::Sha256).toHex().left(16));
    const QString path = folder + "/stdin.diff"_L1;
    Result<> kept = makePrivateFolder(folder);
    if (kept)
        kept = savePrivateFile(path, *diff);
    if (!kept)
        return failure(kept);
    return PatchFile{path};
}

} // namespace

Result<ReviewId> resolveTarget(const Services &services, const QString &text, const QString &base)
{
    if (const QString folder = folderNamed(text); !folder.isEmpty())
        return onItsBranch(folder, base);
    auto target = parseWithAccounts(services, text);
    if (const Checkout *checkout = target ? target->checkout() : nullptr)
        return onItsBranch(checkout->folder, base.isEmpty() ? checkout->base : base);
    if (!target && (text.startsWith(u'/') || text.startsWith(u'.')) && !QFileInfo::exists(text))
        return failure(Error::Kind::NotFound, Tr::tr("There is no folder %1.").arg(text));
    if (target && !base.isEmpty())
        return failure(Error::Kind::BadInput,
                       Tr::tr("Only a folder takes a base, and %1 is none.").arg(target->label()));
    return target;
}

Result<ReviewId> resolveArgument(const Services &services, const QString &text, const QString &base)
{
    return text == "-"_L1 && base.isEmpty() ? keepStandardInput(services) : resolveTarget(services, text, base);
}

} // namespace proofdeck
