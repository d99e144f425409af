#include "app/review/account/forgetaccount.h"

#include "app/git/clone.h"
#include "app/review/account/accounts.h"
#include "app/store/deliverystore.h"
#include "app/store/draftstore.h"
#include "app/store/jobstore.h"
#include "app/store/lockfile.h"
#include "app/store/runstore.h"
#include "app/store/statestore.h"
#include "app/store/topicindex.h"
#include "models/domain/posttext.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonObject>

namespace proofdeck {

namespace {

/// The account's own, nobody's, and those that all share.
Result<QStringList> keysToClear(const Services &services, const Account &account, const QString &table)
{
    const auto topics = TopicIndex(services.database).topicsIn({table});
    if (!topics)
        return failure(topics);
    QStringList keys;
    for (const auto &[key, ref, login] : *topics) {
        if (ref.repo.server == account.server && (login.isEmpty() || login == account.login.toLower()))
            keys.append(key);
    }
    return keys;
}

Result<> clearRows(const Services &services, const Account &account)
{
    const std::array statements{
        std::pair(u"comment_text"_s, u"DELETE FROM comment_text WHERE topic = ?"_s),
        std::pair(u"draft_comment"_s, u"UPDATE draft_comment SET excerpt = '[]' WHERE topic = ?"_s),
        std::pair(u"question"_s,
                  u"UPDATE question SET anchor = json_set(anchor, '$.excerpt', json('[]')) WHERE topic = ?"_s),
        // The jobs themselves stay, so that no request is answered twice.
        std::pair(u"job"_s,
                  u"UPDATE job SET record = json_replace(record, '$.title', '', '$.request.body', '', "
                  "'$.superseded.body', '') WHERE topic = ?"_s)};
    for (const auto &[table, statement] : statements) {
        const auto keys = keysToClear(services, account, table);
        if (!keys)
            return failure(keys);
        for (const QString &key : *keys) {
            if (auto done = services.database->run(statement, {key}); !done)
                return done;
        }
    }
    return {};
}

/// A reply quotes what it answers, and a note its code.
Result<> clearQuotations(const DeliveryStore &store)
{
    const auto deliveries = store.load();
    if (!deliveries)
        return failure(deliveries);
    for (Delivery delivery : *deliveries) {
        if (auto *body = std::get_if<QString>(&delivery.payload))
            *body = withoutQuotations(*body);
        if (auto *review = std::get_if<OutgoingReview>(&delivery.payload)) {
            review->body = withoutQuotations(review->body);
            for (OutgoingComment &comment : review->comments)
                comment.body = withoutQuotations(comment.body);
        }
        if (auto updated = store.update(delivery); !updated)
            return updated;
    }
    return store.removeExpired();
}

/// The lines that the person wrote into a seed become their instruction.
Result<> clearSeeds(const DraftStore &store)
{
    const auto draft = store.load();
    if (!draft)
        return failure(draft);
    for (const auto &[slot, text] : draft->texts.asKeyValueRange()) {
        if (slot.kind != TextSlot::Kind::Seed)
            continue;
        const auto original = store.originalOf(slot, {});
        if (!original)
            return failure(original);
        const QStringList given = original->split(u'\n');
        QStringList written = text.split(u'\n');
        written.removeIf([&](const QString &line) { return given.contains(line); });

        const TextSlot instruction{TextSlot::Kind::Instruction, slot.id};
        auto done = store.setText(instruction, withParagraph(draft->texts.value(instruction), written.join(u'\n')));
        if (done)
            done = store.removeText(slot);
        if (!done)
            return done;
    }
    return {};
}

template<typename Store>
Result<> clearEach(const Services &services, const Account &account, const QString &table,
                   Result<> (*clear)(const Store &))
{
    const auto keys = keysToClear(services, account, table);
    if (!keys)
        return failure(keys);
    for (const QString &key : *keys) {
        if (auto cleared = clear(Store(services.database, key)); !cleared)
            return cleared;
    }
    return {};
}

/// Gives the runs as they are afterwards.
Result<QList<Run>> clearRuns(const Services &services, const Account &account)
{
    const RunStore store(services.database);
    const auto keys = keysToClear(services, account, u"run"_s);
    auto runs = keys ? store.list(*keys) : failure(keys);
    if (!runs)
        return runs;
    for (Run &run : *runs) {
        const auto whole = store.load(run.id);
        if (!whole)
            return failure(whole);
        run = withoutOthersText(*whole);
        if (const auto saved = store.save(run); !saved)
            return failure(saved);
    }
    return runs;
}

void clearTitles(const Services &services, const QUrl &server)
{
    const StateStore state(services.database);
    for (const QString &name : {u"tabs"_s, u"recent"_s}) {
        QJsonArray kept;
        for (const QJsonValue entry : state.value(name).toArray()) {
            QJsonObject page = entry.toObject();
            const bool isOfServer = entry["target"_L1].toString().startsWith(server.toString() + u'/');
            if (isOfServer) {
                page.remove("title"_L1);
                page.remove("place"_L1);
            }
            if (!isOfServer || name == "tabs"_L1)
                kept.append(page);
        }
        state.setValue(name, kept);
    }
}

bool holdsWaitingChanges(const Run &run)
{
    return run.isBusy() || (run.state == Run::State::Waiting && run.open<ProposedChanges>());
}

/// Clones that hold nobody's unpublished changes, and the worktrees that a killed run left.
Result<QStringList> foldersToRemove(const Services &services, const QList<Run> &cleared)
{
    const QString data = services.folders.data;
    QStringList folders{data + "/shallow"_L1};
    for (const Run &run : cleared)
        folders.append(cloneFolder(data, run.ref.repo));

    const auto topics = TopicIndex(services.database).topicsIn({u"run"_s});
    if (!topics)
        return failure(topics);
    for (const StoredTopic &topic : *topics) {
        const auto runs = RunStore(services.database).list({topic.key});
        if (!runs)
            return failure(runs);
        for (const Run &run : *runs) {
            if (holdsWaitingChanges(run))
                folders.removeAll(cloneFolder(data, run.ref.repo));
        }
    }

    for (const QFileInfo &worktree : QDir(data + "/work"_L1).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot)) {
        const auto lock = tryLock(worktree.filePath() + ".lock"_L1);
        if (!lock)
            return failure(lock);
        if (*lock)
            folders.append(worktree.filePath());
    }
    return folders;
}

} // namespace

Result<QList<qint64>> removeOthersText(const Services &services, const Account &account)
{
    cacheOf(services, account).clear();
    services.cache.flush();

    Result<QList<Run>> runs;
    const auto cleared = services.database->transaction([&]() -> Result<> {
        clearTitles(services, account.server);
        runs = clearRuns(services, account);
        Result<> done = runs ? clearRows(services, account) : failure(runs);
        if (done)
            done = clearEach(services, account, u"delivery"_s, clearQuotations);
        if (done)
            done = clearEach(services, account, u"draft_text"_s, clearSeeds);
        return done;
    });
    if (const auto wiped = cleared ? services.database->wipeDeleted() : cleared; !wiped)
        return failure(wiped);

    const auto folders = foldersToRemove(services, *runs);
    if (!folders)
        return failure(folders);
    for (const QString &folder : *folders
             + QStringList{services.folders.conversations(account.server),
                           services.folders.downloads(account.server)}) {
        if (!QDir(folder).removeRecursively())
            return failure(Error::Kind::Storage, Tr::tr("Cannot delete %1.").arg(folder),
                           Tr::tr("Check its permissions, or delete it yourself."));
    }

    QList<qint64> waiting;
    for (const Run &run : std::as_const(*runs)) {
        if (holdsWaitingChanges(run))
            waiting.append(run.id);
    }
    return waiting;
}

} // namespace proofdeck
