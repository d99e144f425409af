#include "app/review/checks/testedmerge.h"

#include "app/review/land/landingload.h"
#include "app/review/load/readingclone.h"
#include "app/system/threadpool.h"
#include "models/diff/patchfile.h"

namespace proofdeck {

namespace {

/// 0 for a line that is removed.
int newNumberOf(const FileDiff &file, int oldNumber)
{
    if (const int index = file.indexOf(Side::Old, oldNumber); index >= 0)
        return file.lines[index].newNumber;
    int shift = 0;
    for (const Hunk &hunk : file.hunks) {
        if (hunk.oldFirst + hunk.oldCount <= oldNumber)
            shift += hunk.newCount - hunk.oldCount;
    }
    return oldNumber + shift;
}

Task<Diff> changesBetween(Services services, Topic topic, QString from, QString to)
{
    const QStringList commits{from, to};
    const auto clone = co_await codeOfTopic(services, topic).open(services.network, commits);
    if (!clone)
        co_return failure(clone);
    const auto patch = co_await diffBetween(*clone, from, to);
    if (!patch)
        co_return failure(patch);
    if (patch->isEmpty())
        co_return Diff();
    const auto parsed = co_await runOnThreadPool(services.network, std::bind_front(parsePatch, *patch));
    co_return parsed ? *parsed : failure(parsed);
}

/// Since the branch left it.
Task<Diff> changesOfBase(Services services, ForgePtr forge, Topic topic)
{
    Result<Topic> current = topic;
    // The base of a merged one has its changes too.
    if (topic.state == Topic::State::Open)
        current = co_await withCurrentBase(forge, topic);
    if (!current)
        co_return failure(current);
    if (!current->pull->lagsBehindBase())
        co_return Diff();
    co_return co_await changesBetween(services, topic, topic.revision().mergeBase, current->pull->baseTip);
}

FindingsAtHead movedBy(const Result<Diff> &mergeToHead, QList<Finding> findings)
{
    if (!mergeToHead)
        return {{},
                Error{mergeToHead.error().kind,
                      Tr::tr("The job ran on a merge with the base. Without that commit, its findings cannot be put on "
                             "their lines. %1")
                          .arg(mergeToHead.error().message)}};
    for (Finding &finding : findings) {
        if (const FilePtr file = mergeToHead->find(finding.path, Side::New))
            finding.line = newNumberOf(*file, finding.line);
    }
    if (findings.removeIf([](const Finding &finding) { return finding.line == 0; }) == 0)
        return {findings};
    return {findings,
            Error{Error::Kind::NotFound,
                  Tr::tr("The job ran on a merge with the base, and some of its findings are on lines that only the "
                         "base has.")}};
}

/// A file that the base has left alone is the same in the head and in any merge.
FindingsAtHead untouchedBy(const Result<Diff> &baseChanges, QList<Finding> findings)
{
    const QString doubt = Tr::tr("The job may have run on a merge with the base, and no log names that commit.");
    if (!baseChanges)
        return {{}, Error{baseChanges.error().kind, doubt + u' ' + baseChanges.error().message}};
    if (findings.removeIf([&](const Finding &finding) { return baseChanges->find(finding.path, Side::New) != nullptr; })
        == 0)
        return {findings};
    return {findings,
            Error{Error::Kind::NotFound,
                  doubt + u' ' + Tr::tr("So its findings in files that the base has changed are not put on lines.")}};
}

} // namespace

QCoro::Task<FindingsAtHead> findingsAtHead(Services services, ForgePtr forge, Topic topic, JobLogPtr log,
                                           QList<Finding> findings)
{
    const QString head = topic.revision().head;
    if (log && !log->testedMerge().isEmpty()) {
        const auto changes = co_await changesBetween(services, topic, log->testedMerge(), head);
        co_return movedBy(changes, findings);
    }
    // As `actions/checkout` names it to `git fetch`. The bare id is also in the subject of a merge.
    const auto namesHead = [log, head] { return log && log->find(u" +%1:refs/"_s.arg(head), 0, 1).has_value(); };
    if (const auto ranOnHead = co_await runOnThreadPool(services.network, namesHead); ranOnHead.value_or(false))
        co_return FindingsAtHead{findings};
    const auto changes = co_await changesOfBase(services, forge, topic);
    co_return untouchedBy(changes, findings);
}

} // namespace proofdeck
