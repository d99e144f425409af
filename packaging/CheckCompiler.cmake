# GCC 12 frees a temporary twice in `co_await f(Struct{...})`, without a word. GCC 14 has a fault too, in conditional
# expressions, and tests/awaits.py keeps that form out of the source.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 14)
    message(FATAL_ERROR "GCC ${CMAKE_CXX_COMPILER_VERSION} miscompiles coroutines. "
        "Use GCC 14 or Clang 19 (CXX=clang++-19), or let packaging/run choose.")
endif()
