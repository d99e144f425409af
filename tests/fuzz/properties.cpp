#include "tests/fuzz/properties.h"

#include "app/agent/jsonlines.h"
#include "app/agent/jsonrpc.h"
#include "app/agent/streamjson.h"
#include "models/diff/diffparser.h"
#include "models/diff/patchfile.h"
#include "models/diff/whitespace.h"
#include "models/diff/worddiff.h"
#include "models/domain/target.h"
#include "models/rules/reply.h"
#include "views/markdown/markdownhtml.h"

#include <QJsonDocument>
#include <QTextBlock>
#include <QTextDocument>

namespace proofdeck {

namespace {

/// As a pipe or a socket might deliver them.
QByteArrayList smallPiecesOf(const QByteArray &bytes)
{
    const qsizetype size = (bytes.size() % 13) + 1;
    QByteArrayList pieces;
    for (qsizetype at = 0; at < bytes.size(); at += size)
        pieces.append(bytes.mid(at, size));
    return pieces;
}

QStringList outlineOfDiff(const QByteArrayList &pieces)
{
    DiffParser parser;
    for (const QByteArray &piece : pieces)
        parser.feed(piece);
    const Result<> finished = parser.finish();
    QStringList outline{finished ? QString() : finished.error().message};
    for (const FilePtr &file : parser.takeFiles())
        outline << file->oldPath << file->path << statusName(file->status) << QString::fromLatin1(file->content);
    return outline;
}

QString checkHunk(const FileDiff &file, const Hunk &hunk)
{
    for (const Side side : {Side::Old, Side::New}) {
        int next = hunk.first(side);
        for (int index = hunk.begin; index < hunk.end; ++index) {
            const int number = file.lines.at(index).number(side);
            if (number == 0)
                continue;
            if (number != next)
                return "a hunk skips a line number";
            if (file.indexOf(side, number) != index || !file.takesComment(side, number, number))
                return "a line is not found by its number";
            ++next;
        }
        if (next != hunk.first(side) + hunk.count(side))
            return "a hunk does not have the lines that it counts";
    }
    return {};
}

QString checkFileDiff(const FileDiff &file)
{
    for (const Hunk &hunk : file.hunks) {
        if (QString broken = checkHunk(file, hunk); !broken.isEmpty())
            return broken;
    }
    for (int index = 0; index < std::ssize(file.lines); ++index) {
        const int partner = file.lines[index].partner;
        if (partner < 0)
            continue;
        if (file.lines.at(partner).partner != index)
            return "a line's partner has another";
        std::ignore = diffWords(file.text(index), file.text(partner));
    }
    return {};
}

QString checkDiff(const QByteArray &bytes)
{
    if (outlineOfDiff({bytes}) != outlineOfDiff(smallPiecesOf(bytes)))
        return "it reads differently in pieces";
    const Diff diff = parsePatch(bytes).value_or(Diff());
    for (const FilePtr &file : diff.files()) {
        if (QString broken = checkFileDiff(*file); !broken.isEmpty())
            return broken;
        if (withoutWhitespaceChanges(file)->additions > file->additions)
            return "hiding whitespace adds lines";
    }
    return {};
}

std::optional<TopicRef> topicLinkedBy(const QString &text)
{
    const auto target = parseTarget(text, {QUrl("https://git.example.org")});
    const auto *topic = target ? std::get_if<TopicRef>(&*target) : nullptr;
    return topic ? std::optional(*topic) : std::nullopt;
}

QString checkLink(const QByteArray &bytes)
{
    const auto topic = topicLinkedBy(QString::fromUtf8(bytes));
    if (!topic)
        return {};
    const QUrl &server = topic->repo.server;
    if (!server.isValid() || !server.scheme().startsWith("http") || server.authority().contains('@')
        || server.hasQuery())
        return "the server is more than a web address";
    if (const auto again = topicLinkedBy(topic->key()); !again || again->key() != topic->key())
        return "its key names another topic";
    const QUrl page(server.toString() + '/' + topic->repo.fullName());
    const QStringList segments = page.path().split('/');
    if (!page.path().endsWith('/' + topic->repo.fullName()) || segments.contains(".") || segments.contains(".."))
        return "a name leaves its place in an address";
    return {};
}

void readObjects(const QByteArrayList &pieces, const std::function<void(const QJsonObject &)> &read)
{
    JsonLines lines({read, [](const QByteArray &) {}});
    for (const QByteArray &piece : pieces)
        std::ignore = lines.feed(piece);
    lines.finish();
}

struct RpcExchange
{
    QByteArrayList written;
    int requests = 0;
    int replies = 0;

    bool operator==(const RpcExchange &) const = default;
};

/// Makes one call, and answers each request with its own parameters.
RpcExchange exchangeRpc(const QByteArrayList &pieces)
{
    RpcExchange seen;
    std::optional<JsonRpc> rpc;
    const auto echo = [&](const QJsonValue &id, const QString &method, const QJsonObject &params) {
        ++seen.requests;
        if (method.contains('/'))
            rpc->answer(id, params);
        return method.contains('/');
    };
    rpc.emplace(JsonRpc::Handlers{[&](const QByteArray &line) { seen.written.append(line); }, echo});
    rpc->call("initialize", {}, [&](const JsonRpc::Reply &) { ++seen.replies; });
    readObjects(pieces, [&](const QJsonObject &message) { rpc->receive(message); });
    return seen;
}

QString checkJsonRpc(const QByteArray &bytes)
{
    const RpcExchange seen = exchangeRpc({bytes});
    if (seen != exchangeRpc(smallPiecesOf(bytes)))
        return "it reads differently in pieces";
    if (seen.written.size() != seen.requests + 1 || seen.replies > 1)
        return "a request or a call has not one answer";
    if (std::ranges::any_of(seen.written, [](const QByteArray &line) { return line.indexOf('\n') != line.size() - 1; }))
        return "a message is not one line";
    return {};
}

QStringList transcriptOfStream(const QByteArrayList &pieces)
{
    StreamJson stream;
    Transcript transcript;
    readObjects(pieces, [&](const QJsonObject &event) {
        for (const TranscriptEntry &part : stream.read(event))
            transcript.add(part);
    });
    transcript.endTurn();
    QStringList texts;
    for (const TranscriptEntry &entry : transcript.entries())
        texts << entry.detail << entry.text;
    return texts;
}

QString checkStreamJson(const QByteArray &bytes)
{
    if (transcriptOfStream({bytes}) != transcriptOfStream(smallPiecesOf(bytes)))
        return "it reads differently in pieces";
    const QByteArray last = R"({"type":"assistant","message":{"content":[{"text":"last"}]}})";
    if (const QStringList texts = transcriptOfStream({bytes, "\n", last}); !texts.join('\n').endsWith("last"))
        return "what came before hides a message";
    return {};
}

QString checkReply(const QByteArray &bytes)
{
    const QString output = QString::fromUtf8(bytes);
    if (const auto reply = extractReply(output);
        reply && !QString(output).remove('\r').contains(QString(*reply).remove('\r')))
        return "the reply is not what was written";
    if (extractReply(output + "\nREPLY_START\nlast\nREPLY_END") != "last")
        return "what came before hides the last reply";
    if (withoutReplyMarkers(output).split('\n').contains("REPLY_START"))
        return "a marker is shown";
    return {};
}

QString checkMarkdown(const QByteArray &bytes)
{
    const MarkdownContext context{
        .repository = QUrl("https://git.example.org/acme/parser"),
        .image = [](const QUrl &, const QString &) { return QString("<img src=\"icon:file\">"); },
        .codeColors = [](const QString &, const QString &) { return QList<LineSpans>(); },
        .commentedCode = {"one", "<b>two"}};
    QTextDocument document;
    document.setHtml(markdownToHtml(QString::fromUtf8(bytes), context));
    for (const QTextFormat &format : document.allFormats()) {
        const QUrl link(format.stringProperty(QTextFormat::AnchorHref));
        if (!link.isEmpty() && !isOpenable(link) && link.scheme() != detailsScheme)
            return "a link has another scheme";
        if (format.isImageFormat() && QUrl(format.toImageFormat().name()).scheme() != iconScheme)
            return "the author chose what an image loads";
        if (format.hasProperty(QTextFormat::BackgroundBrush) || format.hasProperty(QTextFormat::BackgroundImageUrl))
            return "the author chose a style";
    }
    return {};
}

} // namespace

ParserCheck checkOf(const QString &parser)
{
    static const QHash<QString, ParserCheck> checks{{"diff", checkDiff},        {"link", checkLink},
                                                    {"json-rpc", checkJsonRpc}, {"stream-json", checkStreamJson},
                                                    {"reply", checkReply},      {"markdown", checkMarkdown}};
    return checks.value(parser);
}

} // namespace proofdeck
