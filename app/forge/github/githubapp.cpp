#include "app/forge/github/githubapp.h"

#include "app/forge/forge.h"
#include "app/forge/rest/restjson.h"

#include <QCryptographicHash>
#include <QJsonDocument>

#include <openssl/evp.h>
#include <openssl/pem.h>

namespace proofdeck {

namespace {

constexpr QLatin1StringView appPrefix("github-app:");
/// Long enough for a slow push.
constexpr qint64 leastSecondsLeft = 600;

struct InstallationToken
{
    QString token;
    QDateTime expires;
};

using PrivateKey = std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)>;

/// Null if there is none. A key with a passphrase counts as none, where OpenSSL would ask at the terminal.
PrivateKey readPrivateKey(const QByteArray &pem)
{
    const std::unique_ptr<BIO, decltype(&BIO_free)> input(
        BIO_new_mem_buf(pem.constData(), static_cast<int>(pem.size())), BIO_free);
    PrivateKey key(PEM_read_bio_PrivateKey(
                       input.get(), nullptr, [](char *, int, int, void *) { return -1; }, nullptr),
                   EVP_PKEY_free);
    if (key && EVP_PKEY_base_id(key.get()) != EVP_PKEY_RSA)
        key.reset();
    return key;
}

/// RS256. Empty on failure.
QByteArray signatureOf(const QByteArray &text, const QByteArray &pem)
{
    const PrivateKey key = readPrivateKey(pem);
    const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
    if (!key || EVP_DigestSignInit(context.get(), nullptr, EVP_sha256(), nullptr, key.get()) != 1)
        return {};
    size_t size = EVP_PKEY_size(key.get());
    QByteArray signature(static_cast<qsizetype>(size), '\0');
    const int signedIt = EVP_DigestSign(context.get(), reinterpret_cast<unsigned char *>(signature.data()), &size,
                                        reinterpret_cast<const unsigned char *>(text.constData()), text.size());
    return signedIt == 1 ? signature.first(static_cast<qsizetype>(size)) : QByteArray();
}

QByteArray base64Url(const QByteArray &bytes)
{
    return bytes.toBase64(QByteArray::Base64UrlEncoding | QByteArray::OmitTrailingEquals);
}

std::unexpected<Error> badAppKey()
{
    return failure(Error::Kind::BadInput,
                   Tr::tr("The app's key is not an RSA private key in PEM form, without a passphrase."),
                   Tr::tr("Use the .pem file from the app's settings on GitHub."));
}

} // namespace

Result<QString> appSecret(const QString &appId, const QByteArray &pem)
{
    static const QRegularExpression wellFormed(uR"(\A[\w.]+\z)"_s);
    if (!appId.trimmed().contains(wellFormed))
        return failure(Error::Kind::BadInput, Tr::tr("“%1” is not an app's id.").arg(appId.left(100)));
    // A key that is kept on one line has its breaks spelled out.
    const QByteArray key = withoutByteOrderMark(pem).replace("\\n", "\n").trimmed() + '\n';
    if (!readPrivateKey(key))
        return badAppKey();
    return appPrefix + appId.trimmed() + u':' + QString::fromLatin1(key.toBase64());
}

bool isAppSecret(const QString &secret)
{
    return secret.startsWith(appPrefix);
}

Result<RestApi> asApp(const RestApi &api)
{
    const QString &secret = api.client().connection().secret;
    // It is dated back, and ends before the ten minutes that are allowed, since clocks differ.
    const qint64 now = QDateTime::currentSecsSinceEpoch();
    const QJsonObject claims{{u"iss"_s, secret.section(u':', 1, 1)}, {u"iat"_s, now - 60}, {u"exp"_s, now + 480}};
    const QByteArray text = base64Url(R"({"alg":"RS256","typ":"JWT"})") + '.'
        + base64Url(QJsonDocument(claims).toJson(QJsonDocument::Compact));
    const QByteArray signature = signatureOf(text, QByteArray::fromBase64(secret.section(u':', 2).toLatin1()));
    if (signature.isEmpty())
        return badAppKey();
    return api.withToken(QString::fromLatin1(text + '.' + base64Url(signature)));
}

Task<QString> installationToken(RestApi api, QString repository, QString refused)
{
    if (repository.isEmpty())
        co_return QString();
    const Connection connection = api.client().connection();
    const QByteArray account =
        QCryptographicHash::hash(connection.secret.toLatin1(), QCryptographicHash::Sha256).toHex();
    const auto kept = connection.network->shared<InstallationToken>(
        connection.server.toString() + u' ' + QString::fromLatin1(account) + repository.toLower());
    if (kept->token != refused && !kept->token.isEmpty()
        && QDateTime::currentDateTimeUtc().secsTo(kept->expires) > leastSecondsLeft)
        co_return QString(kept->token);

    const auto app = asApp(api);
    if (!app)
        co_return failure(app);
    const auto installation = co_await app->object("/repos/"_L1 + repository + "/installation"_L1);
    if (isMissing(installation))
        co_return failure(Error::Kind::Forbidden, Tr::tr("The app is not installed on %1.").arg(repository),
                          Tr::tr("Install it there, under the app's settings on GitHub."));
    if (!installation)
        co_return failure(installation);
    // Asking again only makes another token.
    const auto made = co_await app->object(
        {.method = "POST",
         .url = api.url(u"/app/installations/%1/access_tokens"_s.arg(idOf(*installation))),
         .body = QJsonDocument(QJsonObject{{u"repositories"_s, QJsonArray{repository.section(u'/', 1)}}}).toJson(),
         .isQuery = true});
    if (!made)
        co_return failure(made);
    *kept = {made->value("token"_L1).toString(), readTime(made->value("expires_at"_L1))};
    co_return QString(kept->token);
}

} // namespace proofdeck
