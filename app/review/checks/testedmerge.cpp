#include "app/review/checks/testedmerge.h"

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

} // namespace

Task<QList<Finding>> findingsAtHead(CodeStore code, LifetimePtr lifetime, QString merge, QString head,
                                    QList<Finding> findings)
{
    const QStringList commits{merge, head};
    const auto clone = co_await code.open(lifetime, commits);
    if (!clone)
        co_return failure(clone);
    const auto patch = co_await diffBetween(*clone, merge, head);
    if (!patch)
        co_return failure(patch);
    if (patch->isEmpty())
        co_return findings;
    const auto parsed = co_await runOnThreadPool(lifetime, std::bind_front(parsePatch, *patch));
    if (!parsed)
        co_return failure(parsed);
    if (!*parsed)
        co_return failure(*parsed);

    for (Finding &finding : findings) {
        if (const FilePtr file = (*parsed)->find(finding.path, Side::New))
            finding.line = newNumberOf(*file, finding.line);
    }
    findings.removeIf([](const Finding &finding) { return finding.line == 0; });
    co_return findings;
}

} // namespace proofdeck
