#include "models/rules/yamlfile.h"

#include <QHash>

#include <yaml-cpp/eventhandler.h>

#include <sstream>

namespace proofdeck {

namespace {

constexpr qsizetype largestYamlFile = qsizetype(64) * 1024;
constexpr size_t deepestYamlNesting = 32;
constexpr qint64 mostYamlValues = 20'000;
/// A long text counts as several values, or aliases could multiply it.
constexpr qint64 bytesPerYamlValue = 16;

/// Stops the parser at the limits, before a tree is built or walked.
class YamlLimits : public YAML::EventHandler
{
public:
    void OnDocumentStart(const YAML::Mark & /*mark*/) override {}
    void OnDocumentEnd() override {}
    void OnNull(const YAML::Mark &mark, YAML::anchor_t anchor) override { addScalar(mark, anchor, 1); }
    void OnScalar(const YAML::Mark &mark, const std::string & /*tag*/, YAML::anchor_t anchor,
                  const std::string &value) override
    {
        addScalar(mark, anchor, 1 + static_cast<qint64>(value.size()) / bytesPerYamlValue);
    }
    /// An anchor without a size is still open, so it holds itself and has no end.
    void OnAlias(const YAML::Mark &mark, YAML::anchor_t anchor) override
    {
        add(mark, m_sizes.value(anchor, mostYamlValues));
    }
    void OnSequenceStart(const YAML::Mark &mark, const std::string & /*tag*/, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value /*style*/) override
    {
        enter(mark, anchor);
    }
    void OnMapStart(const YAML::Mark &mark, const std::string & /*tag*/, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value /*style*/) override
    {
        enter(mark, anchor);
    }
    void OnSequenceEnd() override { leave(); }
    void OnMapEnd() override { leave(); }

private:
    void add(const YAML::Mark &mark, qint64 values)
    {
        m_total += values;
        if (m_total > mostYamlValues)
            throw YAML::Exception(mark, Tr::tr("with its aliases expanded it is too large").toStdString());
    }

    void addScalar(const YAML::Mark &mark, YAML::anchor_t anchor, qint64 values)
    {
        m_sizes.insert(anchor, values);
        add(mark, values);
    }

    void enter(const YAML::Mark &mark, YAML::anchor_t anchor)
    {
        if (m_open.size() == deepestYamlNesting)
            throw YAML::Exception(mark, Tr::tr("it is nested more than 32 levels deep").toStdString());
        m_open.emplace_back(anchor, m_total);
        add(mark, 1);
    }

    void leave()
    {
        m_sizes.insert(m_open.back().first, m_total - m_open.back().second);
        m_open.pop_back();
    }

    qint64 m_total = 0;
    std::vector<std::pair<YAML::anchor_t, qint64>> m_open;
    QHash<YAML::anchor_t, qint64> m_sizes;
};

} // namespace

YamlValue YamlValue::operator[](const char *key) const
{
    const QString name = m_name.isEmpty() ? QString::fromUtf8(key) : m_name + u'.' + QString::fromUtf8(key);
    if (isEmpty())
        return YamlValue({}, name);
    if (!m_node->IsMap())
        reject(Tr::tr("a section of keys"));
    if (const YAML::Node own = (*m_node)[key])
        return YamlValue(own, name, m_nearMiss);
    if (m_nearMiss == NearMiss::Rejected)
        rejectNearMissOf(key);
    if (const YAML::Node merged = (*m_node)["<<"]) {
        for (const YamlValue &source : YamlValue(merged, m_name, m_nearMiss).items()) {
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
    const QString value = decodeText(m_node->Scalar()).trimmed();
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

bool YamlValue::flag() const
{
    static const QStringList words{u"false"_s, u"true"_s, u"no"_s, u"yes"_s, u"off"_s, u"on"_s};
    const qsizetype index = words.indexOf(text(words.first()).toLower());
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
            words.append(decodeText(item.m_node->Scalar()));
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
    for (const auto &entry : *m_node) {
        const QString key = YamlValue(entry.first, m_name).text();
        found.emplace_back(key, YamlValue(entry.second, m_name + u'.' + key, m_nearMiss));
    }
    return found;
}

std::vector<YamlValue> YamlValue::items() const
{
    std::vector<YamlValue> values;
    if (!isEmpty() && !m_node->IsSequence())
        values.push_back(*this);
    for (size_t at = 0; !isEmpty() && m_node->IsSequence() && at < m_node->size(); ++at)
        values.emplace_back((*m_node)[at], m_name, m_nearMiss);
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

void YamlValue::rejectNearMissOf(const char *key) const
{
    const QString wanted = QString::fromUtf8(key);
    for (const auto &entry : *m_node) {
        const QString written = decodeText(entry.first.Scalar());
        if (plainKey(written) == wanted)
            throw YAML::Exception(entry.first.Mark(), Tr::tr("write %1 as %2").arg(written, wanted).toStdString());
    }
}

Result<> readYaml(const QByteArray &saved, const std::function<void(const YamlValue &)> &read,
                  YamlValue::NearMiss nearMiss)
{
    if (saved.size() > largestYamlFile)
        return failure(Error::Kind::BadInput, Tr::tr("It is larger than 64 KiB."));
    const std::string text = withoutByteOrderMark(saved).replace("\r\n", "\n").toStdString();
    try {
        std::istringstream stream(text);
        YamlLimits limits;
        YAML::Parser(stream).HandleNextDocument(limits);
        read(YamlValue(YAML::Load(text), {}, nearMiss));
    } catch (const YAML::Exception &error) {
        const QString cause = QString::fromStdString(error.msg);
        return failure(Error::Kind::BadInput,
                       error.mark.is_null() ? cause + u'.'
                                            : Tr::tr("Line %1: %2.").arg(QString::number(error.mark.line + 1), cause));
    }
    return {};
}

} // namespace proofdeck
