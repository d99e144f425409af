#include "models/domain/secrets.h"

#include <ranges>

namespace proofdeck {

namespace {

constexpr qsizetype shortestSecret = 8;
constexpr auto secretMask = "[secret]"_L1;

/// Base64 encodes three bytes at a time, so a secret within a longer text has three spellings. The characters at each
/// end depend on its neighbours, and are left out.
QStringList base64Spellings(const QByteArray &secret)
{
    QStringList spellings;
    for (const qsizetype before : {0, 1, 2}) {
        const QByteArray encoded = QByteArray(QByteArray(before, ' ') + secret).toBase64();
        const qsizetype begin = (before * 4 + 2) / 3;
        spellings.append(QString::fromLatin1(encoded.sliced(begin, (before + secret.size()) * 4 / 3 - begin)));
    }
    return spellings;
}

/// Settings also hold words, paths, addresses and the names of variables under such keys.
bool couldBeKey(const QString &value)
{
    static const QRegularExpression other(
        uR"(\A(?:[A-Z]+(?:_[A-Z0-9]+)+|[a-z]+(?:[-_][a-z]+)*|[\d.:TZ+-]+|(?:[~${!]|/\w+/|\./|https?://).*)\z)"_s);
    static const QRegularExpression digit(uR"(\d)"_s);
    constexpr qsizetype longerThanWords = 16;
    constexpr qsizetype longerThanPhrases = 32;
    if (value.contains(other))
        return value.size() >= longerThanPhrases && value.front().isLower() && !value.contains("://"_L1);
    return value.size() >= longerThanWords || value.contains(digit);
}

} // namespace

void Secrets::add(const QString &name, const QString &secret)
{
    // A private key is recognised by any of its lines.
    for (const QString &line : secret.split(u'\n')) {
        const QString part = line.trimmed();
        if (part.size() < shortestSecret || part.startsWith("-----"_L1))
            continue;
        const QByteArray bytes = part.toUtf8();
        for (const QString &form : base64Spellings(bytes) + QStringList{part, QString::fromLatin1(bytes.toHex())})
            m_names.insert(form, name);
    }
}

void Secrets::add(Secrets others)
{
    others.m_names.insert(m_names);
    m_names = others.m_names;
}

void Secrets::addVariable(const QString &variable, const QString &value)
{
    static const QRegularExpression keyName(uR"((KEY|TOKEN|SECRET|PASSWORD|PASS|CREDENTIALS?|AUTH|PAT)(_|\z))"_s,
                                            QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression randomLooking(uR"(\A(?=.*\d)[\w.+=-]*[A-Za-z0-9]{20}[\w.+/=-]*\z)"_s);
    static const QRegularExpression placeholderOrPath(
        uR"(\A(?:[a-z]{0,11}(?:[-_][a-z]{1,11}){0,3}|\$\{?[A-Z_]+\}?|/\w+/.*)\z)"_s);
    static const QRegularExpression aboutAKey(uR"(_(FILE|PATH|DIR|URL|ID|NAME|TYPE|METHOD)\z)"_s);
    const QString name = Tr::tr("the variable %1").arg(variable);
    if ((variable.contains(keyName) && !variable.contains(aboutAKey) && !value.contains(placeholderOrPath))
        || value.contains(randomLooking))
        add(name, value);
    addFrom(name, value);
}

void Secrets::addFrom(const QString &name, const QString &text)
{
    static const QRegularExpression entry(
        uR"re((?:key|token|secret|password|authorization|access|refresh)["']?[ \t]*[:=]\s{0,40})re"
        uR"re((?:"(?:Bearer )?([^"\n]+)"|'(?:Bearer )?([^'\n]+)'|(?:Bearer )?([^\s,{}\[\]"']+))|://[^\s/:@]+:([^\s/@]+)@)re"_s,
        QRegularExpression::CaseInsensitiveOption);
    for (const QRegularExpressionMatch &match : entry.globalMatch(text)) {
        if (QString value = match.captured(match.lastCapturedIndex()); couldBeKey(value))
            add(name, value.replace("\\n"_L1, "\n"_L1));
    }
}

QStringList Secrets::foundIn(QStringView text) const
{
    QStringList names;
    for (const auto &[form, name] : m_names.asKeyValueRange()) {
        if (!names.contains(name) && text.contains(form))
            names.append(name);
    }
    names.sort();
    return names;
}

QString Secrets::masked(QString text) const
{
    // Backwards, a secret comes before any that it begins with.
    const QStringList forms = m_names.keys();
    for (const QString &form : forms | std::views::reverse)
        text.replace(form, secretMask);
    return text;
}

QByteArray Secrets::masked(QByteArray bytes) const
{
    const QStringList forms = m_names.keys();
    for (const QString &form : forms | std::views::reverse)
        bytes.replace(form.toUtf8(), QByteArrayView(secretMask));
    return bytes;
}

} // namespace proofdeck
