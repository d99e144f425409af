"""Shows that the check for conditional waits finds each form, and only those."""

import unittest

from awaits import conditional_awaits


class AwaitsTest(unittest.TestCase):
    def test_waits_that_depend_on_a_condition_are_found(self):
        for statement in [
            "auto a = b ? co_await c() : d;",
            "co_return b ? c : co_await d();",
            "auto a = b ? f(1, co_await c()) : d;",
            "auto a = b ? Pair{co_await c(), 1} : d;",
            "auto a = (co_await b()) ? c : d;",
            "if (auto a = b ? co_await c() : d; !a) {}",
            "if (a && co_await b()) {}",
            "if (a || !(co_await b()).value_or(false)) {}",
            "f(1'000, a ? co_await b() : '(');",
        ]:
            with self.subTest(statement):
                self.assertEqual(conditional_awaits(f"void f() {{\n{statement}\n}}"), [2])

    def test_other_waits_pass(self):
        for statement in [
            "auto a = co_await f(b ? c : d);",
            "auto &&a = co_await b();",
            "if (a && b) co_return co_await c();",
            "if (auto a = co_await b(); !a || *a) {}",
            "if (co_await a() && b) {}",
            "f(a ? b : c, co_await d());",
            "auto a = b ? [] { co_await c(); } : d;",
            'log("?" + co_await a()); // b ? co_await c() : d',
        ]:
            with self.subTest(statement):
                self.assertEqual(conditional_awaits(f"void f() {{\n{statement}\n}}"), [])


if __name__ == "__main__":
    unittest.main()
