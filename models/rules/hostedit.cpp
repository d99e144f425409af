#include "models/rules/settings.h"
#include "models/rules/settingsedits.h"

#include <yaml-cpp/yaml.h>

#include <QJsonArray>
#include <QJsonDocument>

namespace proofdeck {

namespace {

/// `{a: {b: ["item"]}}` for the keys a and b.
QByteArray flowValue(const QByteArrayList &keys, const QByteArray &item)
{
    return keys.isEmpty() ? QByteArray('[' + item + ']')
                          : QByteArray('{' + keys.first() + ": " + flowValue(keys.mid(1), item) + '}');
}

/// The end of the last line of the block that starts at `start`.
qsizetype endOfBlock(const QByteArray &text, const YAML::Mark &start, bool isList)
{
    qsizetype end = text.indexOf('\n', start.pos) + 1;
    for (qsizetype begin = end; begin < text.size(); begin = text.indexOf('\n', begin) + 1) {
        const QByteArray line = text.sliced(begin, text.indexOf('\n', begin) + 1 - begin);
        const QByteArray content = line.trimmed();
        if (content.isEmpty())
            continue;
        const qsizetype indent = line.indexOf(content);
        // Further in, it may be a line of a block scalar.
        if (content.startsWith('#') && indent <= start.column)
            continue;
        if (indent < start.column || (isList && indent == start.column && !content.startsWith('-')))
            break;
        end = begin + line.size();
    }
    return end;
}

/// Adds `entry` to a mapping or a list, in the style that it is written in.
QByteArray withYamlEntry(QByteArray text, const YAML::Node &parent, const QByteArray &entry)
{
    const YAML::Mark start = parent.Mark();
    if (parent.Style() == YAML::EmitterStyle::Flow)
        return text.insert(text.indexOf(parent.IsMap() ? '{' : '[', start.pos) + 1,
                           QByteArray(entry + (parent.size() == 0 ? "" : ", ")));
    return text.insert(endOfBlock(text, start, parent.IsSequence()),
                       QByteArray(QByteArray(start.column, ' ') + (parent.IsMap() ? "" : "- ") + entry
                                  + (text.contains("\r\n") ? "\r\n" : "\n")));
}

/// Adds `item` to the list that `keys` lead to from `node`, and makes what is missing on the way.
QByteArray withListItem(QByteArray text, const YAML::Node &node, const QByteArrayList &keys, const QByteArray &item)
{
    if (keys.isEmpty() ? !node.IsSequence() : !node.IsMap())
        return text;
    if (keys.isEmpty())
        return withYamlEntry(text, node, item);
    for (const auto &entry : node) {
        if (QByteArray::fromStdString(entry.first.Scalar()).compare(keys.first(), Qt::CaseInsensitive) != 0)
            continue;
        if (!entry.second.IsNull())
            return withListItem(text, entry.second, keys.mid(1), item);
        return text.insert(text.indexOf(':', entry.first.Mark().pos) + 1,
                           QByteArray(' ' + flowValue(keys.mid(1), item)));
    }
    return withYamlEntry(text, node, keys.first() + ": " + flowValue(keys.mid(1), item));
}

QByteArray asUtf8Lines(const QByteArray &saved)
{
    const QByteArray text = decodeText(withoutByteOrderMark(saved)).toUtf8();
    return text.isEmpty() || text.endsWith('\n') ? text : QByteArray(text + '\n');
}

QByteArray quotedHost(const Endpoint &host)
{
    return '"' + host.text().toUtf8() + '"';
}

std::unexpected<Error> reachesEverything(const QString &name)
{
    return failure(Error::Kind::BadInput, Tr::tr("%1 has “sandbox: off”, so it reaches every host already.").arg(name));
}

std::unexpected<Error> hostNotAdded()
{
    return failure(Error::Kind::BadInput, Tr::tr("Its layout cannot be edited safely."),
                   Tr::tr("Add the host to sandbox.hosts by hand."));
}

} // namespace

Result<QByteArray> withHostForAgent(const QByteArray &saved, const QString &name, const Endpoint &host)
{
    const auto before = readSettings(saved, {});
    const auto agent = before ? before->program(name) : failure(before);
    if (!agent || agent->sandbox.admits(host))
        return agent ? Result<QByteArray>(saved) : failure(agent);
    if (agent->sandbox.isOff)
        return reachesEverything(agent->name);
    QByteArray text = asUtf8Lines(saved);
    const QByteArrayList keys{"agents", agent->name.toUtf8(), "sandbox", "hosts"};
    const YAML::Node root = YAML::Load(text.toStdString());
    if (root.IsNull() || (root.Style() != YAML::EmitterStyle::Flow && !root["agents"]))
        text += "agents:\n  " + keys[1] + ": " + flowValue(keys.mid(2), quotedHost(host)) + '\n';
    else
        text = withListItem(text, root, keys, quotedHost(host));

    const auto after = readSettings(text, {});
    AgentSpec wanted = *agent;
    wanted.sandbox = after ? after->program(name).value_or(AgentSpec()).sandbox : SandboxPolicy();
    // Through an alias, the host would have gone to another agent too.
    const auto isAsWanted = [&](const AgentSpec &spec) {
        return spec.name == agent->name ? spec.sandbox.admits(host) : before->programs.contains(spec);
    };
    if (!after || !wanted.sandbox.admits(host) || after->program(name) != wanted
        || !std::ranges::all_of(after->programs, isAsWanted))
        return hostNotAdded();
    return text;
}

Result<QByteArray> withHostForRepository(const QByteArray &saved, const RepoRef &repo, const Endpoint &host)
{
    const auto before = readSettings(saved, repo);
    if (!before || before->sandbox.admits(host))
        return before ? Result<QByteArray>(saved) : failure(before);
    if (before->sandbox.isOff)
        return reachesEverything(repo.fullName());
    const auto entry = std::ranges::find_if(before->listed, [&](const RepoRef &other) { return other.is(repo); });
    auto listed = entry == before->listed.end() ? withDuties(saved, repo, {}) : saved;
    if (!listed)
        return listed;
    QByteArray text = asUtf8Lines(*listed);
    const YAML::Node root = YAML::Load(text.toStdString());
    const YAML::Node entries = root["repositories"];
    if (entries && entries.IsSequence())
        text = withListItem(text, entries[entry - before->listed.begin()], {"sandbox", "hosts"}, quotedHost(host));
    const auto after = readSettings(text, repo);
    if (!after || !after->sandbox.admits(host) || after->programs != before->programs
        || after->prepare != before->prepare)
        return hostNotAdded();
    return text;
}

Result<QByteArray> withPrepare(const QByteArray &saved, const RepoRef &repo, const QStringList &command)
{
    const auto before = readSettings(saved, repo);
    if (!before)
        return failure(before);
    const auto entry = std::ranges::find_if(before->listed, [&](const RepoRef &other) { return other.is(repo); });
    auto listed = entry == before->listed.end() ? withDuties(saved, repo, {}) : saved;
    if (!listed)
        return listed;
    QByteArray text = asUtf8Lines(*listed);
    const YAML::Node entries = YAML::Load(text.toStdString())["repositories"];
    // JSON's quoting is also YAML's.
    const QByteArray words = QJsonDocument(QJsonArray::fromStringList(command)).toJson(QJsonDocument::Compact);
    if (entries && entries.IsSequence())
        text = withListItem(text, entries[entry - before->listed.begin()], {"prepare"}, words.sliced(1).chopped(1));
    const auto after = readSettings(text, repo);
    if (!after || after->prepare != command || after->programs != before->programs
        || after->duties() != before->duties())
        return failure(Error::Kind::BadInput, Tr::tr("Its layout cannot be edited safely."),
                       Tr::tr("Set prepare by hand."));
    return text;
}

} // namespace proofdeck
