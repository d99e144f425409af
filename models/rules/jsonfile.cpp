#include "models/rules/jsonfile.h"

#include <QJsonDocument>

namespace proofdeck {

Result<QJsonObject> parseJsonObject(const QByteArray &saved)
{
    const QByteArray bytes = decodeText(withoutByteOrderMark(saved)).toUtf8();
    if (bytes.trimmed().startsWith("```"))
        return failure(Error::Kind::BadInput, Tr::tr("it is still inside Markdown's ``` lines"));
    QJsonParseError error;
    const QJsonDocument json = QJsonDocument::fromJson(bytes, &error);
    if (error.error != QJsonParseError::NoError)
        return failure(Error::Kind::BadInput,
                       Tr::tr("it is not JSON at line %1 (%2)")
                           .arg(QString::number(bytes.left(error.offset).count('\n') + 1), error.errorString()));
    if (!json.isObject())
        return failure(Error::Kind::BadInput, Tr::tr("it is not a JSON object"));
    return json.object();
}

} // namespace proofdeck
