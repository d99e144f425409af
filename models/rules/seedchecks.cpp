#include "models/rules/seedchecks.h"

#include "models/rules/seedtext.h"

namespace proofdeck {

namespace {

QString findingsText(Seed &seed, const QList<Finding> &findings, qsizetype limit)
{
    QStringList lines;
    for (const Finding &finding : findings)
        lines.append(u"%1:%2: %3: %4"_s.arg(finding.path, QString::number(finding.line),
                                            finding.severity == Finding::Severity::Error ? u"error"_s : u"warning"_s,
                                            finding.message));
    return "Its findings:\n"_L1 + seed.quote(Seed::Part::Code, lines.join(u'\n'), limit, u"the list of findings"_s);
}

QString logEndText(const QStringList &lines, qsizetype limit)
{
    QStringList kept;
    qsizetype room = limit;
    for (const QString &line : lines | std::views::reverse) {
        const QString safe = cutAtCharacter(asData(line), limit / 2);
        room -= safe.size() + 1;
        if (room < 0)
            break;
        kept.prepend(safe);
    }
    return u"The last %1 lines of its log:\n"_s.arg(kept.size()) + fenced(kept.join(u'\n'));
}

} // namespace

QString quoteFailures(Seed &seed, const SeedRequest &request, const QString &baseBranch)
{
    constexpr qsizetype leastEach = 1000;
    if (request.failures.isEmpty())
        return {};
    const qsizetype each = std::max(leastEach, request.limits.conversation / request.failures.size());
    QStringList parts{u"## The failed checks"_s};
    for (const CheckFailure &failed : request.failures) {
        QString lead = u"The check %1 failed."_s.arg(spanned(failed.check.name));
        if (!isBlank(failed.check.description))
            lead += u" It says %1."_s.arg(spanned(failed.check.description));
        if (failed.failsOnBase)
            lead += u" It also fails on %1, so this change may not be the cause."_s.arg(spanned(baseBranch));
        if (!failed.logEnd)
            lead += u" Its log is not here: %1"_s.arg(spanned(failed.logEnd.error().message));
        parts << lead;
        if (!failed.findings.isEmpty())
            parts << findingsText(seed, failed.findings, each / 3);
        if (failed.logEnd && !failed.logEnd->isEmpty())
            parts << logEndText(*failed.logEnd, std::min<qsizetype>(each * 2 / 3, request.limits.comment));
    }
    if (seed.hasTool("get_run_logs"_L1))
        parts << u"`get_run_logs` gives more of a log."_s;
    return parts.join("\n\n"_L1);
}

} // namespace proofdeck
