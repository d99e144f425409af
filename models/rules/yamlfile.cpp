#include "models/rules/yamlfile.h"

#include "models/diff/commonruns.h"
#include "models/rules/yamlsyntax.h"

#include <QHash>

#include <QSet>

namespace proofdeck {

namespace {

constexpr qsizetype largestYamlFile = qsizetype(64) * 1024;

QString nearestKey(const QString &written, const QStringList &known)
{
    return std::ranges::max(known, {}, [&](const QString &key) { return likenessOf(plainKey(written), key); });
}

[[noreturn]] void rejectKey(const YAML::Node &key, const QString &cause)
{
    throw YAML::Exception(key.Mark(), cause.toStdString());
}

} // namespace

YamlValue YamlValue::withKeys(const QStringList &known) const
{
    if (isEmpty())
        return *this;
    if (!m_node->IsMap())
        reject(Tr::tr("a section of keys"));
    rejectRepeatedKeys();
    for (const auto &entry : *m_node) {
        const QString key = QString::fromStdString(entry.first.Scalar());
        if (known.contains(key))
            continue;
        const auto holdsAlias = [&](const auto &other) {
            return other.first.Mark().pos > entry.first.Mark().pos && YamlValue(other.second).refersTo(entry.second);
        };
        if (key == "<<"_L1) {
            for (const YamlValue &source : YamlValue(entry.second, m_name).items())
                std::ignore = source.withKeys(known);
        } else if (known.contains(plainKey(key))) {
            rejectKey(entry.first, Tr::tr("write %1 as %2").arg(key, plainKey(key)));
        } else if (!m_name.isEmpty() || std::none_of(m_node->begin(), m_node->end(), holdsAlias)) {
            rejectKey(
                entry.first,
                Tr::tr("there is no setting %1; the nearest is %2").arg(nameOf(key), nameOf(nearestKey(key, known))));
        }
    }
    return *this;
}

YamlValue YamlValue::operator[](const char *key) const
{
    const QString name = nameOf(QString::fromUtf8(key));
    if (isEmpty())
        return YamlValue({}, name);
    if (!m_node->IsMap())
        reject(Tr::tr("a section of keys"));
    if (const YAML::Node own = (*m_node)[key])
        return YamlValue(own, name);
    if (const YAML::Node merged = (*m_node)["<<"]) {
        for (const YamlValue &source : YamlValue(merged, m_name).items()) {
            if (YamlValue inherited = source[key]; inherited.isGiven())
                return inherited;
        }
    }
    return YamlValue({}, name);
}

QString YamlValue::text(const QString &fallback) const
{
    if (isEmpty())
        return fallback;
    if (!m_node->IsScalar())
        reject(Tr::tr("a single value"));
    const QString value = QString::fromStdString(m_node->Scalar()).trimmed();
    return value.isEmpty() ? fallback : value;
}

int YamlValue::positiveNumber(int fallback) const
{
    const int number = isEmpty() ? fallback : text().toInt();
    if (number <= 0)
        reject(Tr::tr("a whole number above 0"));
    return number;
}

std::chrono::seconds YamlValue::duration(std::chrono::seconds fallback) const
{
    static const QRegularExpression form(
        uR"(\A([1-9]\d{0,5})\s*(?:|s|secs?|seconds?|(m|mins?|minutes?)|(h|hours?))\z)"_s,
        QRegularExpression::CaseInsensitiveOption);
    constexpr std::chrono::days longest(7);
    if (isEmpty())
        return fallback;
    const auto match = form.match(text());
    const std::chrono::seconds value(match.captured(1).toLongLong()
                                     * (match.hasCaptured(3)       ? 3600
                                            : match.hasCaptured(2) ? 60
                                                                   : 1));
    if (!match.hasMatch() || value > longest)
        reject(Tr::tr("a time such as 90s, 15m or 2h, and at most a week"));
    return value;
}

bool YamlValue::flag(bool fallback) const
{
    static const QStringList words{u"false"_s, u"true"_s, u"no"_s, u"yes"_s, u"off"_s, u"on"_s};
    const qsizetype index = words.indexOf(text(words[fallback ? 1 : 0]).toLower());
    if (index < 0)
        reject(Tr::tr("true or false"));
    return index % 2 == 1;
}

qsizetype YamlValue::choice(const QStringList &options) const
{
    const qsizetype index = options.indexOf(text(options.first()).toLower().replace(u'_', u'-'));
    if (index < 0)
        reject(Tr::tr("one of %1").arg(options.join(", "_L1)));
    return index;
}

QStringList YamlValue::words() const
{
    if (isEmpty() || m_node->IsScalar()) {
        QStringList words = splitWords(text());
        if (words.contains("&&"_L1) || words.contains("||"_L1) || words.contains("|"_L1) || words.contains(">"_L1))
            reject(Tr::tr("one command, since no shell reads it; for more, write [sh, -c, \"…\"]"));
        return words;
    }
    QStringList words;
    for (const YamlValue &item : items()) {
        // Without quotes, YAML reads a placeholder such as {seed} as a mapping.
        if (!item.isEmpty() && item.m_node->IsMap() && item.m_node->size() == 1
            && item.entries().front().second.isEmpty())
            words.append(u'{' + item.entries().front().first + u'}');
        else if (!item.isEmpty() && item.m_node->IsScalar())
            words.append(QString::fromStdString(item.m_node->Scalar()));
        else
            reject(Tr::tr("a command, as a list of words"));
    }
    return words;
}

std::vector<std::pair<QString, YamlValue>> YamlValue::entries() const
{
    std::vector<std::pair<QString, YamlValue>> found;
    if (isEmpty())
        return found;
    if (!m_node->IsMap())
        reject(Tr::tr("a section of keys"));
    rejectRepeatedKeys();
    for (const auto &entry : *m_node) {
        const QString key = YamlValue(entry.first, m_name).text();
        found.emplace_back(key, YamlValue(entry.second, m_name + u'.' + key));
    }
    return found;
}

std::vector<YamlValue> YamlValue::items() const
{
    std::vector<YamlValue> values;
    if (!isEmpty() && !m_node->IsSequence())
        values.push_back(*this);
    for (size_t at = 0; !isEmpty() && m_node->IsSequence() && at < m_node->size(); ++at)
        values.emplace_back((*m_node)[at], m_name);
    return values;
}

QStringList YamlValue::texts() const
{
    QStringList values;
    for (const YamlValue &item : items())
        values.append(item.text());
    values.removeAll(QString());
    return values;
}

void YamlValue::reject(const QString &expected) const
{
    throw YAML::Exception(
        m_node ? m_node->Mark() : YAML::Mark::null_mark(),
        Tr::tr("%1 must be %2").arg(m_name.isEmpty() ? Tr::tr("the file") : m_name, expected).toStdString());
}

void YamlValue::rejectRepeatedKeys() const
{
    QSet<QString> seen;
    for (const auto &entry : *m_node) {
        const QString key = QString::fromStdString(entry.first.Scalar());
        if (seen.contains(key))
            rejectKey(entry.first, Tr::tr("%1 is set a second time").arg(nameOf(key)));
        seen.insert(key);
    }
}

bool YamlValue::refersTo(const YAML::Node &target) const
{
    if (m_node->is(target))
        return true;
    return std::any_of(m_node->begin(), m_node->end(), [&](const auto &entry) {
        return YamlValue(m_node->IsMap() ? entry.second : YAML::Node(entry)).refersTo(target);
    });
}

Result<> readYaml(const QByteArray &saved, const std::function<void(const YamlValue &)> &read)
{
    if (saved.size() > largestYamlFile)
        return failure(Error::Kind::BadInput, Tr::tr("It is larger than 64 KiB."));
    const QString text = decodeText(withoutByteOrderMark(saved)).replace("\r\n"_L1, "\n"_L1).replace(u'\r', u'\n');
    if (QStringView(text).trimmed().startsWith("```"_L1))
        return failure(Error::Kind::BadInput, Tr::tr("It is still inside Markdown's ``` lines."));
    try {
        checkYamlSyntax(text);
        read(YamlValue(YAML::Load(text.toStdString())));
    } catch (const YAML::Exception &error) {
        const QString cause = QString::fromStdString(error.msg);
        return failure(Error::Kind::BadInput,
                       error.mark.is_null() ? cause + u'.'
                                            : Tr::tr("Line %1: %2.").arg(QString::number(error.mark.line + 1), cause));
    }
    return {};
}

} // namespace proofdeck
