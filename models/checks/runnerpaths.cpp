#include "models/checks/runnerpaths.h"

#include <QDir>
#include <QRegularExpression>
#include <QSet>

namespace proofdeck {

RunnerPaths::RunnerPaths(const RepoRef &repo, const QStringList &files)
    : m_checkoutFolders{u'/' + repo.fullName() + u'/', u"/%1/%1/"_s.arg(repo.name), u"/github/workspace/"_s}
{
    for (const QString &file : files)
        m_filesByName.insert(file.sliced(file.lastIndexOf(u'/') + 1), file);
}

QString RunnerPaths::find(QString path) const
{
    static const QRegularExpression drive(uR"(\A[A-Za-z]:)"_s);
    static const QRegularExpression upwards(uR"(\A(?:\.\./)+)"_s);
    static const QRegularExpression foreign(
        uR"(\A/(?:usr/(?!src/)|opt/hostedtoolcache/|rustc/)|/(?:(?:site|dist)-packages|node_modules|\.cargo|pkg/mod|lib/python[\d.]*)/)"_s);
    path = QDir::cleanPath(path.trimmed().replace(u'\\', u'/').remove(drive)).remove(upwards);
    const QStringList namesakes = m_filesByName.values(path.section(u'/', -1));
    // A Go test names only its file, in whichever folder.
    if (namesakes.contains(path) && (path.contains(u'/') || !path.endsWith("_test.go"_L1)))
        return path;

    // From a folder that the tool was run in.
    if (!path.startsWith(u'/')) {
        QStringList fitting = namesakes;
        fitting.removeIf([&](const QString &file) { return file != path && !file.endsWith(u'/' + path); });
        return fitting.size() == 1 ? fitting.first() : QString();
    }
    for (const QString &folder : m_checkoutFolders) {
        if (const qsizetype at = path.indexOf(folder, 0, Qt::CaseInsensitive); at >= 0) {
            const QString within = path.sliced(at + folder.size());
            return namesakes.contains(within) ? within : QString();
        }
    }
    QString longest;
    for (const QString &file : path.contains(foreign) ? QStringList() : namesakes) {
        if (path.endsWith(u'/' + file) && file.size() > longest.size())
            longest = file;
    }
    return longest;
}

QList<Finding> RunnerPaths::place(const QList<LoggedFinding> &findings) const
{
    QList<Finding> placed;
    QSet<QStringList> known;
    for (const LoggedFinding &finding : findings) {
        for (const auto &[logged, line] : finding.places) {
            const QString path = find(logged);
            if (path.isEmpty() || line < 1)
                continue;
            if (const QStringList key{path, QString::number(line), finding.message}; !known.contains(key)) {
                known.insert(key);
                placed.append({finding.severity, path, line, finding.message, {}, finding.logLine});
            }
            break;
        }
    }
    return placed;
}

} // namespace proofdeck
