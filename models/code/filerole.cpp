#include "models/code/filerole.h"

#include "models/domain/text.h"

namespace proofdeck {

namespace {

QString stemOf(const QString &path)
{
    const QString name = path.section(u'/', -1);
    return name.left(name.lastIndexOf(u'.'));
}

const QRegularExpression &testAffix()
{
    static const QRegularExpression affix(
        uR"(^(?:test|tst)[_-]|^Test(?=[A-Z])|[._-](?:tests?|spec|unittest)$|(?<=[a-z\d])(?:Tests?|Spec)$)"_s);
    return affix;
}

} // namespace

bool isTestPath(const QString &path)
{
    static const QRegularExpression folder(uR"((?:^|/)(?:tests?|__tests__|spec|testdata|autotests)/)"_s,
                                           QRegularExpression::CaseInsensitiveOption);
    return path.contains(folder) || stemOf(path).contains(testAffix());
}

bool isDocumentPath(const QString &path)
{
    static const QRegularExpression document(
        uR"(^docs?/|\.(?:md|mdx|markdown|rst|adoc)$)"
        uR"(|(?:^|/)(?:readme|changelog|changes|news|authors|copying|licen[cs]e)(?:\.txt)?$)"_s,
        QRegularExpression::CaseInsensitiveOption);
    return path.contains(document);
}

QString subjectOf(const QString &path)
{
    return stemOf(path).remove(testAffix()).remove(u'_').remove(u'-').toLower();
}

QString languageFamilyOf(const QString &path)
{
    static const QList<QStringList> families{u"c h cc cpp cxx hh hpp hxx inl m mm cu"_s.split(u' '),
                                             u"js jsx mjs cjs ts tsx mts cts vue svelte"_s.split(u' '),
                                             u"java kt kts scala groovy"_s.split(u' '), u"py pyi pyx"_s.split(u' ')};
    QString suffix = path.section(u'/', -1).section(u'.', -1).toLower();
    for (const QStringList &family : families) {
        if (family.contains(suffix))
            return family.first();
    }
    return suffix;
}

int sharedFolders(QStringView first, QStringView second)
{
    return static_cast<int>(std::count(first.begin(), std::ranges::mismatch(first, second).in1, u'/'));
}

} // namespace proofdeck
