#include "models/code/readingorder.h"

#include "models/code/filerole.h"
#include "models/code/names.h"

#include <QSet>

#include <ranges>
#include <set>

namespace proofdeck {

namespace {

enum class Role { Code, Test, Document, Generated };

/// Files are numbered in the order of their paths, so that the lowest number wins a tie.
struct Entry
{
    FilePtr file;
    Role role = Role::Code;
    QString family;
    QStringList defined;
    /// The code whose new names it uses.
    std::set<int> needs;
};

Role roleOf(const FileDiff &file, const GeneratedMarks &generated)
{
    if (isGenerated(file, generated))
        return Role::Generated;
    if (isDocumentPath(file.path))
        return Role::Document;
    return isTestPath(file.path) ? Role::Test : Role::Code;
}

/// Of its added lines, or of all the others. `visit` gets each name, and whether it is called there as a plain
/// function.
template<typename Visit>
void forEachName(const FileDiff &file, bool isAdded, Visit visit)
{
    for (int index = 0; index < std::ssize(file.lines); ++index) {
        if ((file.lines[index].kind == LineKind::Added) != isAdded)
            continue;
        const QString text = file.text(index);
        const QStringView code = QStringView(text).trimmed();
        if (code.startsWith(u"# ") || code.startsWith(u"//") || code.startsWith(u"* "))
            continue;
        for (const auto [offset, length] : namesIn(text)) {
            const bool isCalled =
                QStringView(text).sliced(offset + length).startsWith(u'(') && (offset == 0 || text[offset - 1] != u'.');
            visit(text.sliced(offset, length), isCalled);
        }
    }
}

/// Whether `user` has reason to mean what `definer` defines, by a word that any code could hold.
bool isNear(const FileDiff &user, const FileDiff &definer)
{
    const QString folder = definer.path.section(u'/', 0, -2);
    return user.path.section(u'/', 0, -2) == folder
        || user.content.contains(definer.path.section(u'/', -1).section(u'.', 0, 0).toUtf8());
}

/// By name, the code that defines it and did not have it before.
QHash<QString, QList<int>> definersOf(const QList<Entry> &entries)
{
    // A name that many files define, such as `main`, says nothing of who uses whom.
    constexpr qsizetype mostDefiners = 3;
    QHash<QString, QList<int>> definers;
    for (int at = 0; at < entries.size(); ++at) {
        if (entries[at].role != Role::Code || entries[at].defined.isEmpty())
            continue;
        QSet<QString> names(entries[at].defined.begin(), entries[at].defined.end());
        forEachName(*entries[at].file, false, [&](const QString &old, bool /*isCalled*/) { names.remove(old); });
        for (const QString &name : std::as_const(names))
            definers[name].append(at);
    }
    definers.removeIf([](QHash<QString, QList<int>>::iterator name) { return name.value().size() > mostDefiners; });
    return definers;
}

void findNeeds(QList<Entry> &entries)
{
    const QHash<QString, QList<int>> definers = definersOf(entries);
    for (int at = 0; at < entries.size() && !definers.isEmpty(); ++at) {
        Entry &user = entries[at];
        if (user.role > Role::Test)
            continue;
        std::set<int> asked;
        forEachName(*user.file, true, [&](const QString &name, bool isCalled) {
            const auto found = definers.constFind(name);
            if (found == definers.cend() || found->contains(at))
                return;
            // The same name in another language is more likely chance than a use.
            for (const int definer : *found) {
                if (entries.at(definer).family != user.family)
                    continue;
                if (isCalled || !isPlainWord(name)
                    || (asked.insert(definer).second && isNear(*user.file, *entries.at(definer).file)))
                    user.needs.insert(definer);
            }
        });
    }
}

using Graph = std::vector<std::set<int>>;

/// Appends the nodes that `start` leads to and that are not `seen` yet, each after all that it leads to.
void collectDepthFirst(const Graph &graph, int start, std::vector<bool> &seen, std::vector<int> &finished)
{
    if (seen[start])
        return;
    seen[start] = true;
    std::vector path{std::pair(start, graph[start].begin())};
    while (!path.empty()) {
        auto &[node, edge] = path.back();
        if (edge == graph[node].end()) {
            finished.push_back(node);
            path.pop_back();
        } else if (const int next = *edge++; !seen[next]) {
            seen[next] = true;
            path.emplace_back(next, graph[next].begin());
        }
    }
}

/// For each node, a number that it shares with exactly those that it is in a cycle with (Kosaraju).
std::vector<int> cyclesOf(const Graph &needs, const Graph &users)
{
    std::vector<bool> seen(needs.size());
    std::vector<int> finished;
    for (int node = 0; node < std::ssize(needs); ++node)
        collectDepthFirst(needs, node, seen, finished);

    seen.assign(needs.size(), false);
    std::vector<int> cycles(needs.size());
    for (const int root : std::views::reverse(finished)) {
        std::vector<int> members;
        collectDepthFirst(users, root, seen, members);
        for (const int member : members)
            cycles[member] = root;
    }
    return cycles;
}

/// All entries, each after those that it needs. Of files that need each other, the one that needs fewer comes first.
QList<int> afterTheirNeeds(const QList<Entry> &entries)
{
    const int count = static_cast<int>(entries.size());
    Graph needs(count);
    Graph users(count);
    for (int at = 0; at < count; ++at) {
        needs[at] = entries[at].needs;
        for (const int needed : needs[at])
            users[needed].insert(at);
    }
    const std::vector<int> cycles = cyclesOf(needs, users);
    const auto precedence = [&](int at) { return std::pair(entries[at].needs.size(), at); };

    std::set<int> ready;
    for (int at = 0; at < count; ++at) {
        std::erase_if(needs[at],
                      [&](int needed) { return cycles[needed] == cycles[at] && precedence(needed) > precedence(at); });
        if (needs[at].empty())
            ready.insert(at);
    }
    QList<int> order;
    while (!ready.empty()) {
        const int next = order.emplace_back(ready.extract(ready.begin()).value());
        for (const int user : users[next]) {
            if (needs[user].erase(next) > 0 && needs[user].empty())
                ready.insert(user);
        }
    }
    return order;
}

/// For each file of code, and for -1 after them all, the tests that follow it. A test comes after its namesake, and
/// after all code whose new names it uses.
QHash<int, QList<int>> testsByCode(const QList<Entry> &entries, const QList<int> &code)
{
    QMultiHash<QString, int> bySubject;
    QHash<int, qsizetype> positions;
    for (const int at : code) {
        bySubject.insert(subjectOf(entries[at].file->path), at);
        positions.insert(at, positions.size());
    }
    QHash<int, QList<int>> tests;
    for (int at = 0; at < entries.size(); ++at) {
        const Entry &test = entries[at];
        if (test.role != Role::Test)
            continue;
        QList<int> tested(test.needs.begin(), test.needs.end());
        if (const QList<int> namesakes = bySubject.values(subjectOf(test.file->path)); !namesakes.isEmpty())
            tested.append(std::ranges::max(namesakes, {}, [&](int namesake) {
                return std::tuple(entries[namesake].family == test.family,
                                  sharedFolders(entries[namesake].file->path, test.file->path), positions[namesake]);
            }));
        tests[tested.isEmpty() ? -1 : std::ranges::max(tested, {}, [&](int one) { return positions[one]; })].append(at);
    }
    return tests;
}

} // namespace

QStringList readingOrder(const Diff &diff, const QList<QStringList> &defined, const GeneratedMarks &generated)
{
    QList<Entry> entries;
    bool isSeries = false;
    for (qsizetype at = 0; at < diff.files().size(); ++at) {
        const FilePtr &file = diff.files()[at];
        entries.append({file, roleOf(*file, generated), languageFamilyOf(file->path), defined.value(at), {}});
        isSeries = isSeries || file->subject != diff.files().first()->subject;
    }
    if (isSeries)
        return {};

    std::ranges::sort(entries, {}, [](const Entry &entry) { return std::pair(entry.role, entry.file->path); });
    findNeeds(entries);
    QList<int> code = afterTheirNeeds(entries);
    code.removeIf([&](int at) { return entries.at(at).role != Role::Code; });
    const QHash<int, QList<int>> tests = testsByCode(entries, code);

    QList<int> order;
    for (const int at : std::as_const(code))
        order << at << tests.value(at);
    order << tests.value(-1);
    QStringList paths;
    for (const int at : std::as_const(order))
        paths.append(entries.at(at).file->path);
    for (const Entry &entry : std::as_const(entries)) {
        if (entry.role > Role::Test)
            paths.append(entry.file->path);
    }
    paths.removeDuplicates();
    return paths;
}

} // namespace proofdeck
