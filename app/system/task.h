#pragma once

#include "models/domain/result.h"

#include <QCoro/QCoroTask>
#include <QPointer>

namespace proofdeck {

/// Work that starts at once and runs to its end whether or not anyone waits for it.
///
/// A task owns all that it touches: its parameters are values or shared pointers, and it is never a member of a
/// QObject. So it cannot outlive anything, and nothing needs to stop it when a window closes. To end reads early,
/// see `Forge::cancelReads`.
///
/// QCoro moves from whatever follows `co_return` unless it is const, so copy a value that others share.
template<typename T = void>
using Task = QCoro::Task<Result<T>>;

/// QCoro compares its handles with null. Without this closer match, libstdc++ 12 picks `std::expected`'s comparison
/// for that whenever the result's value can be made from null, and fails to compile.
template<typename Promise>
bool operator==(std::coroutine_handle<Promise> handle, std::nullptr_t)
{
    return !handle;
}

/// A task that has already ended.
template<typename T>
Task<T> readyTask(Result<T> result)
{
    co_return result;
}

/// The same task, with its value passed through `convert`.
template<typename T, typename Convert>
Task<std::decay_t<std::invoke_result_t<Convert, const T &>>> mapped(Task<T> task, Convert convert)
{
    const auto result = co_await task;
    if (!result)
        co_return failure(result);
    co_return std::invoke(convert, *result);
}

template<typename T>
Task<> withoutValue(Task<T> task)
{
    const auto result = co_await task;
    if (!result)
        co_return failure(result);
    co_return Result<>();
}

/// Hands a task's result to `callback`, unless `receiver` is gone by then. The one way from a task to a QObject.
///
/// Failures are results, so an exception is a defect. It ends the program: QCoro would keep it for a caller that never
/// looks, and the receiver would wait for ever.
template<typename T, typename Callback>
QCoro::Task<> whenDone(QCoro::Task<T> task, QPointer<QObject> receiver, Callback callback)
{
    try {
        T result = co_await task;
        if (receiver)
            callback(std::move(result));
    } catch (const std::exception &exception) {
        qFatal("Internal error: %s", exception.what());
    }
}

} // namespace proofdeck
