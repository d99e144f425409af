#include "models/rules/tools.h"

#include <QJsonArray>
#include <QJsonDocument>

// What the agent reads is in English, whatever the window's language.

namespace proofdeck {

namespace {

using ParameterType = ToolParameter::Type;

QList<Tool> allTools()
{
    const ToolParameter any{"number"_L1, ParameterType::Number, "Which one. By default, the one that you work on."_L1};
    const ToolParameter own{"number"_L1, ParameterType::Number, "If given, it must be the one that you work on."_L1};
    const ToolParameter offset{"offset"_L1, ParameterType::Number,
                               "Where to go on in a long answer, as that answer says."_L1};
    const ToolParameter body{"body"_L1, ParameterType::Text, "The text, in Markdown."_L1, true};
    return {
        {"list_labels"_L1, "the repository's labels, with the automation labels marked"_L1, {}},
        {"search_issues"_L1,
         "find issues and pull requests by their words"_L1,
         {{"query"_L1, ParameterType::Text, "A few words that must all occur."_L1, true}}},
        {"get_issue"_L1, "read an issue or a pull request with its comments"_L1, {any, offset}},
        {"get_diff"_L1,
         "read a pull request's whole diff"_L1,
         {any, {"path"_L1, ParameterType::Text, "Only this file."_L1}, offset}},
        {"get_review_comments"_L1, "read a pull request's threads"_L1, {any, offset}},
        {"get_checks"_L1, "read the state of a pull request's checks"_L1, {any}},
        {"get_run_logs"_L1,
         "read the log of one of a pull request's checks"_L1,
         {{"check"_L1, ParameterType::Text, "Its name, as get_checks gives it."_L1, true},
          {"pattern"_L1, ParameterType::Text,
           "Only the lines that match this regular expression, in any letter case."_L1},
          {"offset"_L1, ParameterType::Number, "How many of the log's lines to skip."_L1},
          any}},
        {"post_comment"_L1,
         "comment, in a thread if you wish, on this number only"_L1,
         {body, {"reply_to"_L1, ParameterType::Number, "The id of a comment in the thread to answer."_L1}, own}},
        {"edit_comment"_L1,
         "change a comment of your own, on this number only"_L1,
         {{"comment_id"_L1, ParameterType::Number, "The comment's id."_L1, true}, body, own}},
        {"create_issue"_L1,
         "open an issue, without any automation label"_L1,
         {{"title"_L1, ParameterType::Text, "One line."_L1, true},
          {"body"_L1, ParameterType::Text, body.meaning},
          {"labels"_L1, ParameterType::Names, "Names from list_labels."_L1}}},
        {"update_issue_labels"_L1,
         "change this issue's labels; never add, remove or push out an automation label"_L1,
         {{"add"_L1, ParameterType::Names, "Names from list_labels."_L1},
          {"remove"_L1, ParameterType::Names, "Names of applied labels."_L1},
          own}},
        {"submit_review"_L1,
         "review this pull request; every line that you name must be in its diff"_L1,
         {{"event"_L1, ParameterType::Verdict, "Your verdict."_L1, true},
          {"body"_L1, ParameterType::Text, "The summary, in Markdown."_L1},
          {"comments"_L1, ParameterType::LineComments, "Comments on lines."_L1}}},
    };
}

QJsonObject schemaOf(ParameterType type)
{
    static constexpr std::array schemas{
        R"({"type": "string"})", R"({"type": "integer"})", R"({"type": "array", "items": {"type": "string"}})",
        R"({"type": "string", "enum": ["APPROVE", "REQUEST_CHANGES", "COMMENT"]})",
        R"({"type": "array", "items": {"type": "object", "required": ["path", "line", "body"], "additionalProperties": false,
            "properties": {
                "path": {"type": "string", "description": "As the diff lists it."},
                "line": {"type": "integer", "description": "Its number in the file."},
                "side": {"type": "string", "enum": ["new", "old"], "description": "old for a removed line."},
                "start_line": {"type": "integer", "description": "The first line of a range that ends at line."},
                "body": {"type": "string"}}}})"};
    return QJsonDocument::fromJson(schemas[static_cast<size_t>(type)]).object();
}

/// Undefined if it does not fit. Models often quote a number, or give one name where a list belongs.
QJsonValue fitted(ParameterType type, const QJsonValue &value)
{
    const auto isName = [](const QJsonValue &item) { return item.isString(); };
    bool fits = value.isString();
    switch (type) {
    case ParameterType::Number:
        if (const qint64 number = value.toString().remove(u'#').toLongLong(&fits); fits)
            return number;
        fits = value.toInteger(0) == value.toInteger(1);
        break;
    case ParameterType::Names:
        if (value.isString())
            return QJsonArray{value};
        fits =
            value.isArray() && std::ranges::all_of(value.toArray().toVariantList(), isName, &QJsonValue::fromVariant);
        break;
    case ParameterType::LineComments:
        fits = value.isArray();
        break;
    case ParameterType::Text:
    case ParameterType::Verdict:
        break;
    }
    return fits ? value : QJsonValue(QJsonValue::Undefined);
}

template<typename Named>
QString namesOf(const QList<Named> &items)
{
    QStringList names;
    for (const Named &item : items)
        names.append(item.name);
    return names.isEmpty() ? u"none"_s : names.join(", "_L1);
}

} // namespace

QList<Tool> toolsFor(const RunPolicy &policy)
{
    QList<Tool> tools = allTools();
    tools.removeIf([&](const Tool &tool) { return !policy.tools.contains(tool.name); });
    return tools;
}

QJsonObject toolListing(const Tool &tool)
{
    QJsonObject properties;
    QJsonArray required;
    for (const ToolParameter &parameter : tool.parameters) {
        QJsonObject schema = schemaOf(parameter.type);
        schema.insert(u"description"_s, parameter.meaning);
        properties.insert(parameter.name, schema);
        if (parameter.isRequired)
            required.append(parameter.name);
    }
    const QString rule = tool.rule;
    return {{u"name"_s, tool.name},
            {u"description"_s, QString(rule.front().toUpper() + rule.sliced(1) + u'.')},
            {u"annotations"_s,
             QJsonObject{
                 {u"readOnlyHint"_s, tool.onlyReads()}, {u"destructiveHint"_s, false}, {u"openWorldHint"_s, false}}},
            {u"inputSchema"_s,
             QJsonObject{{u"type"_s, u"object"_s},
                         {u"properties"_s, properties},
                         {u"required"_s, required},
                         {u"additionalProperties"_s, false}}}};
}

Result<QJsonObject> checkToolCall(const RunPolicy &policy, const QString &name, const QJsonObject &arguments)
{
    const QList<Tool> tools = toolsFor(policy);
    const auto tool = std::ranges::find_if(tools, [&](const Tool &offered) { return offered.name == name; });
    if (tool == tools.end())
        return failure(Error::Kind::Forbidden,
                       u"This run has no tool %1. Its tools are %2."_s.arg(name, namesOf(tools)));
    QJsonObject unknown = arguments;
    QJsonObject checked;
    for (const ToolParameter &parameter : tool->parameters) {
        const QJsonValue given = unknown.take(parameter.name);
        const bool isAbsent = given.isUndefined() || given.isNull() || (given.isString() && isBlank(given.toString()));
        if (isAbsent && parameter.isRequired)
            return failure(Error::Kind::BadInput, u"%1 needs %2. %3"_s.arg(name, parameter.name, parameter.meaning));
        if (isAbsent)
            continue;
        const QJsonValue value = fitted(parameter.type, given);
        if (value.isUndefined())
            return failure(Error::Kind::BadInput,
                           u"%1 must be of type %2; see the tool's schema."_s.arg(
                               parameter.name, schemaOf(parameter.type)["type"_L1].toString()));
        checked.insert(parameter.name, value);
    }
    if (!unknown.isEmpty())
        return failure(Error::Kind::BadInput,
                       u"%1 has no argument %2. Its arguments are: %3."_s.arg(name, unknown.keys().first(),
                                                                              namesOf(tool->parameters)));
    return checked;
}

} // namespace proofdeck
