#include "tests/support/driver.h"
#include "views/discussion/commentview.h"
#include "views/discussion/threadcard.h"
#include "views/discussion/threadcomments.h"

#include <QPushButton>

using namespace proofdeck;

class TestLongThreads : public QObject
{
    Q_OBJECT

    Appearance m_appearance{Appearance::Mode::Light};
    Highlighter m_highlighter;
    std::unique_ptr<CardContext> m_context;
    std::unique_ptr<ThreadCard> m_card;
    ReviewDraft m_draft;

    /// Its comments have the ids from 1 to `count`. The viewer is bob.
    void showThread(int count, const QString &lastAuthor = {})
    {
        Thread thread{{}, {{"f", Side::New, 1, 1}, Placement::Fit::InHunk}, {}, {}};
        for (int id = 1; id <= count; ++id)
            thread.comments.append({.id = id, .body = "text"});
        thread.comments.last().author.login = lastAuthor;
        m_context->setContent({.viewer = {.login = "bob"}, .threads = {thread}}, m_draft, {});
        if (!m_card)
            m_card = std::make_unique<ThreadCard>(*m_context, 1, ThreadCard::Setting::Diff);
        m_card->refresh();
        m_card->show();
    }

    /// From the top, each comment's id and each button that shows more.
    [[nodiscard]] QStringList shown() const
    {
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        const QLayout *layout = m_card->findChild<ThreadComments *>()->layout();
        QStringList parts;
        for (int at = 0; at < layout->count(); ++at) {
            const QWidget *widget = layout->itemAt(at)->widget();
            const auto *view = qobject_cast<const CommentView *>(widget);
            parts.append(view ? QString::number(view->commentId()) : widget->property("text").toString());
        }
        return parts;
    }

    void click(const QString &words) const
    {
        for (QPushButton *button : m_card->findChildren<QPushButton *>()) {
            if (button->isVisible() && button->text().contains(words))
                return button->click();
        }
        throw std::runtime_error("no button " + words.toStdString());
    }

private slots:
    void init() { m_context = std::make_unique<CardContext>(RepoRef(), m_highlighter); }
    void cleanup()
    {
        m_card.reset();
        m_draft = {};
    }

    void aShortThreadShowsWhole()
    {
        showThread(8);
        QCOMPARE(shown().join(' '), "1 2 3 4 5 6 7 8");
    }

    void aLongThreadShowsItsStartAndItsEndAndThenANewReply()
    {
        showThread(5000);
        QCOMPARE(shown().join(' '), "1 4995 earlier replies… 4997 4998 4999 5000");
        showThread(5001);
        QCOMPARE(shown().join(' '), "1 4995 earlier replies… 4997 4998 4999 5000 5001");
    }

    void everyReplyCanBeReachedWithFewAtATime()
    {
        showThread(75);
        QSet<QString> reached;
        for (int page = 0; page < 7; ++page) {
            click("earlier");
            for (const QString &part : shown())
                reached.insert(part);
            QVERIFY(m_card->findChildren<CommentView *>().size() <= 51);
        }
        for (int id = 1; id <= 75; ++id)
            QVERIFY(reached.contains(QString::number(id)));
        QCOMPARE(shown().at(1), "2");
        QCOMPARE(shown().last(), "24 later replies…");
        click("later");
        QCOMPARE(shown().at(1), "10 earlier replies…");
    }

    void itOpensAtTheFirstUnreadReply()
    {
        m_context->discussion().readMarks().setUnread({40, 41, 90});
        showThread(100);
        QCOMPARE(shown().join(' '), "1 38 earlier replies… 40 41 42 43 57 later replies…");
        QCOMPARE(m_card->findChild<ThreadComments *>()->lastShown(), 43);
    }

    void onlyYourOwnNewReplyTakesYouToTheEnd()
    {
        m_context->discussion().readMarks().setUnread({3});
        showThread(20);
        showThread(21, "carol");
        QCOMPARE(shown().last(), "15 later replies…");
        showThread(22, "bob");
        QCOMPARE(shown().last(), "22");
    }

    void aNewCardShowsAnOpenEditAndNotAnEarlierSearch()
    {
        m_draft.texts.insert({TextSlot::Kind::Edit, 18}, "unsent");
        showThread(30);
        m_context->discussion().unfoldComment(3);
        m_card.reset();
        showThread(30);
        QVERIFY(shown().contains("18"));
    }

    void aCommentThatIsSoughtShowsEachTime()
    {
        showThread(100);
        for (int time = 0; time < 2; ++time) {
            m_context->discussion().unfoldComment(20);
            m_card->refresh();
            QVERIFY(shown().contains("20"));
            for (int page = 0; page < 6; ++page)
                click("later");
            m_card->refresh();
            QVERIFY(!shown().contains("20"));
        }
    }
};

PROOFDECK_TEST(TestLongThreads)
#include "tst_longthreads.moc"
