#pragma once

#include "app/review/send/outbox.h"

#include <QObject>
#include <QSet>

namespace proofdeck {

/// Sends the reviews in the outbox when the connection is back, whichever tabs are open.
class OutboxSender : public QObject
{
    Q_OBJECT

public:
    /// Soon tries those that wait from last time.
    explicit OutboxSender(Services services);

    Result<> queue(const ReviewSnapshot &snapshot, const ReviewPlan &plan);
    /// The draft stays.
    Result<> cancel(const TopicRef &ref);
    /// Tries all that wait, unless that is under way.
    void sendNow();
    /// After another program or another account may have changed the outbox.
    void refresh();

signals:
    void changed();
    void sent(const proofdeck::TopicRef &ref, proofdeck::Verdict verdict, const proofdeck::Receipt &receipt);
    /// It needs another look, and is not tried again.
    void heldBack(const proofdeck::TopicRef &ref, const QString &reason);

private:
    void finish(const OutboxEntry &entry, const Result<Receipt> &receipt);
    void retryLater();

    Services m_services;
    QSet<QString> m_sending;
    /// Grows while a server that can be reached keeps failing.
    std::chrono::seconds m_delay;
    /// Stands for the next attempt, which goes with it.
    std::unique_ptr<QObject> m_alarm;
};

} // namespace proofdeck
