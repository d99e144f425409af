#include "app/store/migration.h"

#include "app/store/schema.h"

#include <QRegularExpression>

namespace proofdeck {

namespace {

/// Format 3's wording shows which blocks hold other people's text. A block that the person added follows other words.
QString quotedLinesOf(const QString &seed)
{
    static const QRegularExpression title(uR"(^- The (?:pull request|issue): #\d+, .*$)"_s,
                                          QRegularExpression::MultilineOption);
    static const QRegularExpression block(
        uR"((?:` (?:wrote(?: on .*)?|opened it with):|only part of its hunk:|the new one needs it\.|## The diff)\n+)"
        uR"((`{3,})\n((?:.*+\n)*?)\1$)"_s,
        QRegularExpression::MultilineOption);

    QStringList lines = (title.match(seed).captured() + u'\n').split(u'\n');
    for (const QRegularExpressionMatch &match : block.globalMatch(seed))
        lines += match.captured(2).split(u'\n');
    // These say nothing, and the person's own text may need them.
    lines.removeIf([](const QString &line) { return line.count(u'`') == line.size(); });
    return lines.join(u'\n');
}

Result<> runSchemaStep(Database &database, const char *step)
{
    for (const QString &statement : QString::fromLatin1(step).split(u';')) {
        if (auto done = database.run(statement); !done)
            return done;
    }
    return {};
}

} // namespace

int currentStoreFormat()
{
    return std::ssize(schemaSteps);
}

Result<> migrateStore(Database &database, int format)
{
    for (int from = format; from < currentStoreFormat(); ++from) {
        auto done = runSchemaStep(database, schemaSteps.at(from));
        if (done && from == 3)
            done = addSeedOriginals(database);
        if (!done)
            return done;
    }
    return database.run(u"PRAGMA user_version = %1"_s.arg(currentStoreFormat()));
}

Result<> addSeedOriginals(Database &database)
{
    const auto seeds =
        database.select(u"SELECT rowid, text FROM draft_text WHERE slot = 'seed' AND original IS NULL"_s);
    if (!seeds)
        return failure(seeds);

    Database::Rows originals;
    for (const QVariantList &seed : *seeds)
        originals.append({quotedLinesOf(seed[1].toString()), seed[0]});
    return database.runEach(u"UPDATE draft_text SET original = ? WHERE rowid = ?"_s, originals);
}

} // namespace proofdeck
