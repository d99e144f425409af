# GCC 12 frees a temporary twice in `co_await f(Struct{...})`. GCC 14 evaluates the branch that was not chosen in
# `co_return condition ? co_await f() : other`. Both compile without a word, so a later GCC is tried on the second.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    include(CheckCXXSourceRuns)
    check_cxx_source_runs([[
        #include <coroutine>
        #include <string>
        struct Task {
            struct promise_type {
                Task get_return_object() { return {}; }
                std::suspend_never initial_suspend() { return {}; }
                std::suspend_never final_suspend() noexcept { return {}; }
                void return_value(std::string) {}
                void unhandled_exception() {}
            };
        };
        struct Text : std::suspend_never {
            ~Text() {}
            std::string await_resume() { return {}; }
        };
        int calls = 0;
        Text text() { ++calls; return {}; }
        Task choose(bool waits)
        {
            std::string kept;
            kept = waits ? co_await text() : std::string();
            co_return waits ? co_await text() : kept;
        }
        int main() { choose(false); return calls; }
    ]] PROOFDECK_SKIPS_UNCHOSEN_AWAIT)
    if(CMAKE_CXX_COMPILER_VERSION VERSION_LESS 14 OR NOT PROOFDECK_SKIPS_UNCHOSEN_AWAIT)
        message(FATAL_ERROR "GCC ${CMAKE_CXX_COMPILER_VERSION} miscompiles coroutines. "
            "Use Clang 19 or later (CXX=clang++-19), or let packaging/run choose.")
    endif()
endif()
