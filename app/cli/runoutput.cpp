#include "app/cli/runoutput.h"

#include "app/system/console.h"
#include "models/diff/patchfile.h"
#include "models/domain/runjson.h"
#include "models/rules/threadanswers.h"

#include <ranges>

namespace proofdeck {

namespace {

using NoteKind = TranscriptEntry::Kind;

QString indented(const QString &text)
{
    return "    "_L1 + QString(text).replace("\r\n"_L1, "\n"_L1).trimmed().replace(u'\n', "\n    "_L1);
}

QString entryText(const TranscriptEntry &entry)
{
    switch (entry.kind) {
    case NoteKind::Step:
        return "* "_L1 + entry.text.simplified();
    case NoteKind::Warning:
        return "! "_L1 + entry.text.simplified()
            + (entry.detail.isEmpty() ? QString() : u'\n' + indented(entry.detail));
    case NoteKind::Tool:
        return "> "_L1 + entry.text.simplified()
            + (entry.status == TranscriptEntry::Status::Failed ? Tr::tr(" (failed)") : QString());
    case NoteKind::Prompt:
        return Tr::tr("Sent:\n%1").arg(indented(entry.detail));
    default:
        return indented(entry.text);
    }
}

QString proposalStateText(const Proposal &proposal)
{
    if (proposal.state == Proposal::State::Drafted)
        return Tr::tr("in your draft");
    if (!proposal.isOpen())
        return Tr::tr("done");
    return proposal.isKept ? Tr::tr("waits") : Tr::tr("dropped");
}

} // namespace

void reportProgress(const LiveRunPtr &live, QObject *receiver, bool json)
{
    QObject::connect(live.get(), &LiveRun::noted, receiver, [run = &live->run(), json](const TranscriptEntry &part) {
        const bool isEvent = part.kind == NoteKind::Step || part.kind == NoteKind::Warning;
        if (json && isEvent) {
            console::warnJson(QJsonDocument(eventJson(*run, part)));
        } else if (isEvent) {
            console::warn(entryText(part));
        } else if (!json && part.kind == NoteKind::Tool
                   && (part.status == TranscriptEntry::Status::Done
                       || part.status == TranscriptEntry::Status::Failed)) {
            const auto entries = run->transcript.entries() | std::views::reverse;
            if (const auto whole = std::ranges::find(entries, part.key, &TranscriptEntry::key); whole != entries.end())
                console::warn(entryText(*whole));
        }
    });
}

QString runLine(const Run &run)
{
    return QStringList{QString::number(run.id),
                       run.created.toLocalTime().toString(u"yyyy-MM-dd HH:mm"_s),
                       run.review().label(),
                       run.title(),
                       run.agent,
                       runStateText(run.state)}
        .join("  "_L1);
}

QString proposalsText(const Run &run)
{
    QStringList parts;
    for (const Proposal &proposal : run.proposals) {
        const QString line =
            u"[%1] %2  %3"_s.arg(proposalStateText(proposal), proposal.title().simplified(), proposal.url.toString());
        parts.append(line.trimmed());
        if (proposal.isOpen() && !proposal.secrets.isEmpty())
            parts.append("! "_L1 + proposal.secretsText());
        if (!isBlank(proposal.body()))
            parts.append(indented(proposal.body()));
        for (const DraftComment &comment : proposal.lineComments())
            parts.append(indented(comment.anchor.range.text() + ":\n"_L1 + indented(comment.body)));
    }
    const Diff changes = run.threads.isEmpty() ? Diff() : parsePatch(run.patch).value_or(Diff());
    for (const ThreadAnswer &answer :
         run.state == Run::State::Waiting ? threadAnswers(run, changes) : QList<ThreadAnswer>()) {
        if (!answer.doubt().isEmpty())
            parts.append(u"! %1: %2"_s.arg(answer.thread.range.text().simplified(), answer.doubt()));
    }
    if (!run.patch.isEmpty())
        parts.append(u'\n' + patchText(run.patch).trimmed());
    return parts.join(u'\n');
}

QString usageLine(const Run &run)
{
    const QString usage = run.report.usageText();
    return usage.isEmpty() || run.report.model.isEmpty() ? usage : run.report.model.simplified() + u" · "_s + usage;
}

QString unfinishedText(const Run &run)
{
    if (run.unfinished.patch.isEmpty())
        return {};
    return Tr::tr("Unfinished changes, which a follow-up starts from:") + "\n\n"_L1
        + patchText(run.unfinished.patch).trimmed();
}

QString refusalsText(const Run &run)
{
    if (run.refusedHosts.isEmpty())
        return {};
    if (run.ref.repo.name.isEmpty())
        return Tr::tr("The sandbox refused %1. To allow a host:").arg(run.refusedHosts.join(", "_L1))
            + u"\n  proofdeck-cli allow HOST --agent %1"_s.arg(run.agent);
    return Tr::tr(
               "The sandbox refused %1. To allow a host, for the agent or for the repository and its prepare command:")
               .arg(run.refusedHosts.join(", "_L1))
        + u"\n  proofdeck-cli allow %1 --agent %2\n  proofdeck-cli allow %1 --repo %3"_s.arg(
            run.refusedHosts.size() == 1 ? run.refusedHosts.first() : u"HOST"_s, run.agent,
            run.ref.repo.webUrl().toString());
}

QString transcriptText(const Transcript &transcript)
{
    QStringList lines;
    for (const TranscriptEntry &entry : transcript.entries())
        lines.append(entryText(entry));
    return lines.join(u'\n');
}

} // namespace proofdeck
