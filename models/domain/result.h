#pragma once

#include "models/domain/text.h"

#include <expected>

namespace proofdeck {

struct Error
{
    enum class Kind {
        BadInput,
        Unreachable,
        Tls,
        SignInNeeded,
        Forbidden,
        NotFound,
        Refused,
        Server,
        RateLimited,
        /// The server will not make an answer of that size.
        TooLarge,
        /// A write left this machine and no answer came back.
        OutcomeUnknown,
        Cancelled,
        Storage,
        NoKeychain,
        HeadMoved,
        /// The head moved while a post was on its way, so that it had to be taken back.
        Withdrawn,
        /// Someone else changed what was about to be overwritten.
        Conflict,
        PendingReview,
        UnplacedComment,
        /// The message says what a person must agree to first.
        NeedsConsent,
        /// The agent's program failed.
        Agent,
        AgentSignIn,
        /// The settings name no agent's program.
        NoAgent,
        /// This machine cannot make a sandbox.
        NoSandbox,
        TimedOut,
    };

    Kind kind = Kind::BadInput;
    /// The cause, in whole sentences of plain text.
    QString message;
    /// What to do next, worded so that it holds in the window and on the command line. May be empty.
    QString advice;

    /// The forge has news that the person has not seen, and a refresh would show it.
    [[nodiscard]] bool isStale() const
    {
        return kind == Kind::HeadMoved || kind == Kind::Withdrawn || kind == Kind::Conflict
            || kind == Kind::PendingReview;
    }
    /// The server said no, as opposed to failing to answer.
    [[nodiscard]] bool isDenial() const
    {
        return kind == Kind::Forbidden || kind == Kind::SignInNeeded || kind == Kind::NotFound || kind == Kind::Refused;
    }
    /// The server cannot be asked just now, and waiting will help.
    [[nodiscard]] bool isOutage() const { return kind == Kind::Unreachable || kind == Kind::RateLimited; }

    [[nodiscard]] QString text() const { return advice.isEmpty() ? message : message + u' ' + advice; }
};

template<typename T = void>
using Result = std::expected<T, Error>;

[[nodiscard]] inline std::unexpected<Error> failure(Error::Kind kind, QString message, QString advice = {})
{
    return std::unexpected(Error{kind, std::move(message), std::move(advice)});
}

/// Hands the error of a failed result on to a caller that returns another type.
template<typename T>
[[nodiscard]] std::unexpected<Error> failure(const Result<T> &failed)
{
    return std::unexpected(failed.error());
}

} // namespace proofdeck
