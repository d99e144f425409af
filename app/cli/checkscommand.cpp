#include "app/cli/snapshotjson.h"
#include "app/cli/target.h"
#include "app/review/account/accounts.h"
#include "app/review/checks/checkreport.h"
#include "app/system/console.h"
#include "models/domain/json.h"

#include <QJsonDocument>

namespace proofdeck {

namespace {

struct ChecksRequest
{
    QString target;
    std::optional<QString> log;
    std::optional<QString> rerun;
    bool json = false;
};

/// By its whole name, or else by a part that only one has.
Result<Check> checkNamed(const QList<Check> &checks, const QString &name)
{
    QList<Check> found = checks;
    const bool isWhole = std::ranges::count(checks, name, &Check::name) > 0;
    found.removeIf([&](const Check &check) {
        return isWhole ? check.name != name : !check.name.contains(name, Qt::CaseInsensitive);
    });
    // Several workflows can have a job of one name.
    if (found.size() == 1 || isWhole)
        return std::ranges::min(found, {}, &Check::state);
    QStringList names;
    for (const Check &check : found.isEmpty() ? checks : found)
        names.append(check.name);
    return failure(
        Error::Kind::BadInput,
        (found.isEmpty() ? Tr::tr("No check is called “%1”.") : Tr::tr("Several checks have “%1” in their names."))
            .arg(name),
        names.isEmpty() ? QString() : Tr::tr("There are: %1.").arg(names.join(", "_L1)));
}

void printJobLog(const Check &check, const JobLog &log, bool json)
{
    constexpr int linesAtOnce = 1024;
    QString whole;
    for (int first = 0; first < log.lineCount(); first += linesAtOnce) {
        QStringList texts;
        for (const LogLine &line : log.lines(first, linesAtOnce)) {
            if (line.kind != LogLine::Kind::GroupEnd)
                texts.append(line.text);
        }
        if (json)
            whole += texts.join(u'\n') + u'\n';
        else
            console::print(texts.join(u'\n'));
    }
    if (json)
        console::printJson(QJsonDocument(QJsonObject{{u"name"_s, check.name}, {u"log"_s, whole}}));
}

QString severityName(const Finding &finding)
{
    return finding.severity == Finding::Severity::Error ? u"error"_s : u"warning"_s;
}

QJsonObject checkJson(const Check &check, const QList<Finding> &findings, bool failsOnBase)
{
    const auto findingJson = [](const Finding &finding) {
        return QJsonObject{{u"path"_s, finding.path},
                           {u"line"_s, finding.line},
                           {u"message"_s, finding.message},
                           {u"severity"_s, severityName(finding)}};
    };
    return {{u"name"_s, check.name},
            {u"state"_s, nameIn(checkStateNames, check.state)},
            {u"url"_s, check.url.isEmpty() ? QJsonValue() : check.url.toString()},
            {u"description"_s, check.description},
            {u"fails_on_base"_s, failsOnBase},
            {u"findings"_s, jsonList(findings, findingJson)}};
}

void printCheck(const Check &check, const QList<Finding> &findings, const QString &failingBase)
{
    console::print(
        u"%1  %2  %3"_s.arg(nameIn(checkStateNames, check.state).leftJustified(7), check.name, check.url.toString()));
    if (!failingBase.isEmpty())
        console::print("  "_L1 + Tr::tr("It also fails on %1.").arg(failingBase));
    for (const Finding &finding : findings)
        console::printIndented(u"  "_s,
                               u"%1:%2: %3: %4"_s.arg(finding.path, QString::number(finding.line),
                                                      severityName(finding), finding.message));
}

Task<> listChecks(Services services, ForgePtr forge, SnapshotPtr snapshot, QList<Check> checks, bool json)
{
    const Topic topic = snapshot->topic;
    const auto onBase = co_await failingOnBase(forge, topic, checks);
    if (!onBase)
        co_return failure(onBase);
    QJsonArray list;
    for (const Check &check : std::as_const(checks)) {
        // A log that is too large ends all reads of its forge.
        const auto own = co_await connectTo(services, topic.ref.repo.server);
        if (!own)
            co_return failure(own);
        Result<CheckReport> report;
        if (check.state != Check::State::Skipped)
            report = co_await loadCheckReport(services, *own, snapshot, check);
        if (!report)
            co_return failure(report);
        if (check.isJob && !report->log)
            console::warn(check.name + ": "_L1 + report->log.error().message);
        if (report->problem)
            console::warn(check.name + ": "_L1 + report->problem->message);
        list.append(checkJson(check, report->findings, onBase->contains(check.name)));
        if (!json)
            printCheck(check, report->findings, onBase->contains(check.name) ? topic.pull->baseBranch : QString());
    }
    if (json)
        console::printJson(QJsonDocument(list));
    else if (checks.isEmpty())
        console::print(Tr::tr("%1 has no checks.").arg(shortCommit(topic.revision().head)));
    co_return Result<>();
}

Task<> showChecks(Services services, ChecksRequest request)
{
    const auto pull = co_await openPull(services, request.target);
    if (!pull)
        co_return failure(pull);
    const ForgePtr forge = pull->first;
    const Topic topic = pull->second->topic;
    // A snapshot does without them if they cannot be read.
    auto checks = co_await forge->checks().list(topic.ref.repo, topic.revision().head);
    if (checks && (request.log || request.rerun)) {
        const auto check = checkNamed(*checks, request.log ? *request.log : *request.rerun);
        if (!check)
            co_return failure(check);
        if (request.log) {
            const auto log = co_await loadJobLog(services, forge, topic, *check);
            if (!log)
                co_return failure(log.error().kind, log.error().message,
                                  check->url.isEmpty() ? QString()
                                                       : Tr::tr("Its page is %1").arg(check->url.toString()));
            printJobLog(*check, **log, request.json);
            co_return Result<>();
        }
        checks = co_await rerunCheck(services, topic, *check);
    }
    if (!checks)
        co_return failure(checks);
    co_return co_await listChecks(services, forge, pull->second, *checks, request.json);
}

CommandJob prepareChecks(const Arguments &arguments)
{
    const ChecksRequest request{arguments.words({Tr::tr("pull request")}).first(), arguments.optional(u"log"_s),
                                arguments.optional(u"rerun"_s), arguments.has(u"json"_s)};
    if (request.log && request.rerun)
        throw UsageError{Tr::tr("Give only one of --log and --rerun.")};
    return [request](const Services &services) { return showChecks(services, request); };
}

} // namespace

Command checksCommand()
{
    return {u"checks"_s,
            Tr::tr("List a pull request's checks with the errors and warnings in their logs, or print one log."),
            {u"PR [--log NAME | --rerun NAME]"_s},
            {u"'acme/parser#7'"_s, u"'acme/parser#7' --log build"_s},
            {{u"log"_s, Tr::tr("Print the log of the check with this name, or this part of it."), u"NAME"_s},
             {u"rerun"_s, Tr::tr("Run that check again, where the server can."), u"NAME"_s}},
            prepareChecks};
}

} // namespace proofdeck
