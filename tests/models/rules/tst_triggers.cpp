#include "models/rules/forecaster.h"
#include "models/rules/prose.h"
#include "tests/support/testing.h"

using namespace proofdeck;

class TestTriggers : public QObject
{
    Q_OBJECT

    static Comment by(const QString &login, qint64 id, const QString &body)
    {
        return {.id = id, .author = {login, {}}, .body = body, .created = QDateTime::fromSecsSinceEpoch(id)};
    }

    /// Entries are "login: text", the first being the opening post.
    static std::shared_ptr<ReviewSnapshot> conversation(const QStringList &entries)
    {
        auto snapshot = std::make_shared<ReviewSnapshot>();
        snapshot->viewer.login = "me";
        snapshot->topic.author.login = entries[0].section(": ", 0, 0);
        snapshot->topic.body = entries[0].section(": ", 1);
        for (int at = 1; at < entries.size(); ++at)
            snapshot->discussion.comments.append(by(entries[at].section(": ", 0, 0), at, entries[at].section(": ", 1)));
        return snapshot;
    }

    static QString nameOf(const Forecast &forecast) { return forecast.reason ? reasonName(*forecast.reason) : "none"; }

private slots:
    void theLastComment_data()
    {
        QTest::addColumn<QStringList>("entries");
        QTest::addColumn<QString>("reason");
        const QString opening = "bot: The **parser** now reads `parser.yaml` first.";
        const auto row = [](const char *name, const QStringList &entries, const char *reason) {
            QTest::newRow(name) << entries << reason;
        };
        row("first after the agent's opening post", {opening, "me: Could you give an example?"}, "follows-agent");
        row("meant for someone else", {opening, "alice: Nice.", "me: @carol what do you think?"}, "agent-artifact");
        row("nothing to do with the agent", {"carol: A bug.", "alice: Seen too.", "me: So have I."}, "none");
        row("quoted in lower case",
            {opening, "alice: Nice.", "me: > the parser now reads parser.yaml first.\n\nWhy first?"}, "quoted-reply");
        row("quote without a blank line, CRLF",
            {opening, "alice: Nice.", "me: > now reads\r\n> *parser.yaml*\r\nWhy first?"}, "quoted-reply");
        row("mention beats quote", {opening, "me: > now reads parser.yaml\n\n@bot why?"}, "mention");
        row("the agent's own", {opening, "BOT[bot]: Say @bot to wake me."}, "none");
        row("short quote of a part", {"carol: x", "bot: Yes, it is done.", "alice: x", "me: > Yes\n\nGood"}, "none");
        row("short quote of the whole", {"carol: x", "bot: Done.", "alice: x", "me: > done.\n\nGood"}, "quoted-reply");
        row("what the agent only quoted",
            {"carol: x", "bot: > is the cache safe to drop?\n\nYes.", "alice: x", "me: > is the cache safe to drop?"},
            "none");
        row("quote in code",
            {"carol: x", "bot: The cache is safe to drop.", "alice: x", "me: ```\n> The cache is safe to drop.\n```"},
            "none");
        const auto mailed = [&](const char *name, const QString &quoted, const char *reason) {
            const QString reply = "me: Why?\n\nOn Monday, bot wrote:\n\n> " + QString(quoted).replace("\n", "\r\n> ");
            row(name, {"carol: x", "bot: The cache is **safe** to drop.", "alice: Not on Windows, it is not.", reply},
                reason);
        };
        const QString gitHub = "\n\n—\nReply to this email directly, view it on GitHub\n<https://h.example/1>, or "
                               "unsubscribe.\nYou are receiving this because you commented.";
        mailed("mail from GitHub", "bot left a comment (acme/parser#7)\n\nThe cache is safe\nto drop." + gitHub,
               "quoted-reply");
        mailed("mail from Gitea",
               "The cache is safe to drop.\n---\nView it on Gitea ( https://h.example/1 ) or reply to this email "
               "directly.",
               "quoted-reply");
        mailed("mail in German", "The cache is safe to drop.\n\n---\nAuf Gitea ansehen ( https://h.example/1 )",
               "quoted-reply");
        mailed("mail about somebody else's comment", "Not on Windows, it is not." + gitHub, "none");
        row("opening post of an unknown author", {": x", "me: Hello"}, "none");
    }

    void theLastComment()
    {
        QFETCH(QStringList, entries);
        const Forecast forecast = Forecaster(conversation(entries), "bot", {}).posted().value(entries.size() - 1);
        QTEST(nameOf(forecast), "reason");
        QVERIFY(forecast.explanation.endsWith('.'));
        QCOMPARE(forecast.isSoft(), nameOf(forecast) == "agent-artifact");
    }

    void mentionsAreWholeAndInProse_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("verdict");
        for (const char *text : {"@omp-deck", "Thanks @OMP-Deck.", "(@omp-deck)", "_@omp-deck_", "**@omp-deck**, look",
                                 "a\r\n@omp-deck\r\nb", "- [ ] @omp-deck", "@omp-deck[bot] hi", "`x` @omp-deck `y`",
                                 "> quote\n\n@omp-deck", "<details>\n@omp-deck\n</details>", "|a|\n|-|\n|@omp-deck|"})
            QTest::newRow(text) << text << "mention";
        for (const char *text :
             {"`@omp-deck`", "```\r\n@omp-deck\r\n```", "    @omp-deck", "> @omp-deck", "<!-- @omp-deck -->",
              "a <!-- @omp-deck --> b", "me@omp-deck.org", "https://host.example/@omp-deck",
              "https://host.example/?a,@omp-deck", "[x](https://h/@omp-deck)", "<code>@omp-deck</code>"})
            QTest::newRow(text) << text << "raw";
        for (const char *text : {"@omp-deck-2", "@omp-deck/team", "@omp-decks", "@omp-deck_x", "@omp-deckQ0Q",
                                 "请@omp-deck看一下", "@omp-deckさん", "お願い@omp-deck"})
            QTest::newRow(text) << text << "raw";
        for (const char *text : {"omp-deck", "@omp-dec", "@my-omp-deck"})
            QTest::newRow(text) << text << "nothing";
    }

    void mentionsAreWholeAndInProse()
    {
        QFETCH(QString, text);
        for (const char *agent : {"omp-deck", "omp-deck[bot]"}) {
            const Forecast forecast = detectTrigger(text, {.agent = agent, .author = "me"});
            QTEST(QString(forecast.reason ? "mention" : forecast.hasRawMention ? "raw" : "nothing"), "verdict");
        }
    }

    void theResponsibleTextIsMarked()
    {
        QCOMPARE(findMentions("😀 `@bot` and @Bot!", "bot").ranges, QList({TextRange{14, 4}}));
        const Forecaster forecaster(conversation({"bot: The cache is safe to drop.", "alice: x"}), "bot", {});
        QCOMPARE(forecaster.unsent(conversationSlot, "Hm.\n\n> the cache is\n> safe\nSure?").marks,
                 QList({TextRange{5, 21}}));
    }

    void onlyAnEditThatAddsAMentionWakes()
    {
        const TriggerContext context{.agent = "bot", .author = "me", .opener = "bot", .previousAuthor = "bot"};
        QCOMPARE(nameOf(detectEditTrigger("a", "b", context)), "none");
        QCOMPARE(nameOf(detectEditTrigger("a `@bot`", "a @bot", context)), "edited-mention");
        QCOMPARE(nameOf(detectEditTrigger("@bot a", "@bot b", context)), "none");
    }

    void anEditThatWakesNothingLeavesTheBadge()
    {
        const auto badge = [](const QStringList &versions) {
            return nameOf(Forecaster(conversation({"carol: x", "me: " + versions.last()}), "bot", {{1, versions}})
                              .posted()
                              .value(1));
        };
        QCOMPARE(badge({"@bot a", "b"}), "mention");
        QCOMPARE(badge({"a", "@bot a", "@bot b"}), "edited-mention");
        QCOMPARE(badge({"a", "b"}), "none");
    }

    void onALineOnlyItsThreadComesBefore()
    {
        const auto snapshot = conversation({"carol: x", "bot: In the conversation."});
        const Placement line{{"f", Side::New, 3, 3}, Placement::Fit::InHunk};
        snapshot->threads = {
            {{},
             line,
             {by("alice", 2, "first"), by("bot", 3, "answer"), by("alice", 4, "thanks"), by("bot", 5, "welcome")},
             {}}};
        snapshot->discussion.reviews = {{1, Verdict::Approve, by("alice", 6, "")},
                                        {2, Verdict::Comment, by("alice", 7, "A summary")}};
        const Forecaster forecaster(snapshot, "bot", {});
        QCOMPARE(nameOf(forecaster.posted().value(2)), "none");
        QCOMPARE(nameOf(forecaster.posted().value(4)), "follows-agent");
        QCOMPARE(nameOf(forecaster.posted().value(7)), "follows-agent");

        const TextSlot draft{TextSlot::Kind::DraftComment, 1};
        QCOMPARE(nameOf(forecaster.unsent({TextSlot::Kind::Reply, 2}, "x")), "follows-agent");
        QCOMPARE(nameOf(forecaster.unsent(draft, "x", {{"f", Side::New, 1, 3}, line.fit})), "follows-agent");
        QCOMPARE(nameOf(forecaster.unsent(draft, "x", {{"f", Side::New, 4, 4}, line.fit})), "none");
        QCOMPARE(nameOf(forecaster.unsent(conversationSlot, "x")), "none");
    }
};

PROOFDECK_TEST(TestTriggers)
#include "tst_triggers.moc"
