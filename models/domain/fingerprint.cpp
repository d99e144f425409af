#include "models/domain/fingerprint.h"

#include <QCryptographicHash>
#include <QJsonArray>
#include <QJsonDocument>

namespace proofdeck {

QString fingerprintOf(const QStringList &parts)
{
    const QByteArray joined = QJsonDocument(QJsonArray::fromStringList(parts)).toJson(QJsonDocument::Compact);
    return QString::fromLatin1(QCryptographicHash::hash(joined, QCryptographicHash::Sha256).toHex());
}

} // namespace proofdeck
