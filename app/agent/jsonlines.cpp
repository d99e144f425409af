#include "app/agent/jsonlines.h"

#include <QJsonDocument>

namespace proofdeck {

Result<> JsonLines::feed(const QByteArray &bytes)
{
    constexpr qsizetype longestLine = qsizetype(32) << 20;
    const qsizetype lastBreak = bytes.lastIndexOf('\n');
    if (lastBreak < 0) {
        m_unfinished += bytes;
        if (m_unfinished.size() <= longestLine)
            return {};
        m_unfinished.clear();
        return failure(Error::Kind::Refused, Tr::tr("The agent printed a line of more than 32 MiB."));
    }
    const QByteArray lines = std::exchange(m_unfinished, bytes.sliced(lastBreak + 1)) + bytes.first(lastBreak + 1);
    QByteArray noise;
    const auto flushNoise = [&] {
        if (!noise.trimmed().isEmpty())
            m_handlers.noise(noise);
        noise.clear();
    };
    for (qsizetype begin = 0, end = 0; begin < lines.size(); begin = end) {
        end = lines.indexOf('\n', begin) + 1;
        const QByteArrayView line = QByteArrayView(lines).sliced(begin, end - begin);
        const QJsonDocument json =
            line.trimmed().endsWith('}') ? QJsonDocument::fromJson(line.toByteArray()) : QJsonDocument();
        if (json.isObject()) {
            flushNoise();
            m_handlers.object(json.object());
        } else {
            noise += line;
        }
    }
    flushNoise();
    return {};
}

void JsonLines::finish()
{
    std::ignore = feed("\n");
}

} // namespace proofdeck
