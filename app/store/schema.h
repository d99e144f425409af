#pragma once

#include <array>

namespace proofdeck {

/// Step N takes a store from format N to N + 1; the format is SQLite's `user_version`. Released steps never change.
/// Statements are separated by semicolons. `topic` columns hold a key from `TopicIndex`, and in the queue's tables a
/// `TopicRef::key`.
inline constexpr std::array schemaSteps{
    R"(
    CREATE TABLE draft_comment (
        id INTEGER PRIMARY KEY AUTOINCREMENT, topic TEXT NOT NULL, commit_id TEXT NOT NULL, path TEXT NOT NULL,
        side TEXT NOT NULL, first_line INTEGER NOT NULL, last_line INTEGER NOT NULL, excerpt TEXT NOT NULL,
        body TEXT NOT NULL);
    CREATE INDEX draft_comment_topic ON draft_comment (topic);
    CREATE TABLE draft_text (
        topic TEXT NOT NULL, slot TEXT NOT NULL, slot_id INTEGER NOT NULL, text TEXT NOT NULL,
        PRIMARY KEY (topic, slot, slot_id));
    CREATE TABLE draft_verdict (topic TEXT PRIMARY KEY, verdict TEXT NOT NULL);
    CREATE TABLE delivery (
        id INTEGER PRIMARY KEY AUTOINCREMENT, topic TEXT NOT NULL, record TEXT NOT NULL, looked_for TEXT);
    CREATE TABLE comment_text (
        id INTEGER PRIMARY KEY AUTOINCREMENT, topic TEXT NOT NULL, comment_id INTEGER NOT NULL, body TEXT NOT NULL);
    CREATE INDEX comment_text_topic ON comment_text (topic);
    CREATE TABLE account (server TEXT PRIMARY KEY, login TEXT NOT NULL, token_place TEXT NOT NULL);
    CREATE TABLE state (name TEXT PRIMARY KEY, value TEXT NOT NULL)
    )",
    R"(
    ALTER TABLE draft_comment ADD COLUMN agent TEXT NOT NULL DEFAULT '';
    CREATE TABLE agent_account (server TEXT PRIMARY KEY, login TEXT NOT NULL, token_place TEXT NOT NULL);
    CREATE TABLE run (id INTEGER PRIMARY KEY AUTOINCREMENT, topic TEXT NOT NULL, record TEXT NOT NULL);
    CREATE INDEX run_topic ON run (topic);
    CREATE TABLE run_detail (run_id INTEGER PRIMARY KEY, transcript TEXT NOT NULL, patch BLOB);
    CREATE TABLE memory (folder TEXT NOT NULL, agent TEXT NOT NULL, session TEXT NOT NULL, PRIMARY KEY (folder, agent));
    CREATE TABLE job (
        id INTEGER PRIMARY KEY AUTOINCREMENT, topic TEXT NOT NULL, wake TEXT NOT NULL, asked INTEGER NOT NULL,
        is_finished INTEGER NOT NULL, record TEXT NOT NULL, UNIQUE (topic, wake));
    CREATE INDEX job_finished ON job (is_finished);
    CREATE TABLE seen (topic TEXT PRIMARY KEY, record TEXT NOT NULL);
    CREATE TABLE watched_topic (
        repository TEXT NOT NULL, number INTEGER NOT NULL, changed TEXT NOT NULL, noticed TEXT NOT NULL,
        read TEXT NOT NULL, needs_rereading INTEGER NOT NULL, PRIMARY KEY (repository, number));
    CREATE TABLE viewed_file (topic TEXT NOT NULL, path TEXT NOT NULL, change TEXT NOT NULL, PRIMARY KEY (topic, path));
    CREATE TABLE read_comment (topic TEXT NOT NULL, comment_id INTEGER NOT NULL, PRIMARY KEY (topic, comment_id));
    CREATE TABLE seen_head (topic TEXT NOT NULL, head TEXT NOT NULL, seen INTEGER NOT NULL, PRIMARY KEY (topic, head))
    )", "ALTER TABLE draft_text ADD COLUMN original TEXT",
    R"(
    CREATE TABLE known_topic (name TEXT UNIQUE, topic TEXT NOT NULL, identity TEXT NOT NULL, created INTEGER NOT NULL);
    CREATE INDEX known_topic_topic ON known_topic (topic);
    CREATE INDEX known_topic_identity ON known_topic (identity);
    ALTER TABLE run_detail ADD COLUMN unfinished_patch BLOB;
    CREATE TABLE token_login (token_hash TEXT PRIMARY KEY, login TEXT NOT NULL);
    CREATE TABLE retried_issue (topic TEXT NOT NULL, mark TEXT PRIMARY KEY, began INTEGER NOT NULL, retried INTEGER NOT NULL);
    CREATE TABLE outbox (
        topic TEXT PRIMARY KEY, verdict TEXT NOT NULL, draft TEXT NOT NULL, base TEXT NOT NULL, head TEXT NOT NULL,
        misfits_to_summary INTEGER NOT NULL, problem TEXT NOT NULL);
    ALTER TABLE seen_head RENAME TO seen_head_3;
    CREATE TABLE seen_head (
        topic TEXT NOT NULL, branch TEXT NOT NULL, base TEXT NOT NULL, head TEXT NOT NULL, seen INTEGER NOT NULL,
        PRIMARY KEY (topic, branch, base, head));
    INSERT INTO seen_head SELECT topic, '', '', head, seen FROM seen_head_3;
    DROP TABLE seen_head_3;
    UPDATE draft_text SET original = coalesce(
        (SELECT body FROM comment_text WHERE topic = draft_text.topic AND comment_id = slot_id ORDER BY id DESC), text)
        WHERE slot = 'edit' AND original IS NULL;
    CREATE TEMPORARY TABLE owner AS
        SELECT name, coalesce((SELECT lower(login) FROM account WHERE instr(name, server || '/') = 1
                               ORDER BY length(server) DESC), '') AS login
        FROM (SELECT topic AS name FROM draft_comment UNION SELECT topic FROM draft_text
              UNION SELECT topic FROM draft_verdict UNION SELECT topic FROM viewed_file
              UNION SELECT topic FROM read_comment UNION SELECT topic FROM seen_head UNION SELECT topic FROM run
              UNION SELECT topic FROM delivery);
    UPDATE draft_comment SET topic = login || ' ' || topic FROM owner WHERE name = topic;
    UPDATE draft_text SET topic = login || ' ' || topic FROM owner WHERE name = topic;
    UPDATE draft_verdict SET topic = login || ' ' || topic FROM owner WHERE name = topic;
    UPDATE viewed_file SET topic = login || ' ' || topic FROM owner WHERE name = topic;
    UPDATE read_comment SET topic = login || ' ' || topic FROM owner WHERE name = topic;
    UPDATE seen_head SET topic = login || ' ' || topic FROM owner WHERE name = topic;
    UPDATE run SET topic = login || ' ' || topic FROM owner WHERE name = topic;
    UPDATE delivery SET record = json_set(record, '$.sender', login) FROM owner
        WHERE name = topic AND coalesce(json_extract(record, '$.sender'), '') = '';
    DROP TABLE owner
    )",
    R"(
    CREATE TABLE round (id INTEGER PRIMARY KEY AUTOINCREMENT, topic TEXT NOT NULL, record TEXT NOT NULL);
    CREATE INDEX round_topic ON round (topic);
    CREATE TABLE question (
        id INTEGER PRIMARY KEY AUTOINCREMENT, topic TEXT NOT NULL, anchor TEXT NOT NULL, draft_comment TEXT NOT NULL,
        run_id INTEGER NOT NULL, thread_id INTEGER NOT NULL DEFAULT 0);
    CREATE INDEX question_topic ON question (topic);
    CREATE TABLE done_thread (
        topic TEXT NOT NULL, thread_id INTEGER NOT NULL, answers TEXT NOT NULL, PRIMARY KEY (topic, thread_id));
    CREATE TABLE planned_merge (
        topic TEXT PRIMARY KEY, method TEXT NOT NULL, head TEXT NOT NULL, base TEXT NOT NULL, message TEXT NOT NULL,
        deletes_branch INTEGER NOT NULL, state TEXT NOT NULL, planned INTEGER NOT NULL, problem TEXT NOT NULL)
    )",
};

} // namespace proofdeck
