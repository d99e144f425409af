#include "views/markdown/emoji.h"

#include "models/domain/text.h"

#include <QRegularExpression>

namespace proofdeck {

QString withEmoji(const QString &text)
{
    static const QHash<QString, QString> known{
        {u"+1"_s, u"👍"_s},
        {u"-1"_s, u"👎"_s},
        {u"thumbsup"_s, u"👍"_s},
        {u"thumbsdown"_s, u"👎"_s},
        {u"tada"_s, u"🎉"_s},
        {u"hooray"_s, u"🎉"_s},
        {u"rocket"_s, u"🚀"_s},
        {u"eyes"_s, u"👀"_s},
        {u"heart"_s, u"❤️"_s},
        {u"smile"_s, u"😄"_s},
        {u"laugh"_s, u"😄"_s},
        {u"laughing"_s, u"😆"_s},
        {u"confused"_s, u"😕"_s},
        {u"thinking"_s, u"🤔"_s},
        {u"pray"_s, u"🙏"_s},
        {u"clap"_s, u"👏"_s},
        {u"wave"_s, u"👋"_s},
        {u"fire"_s, u"🔥"_s},
        {u"sparkles"_s, u"✨"_s},
        {u"bug"_s, u"🐛"_s},
        {u"bulb"_s, u"💡"_s},
        {u"memo"_s, u"📝"_s},
        {u"warning"_s, u"⚠️"_s},
        {u"white_check_mark"_s, u"✅"_s},
        {u"heavy_check_mark"_s, u"✔️"_s},
        {u"x"_s, u"❌"_s},
        {u"question"_s, u"❓"_s},
        {u"construction"_s, u"🚧"_s},
        {u"lock"_s, u"🔒"_s},
        {u"robot"_s, u"🤖"_s},
        {u"100"_s, u"💯"_s},
        {u"wink"_s, u"😉"_s},
    };
    static const QRegularExpression shortcode(uR"((?<![\w:]):([\w+-]+):(?![\w:]))"_s);
    return replaceMatches(text, shortcode, [](const QRegularExpressionMatch &match) {
        return known.value(match.captured(1), match.captured());
    });
}

} // namespace proofdeck
