#include "models/diff/comparedfolders.h"

namespace proofdeck {

namespace {

/// What is left of both paths without the ending that they share, if they share one and differ before it.
std::optional<PathPair> foldersOf(const PathPair &paths)
{
    QStringList before = paths.oldPath.split(u'/');
    QStringList after = paths.newPath.split(u'/');
    if (before == after || before.last() != after.last() || before.size() == 1 || after.size() == 1)
        return std::nullopt;
    while (before.size() > 1 && after.size() > 1 && before.last() == after.last()) {
        before.removeLast();
        after.removeLast();
    }
    return PathPair{before.join(u'/') + u'/', after.join(u'/') + u'/'};
}

} // namespace

ComparedFolders::ComparedFolders(const QList<PathPair> &comparedPaths)
{
    for (auto paths = comparedPaths.begin(); paths != comparedPaths.end() && !m_folders; ++paths)
        m_folders = foldersOf(*paths);
    if (m_folders)
        m_pathPattern.setPattern(uR"((?:^|\s)((?:%1|%2)(?=/| ?: )[^\s:]*)(?: ?: (.+?)\.?$)?)"_s.arg(
            QRegularExpression::escape(m_folders->oldPath.chopped(1)),
            QRegularExpression::escape(m_folders->newPath.chopped(1))));
}

std::optional<Side> ComparedFolders::sideOf(const QString &path) const
{
    static const QRegularExpression usualName(uR"(^(?:(a|old|before|orig|[^/]+\.orig)|b|new|after)/)"_s);
    if (m_folders) {
        const qsizetype inOld = path.startsWith(m_folders->oldPath) ? m_folders->oldPath.size() : 0;
        const qsizetype inNew = path.startsWith(m_folders->newPath) ? m_folders->newPath.size() : 0;
        if (inOld != inNew)
            return inOld > inNew ? Side::Old : Side::New;
    }
    const auto match = usualName.match(path);
    if (!match.hasMatch())
        return std::nullopt;
    return match.hasCaptured(1) ? Side::Old : Side::New;
}

QString ComparedFolders::shownPath(const QString &path) const
{
    const auto side = sideOf(path);
    if (!side)
        return path;
    const QString folder = !m_folders ? QString() : *side == Side::Old ? m_folders->oldPath : m_folders->newPath;
    if (folder.isEmpty() || !path.startsWith(folder))
        return path.section(u'/', 1);
    const QString below = path.sliced(folder.size());
    const PathPair shown = withoutPrefixes({m_folders->oldPath + below, m_folders->newPath + below});
    return *side == Side::Old ? shown.oldPath : shown.newPath;
}

QString ComparedFolders::pathIn(const QString &sentence) const
{
    if (!m_folders)
        return {};
    const auto match = m_pathPattern.match(sentence);
    return match.hasCaptured(2) ? match.captured(1) + u'/' + match.captured(2) : match.captured(1);
}

} // namespace proofdeck
