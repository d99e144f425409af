#include "models/domain/capabilities.h"

namespace proofdeck {

QUrl Capabilities::permalink(const RepoRef &repo, const QString &commit, const LineRange &range) const
{
    const QString lines = range.count() == 1 ? u"L%1"_s.arg(range.last) : u"L%1-L%2"_s.arg(range.first).arg(range.last);
    const QString query = range.path.endsWith(".md"_L1, Qt::CaseInsensitive) ? u'?' + sourceQuery : QString();
    const QString path = QString::fromLatin1(QUrl::toPercentEncoding(range.path, "/"));
    return QUrl(QStringList{repo.webUrl().toString(QUrl::FullyEncoded), sourceFolder, commit, path}.join(u'/') + query
                + (!range.isWholeFile() ? u'#' + lines : QString()));
}

} // namespace proofdeck
