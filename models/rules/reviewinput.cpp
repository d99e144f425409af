#include "models/rules/reviewinput.h"

#include "models/rules/jsonfile.h"

#include <QJsonArray>
#include <QJsonObject>

namespace proofdeck {

namespace {

std::unexpected<Error> badInput(const QString &cause)
{
    return failure(Error::Kind::BadInput, Tr::tr("The review input is wrong: %1.").arg(cause));
}

bool isAbsent(const QJsonValue &value)
{
    return value.isUndefined() || value.isNull();
}

/// 0 for what is no whole number. Scripts and models often put one in quotes.
int lineNumberIn(const QJsonValue &value)
{
    return value.isString() ? value.toString().toInt() : value.toInt();
}

/// `object` with its keys spelled as in `known`.
Result<QJsonObject> withKnownKeys(const QJsonObject &object, const QString &where, const QStringList &known)
{
    QJsonObject respelled;
    for (const QString &written : object.keys()) {
        const QString key = plainKey(written);
        if (!known.contains(key))
            return badInput(
                Tr::tr("%1 has the unknown key “%2”; its keys are %3").arg(where, written, known.join(", "_L1)));
        if (respelled.contains(key))
            return badInput(Tr::tr("%1 has the key “%2” twice").arg(where, key));
        respelled.insert(key, object[written]);
    }
    return respelled;
}

Result<OutgoingComment> parseInputComment(const QJsonValue &written, const QString &where)
{
    if (!written.isObject())
        return badInput(Tr::tr("%1 is not an object").arg(where));
    const QStringList keys{u"path"_s, u"line"_s, u"side"_s, u"start_line"_s, u"body"_s};
    const auto known = withKnownKeys(written.toObject(), where, keys);
    if (!known)
        return failure(known);
    const QJsonObject &json = *known;

    const QString path = json["path"_L1].toString();
    const QString body = json["body"_L1].toString();
    const int last = lineNumberIn(json["line"_L1]);
    const int first = isAbsent(json["start_line"_L1]) ? last : lineNumberIn(json["start_line"_L1]);
    const auto side = isAbsent(json["side"_L1]) ? Side::New : parseSide(json["side"_L1].toString());
    if (path.isEmpty())
        return badInput(Tr::tr("%1 needs a path").arg(where));
    if (last < 1)
        return badInput(Tr::tr("%1 needs a line, as a number from 1 up").arg(where));
    if (first < 1 || first > last)
        return badInput(Tr::tr("the start_line of %1 is not a number from 1 to its line").arg(where));
    if (!side)
        return badInput(Tr::tr("the side of %1 is neither old nor new").arg(where));
    if (isBlank(body))
        return badInput(Tr::tr("%1 needs a body").arg(where));
    return OutgoingComment{{path, *side, first, last}, body};
}

} // namespace

Result<ReviewInput> parseReviewInput(const QByteArray &saved)
{
    const auto parsed = parseJsonObject(saved);
    if (!parsed)
        return badInput(parsed.error().message);
    const auto known = withKnownKeys(*parsed, Tr::tr("it"), {u"event"_s, u"body"_s, u"comments"_s});
    if (!known)
        return failure(known);
    const QJsonObject &json = *known;

    ReviewInput input;
    if (const QJsonValue event = json["event"_L1]; !isAbsent(event)) {
        input.verdict = parseVerdict(event.toString());
        if (!input.verdict)
            return badInput(Tr::tr("its event is not APPROVE, REQUEST_CHANGES or COMMENT"));
    }
    if (const QJsonValue body = json["body"_L1]; !isAbsent(body)) {
        if (!body.isString())
            return badInput(Tr::tr("its body is not a string"));
        input.summary = body.toString();
    }
    const QJsonValue comments = json["comments"_L1];
    if (!isAbsent(comments) && !comments.isArray())
        return badInput(Tr::tr("its comments are not a list"));
    for (const auto &entry : comments.toArray()) {
        const auto comment = parseInputComment(entry, Tr::tr("comment %1").arg(input.comments.size() + 1));
        if (!comment)
            return failure(comment);
        input.comments.append(*comment);
    }
    return input;
}

} // namespace proofdeck
