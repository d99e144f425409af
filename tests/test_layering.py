"""Shows that the layering check fails for each kind of violation, and only for those."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import layering

QT_HEADERS = layering.installed_qt_headers()


class LayeringTest(unittest.TestCase):
    def tree(self, path, text):
        """A checkout with an empty header in every layer, and one more file."""
        root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        files = {f"{folder}/a.h": "" for folder in [*layering.LAYERS, "tests/support"]}
        for name, content in {**files, path: text}.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(content)
        return root

    def check(self, path, text):
        return list(layering.violations(self.tree(path, text), QT_HEADERS))

    def test_allowed_includes_pass(self):
        for folder, header in [
            ("models/domain", "<QString>"),
            ("models/domain", "<expected>"),
            ("models/items", "<QAbstractItemModel>"),
            ("models/items", '"moc_b.cpp"'),
            ("views/agent", '"models/domain/a.h"'),
            ("views/widgets", "<KSyntaxHighlighting/Theme>"),
            ("app/forge/gitea", '"app/forge/a.h"'),
            ("app/forge", "<QNetworkReply>"),
            ("app/cli", '"app/store/a.h"'),
            ("app/desktop", '"views/widgets/a.h"'),
            ("tests/models", '"app/desktop/a.h"'),
            ("tests/models", "<QWidget>"),
            ("tests/models", '"b.moc"'),
        ]:
            with self.subTest(folder=folder, header=header):
                self.assertEqual(self.check(f"{folder}/b.cpp", f"#include {header}\n"), [])

    def test_forbidden_includes_fail_with_place_and_reason(self):
        for folder, header, reason in [
            ("models/domain", '"models/diff/a.h"', "may not include"),
            ("models/diff", "<app/store/a.h>", "may not include"),
            ("views/widgets", '"models/diff/a.h"', "may not include"),
            ("views/review", '"views/diff/a.h"', "may not include"),
            ("views/diff", '"app/forge/a.h"', "may not include"),
            ("app/agent", '"app/forge/a.h"', "may not include"),
            ("app/cli", '"views/widgets/a.h"', "may not include"),
            ("app/desktop", '"app/cli/a.h"', "may not include"),
            ("app/desktop", '"tests/support/a.h"', "may not include"),
            ("models/diff", '"a.h"', "root"),
            ("models/diff", '"models/diff/../../app/cli/a.h"', "root"),
            ("tests/models", '"../support/a.h"', "root"),
            ("models/items", "<QColor>", "Qt Gui"),
            ("models/items", "<qcolor.h>", "Qt Gui"),
            ("models/items", "<KSyntaxHighlighting/Theme>", "Qt Gui"),
            ("models/rules", "<QSqlQuery>", "Qt Sql"),
            ("app/review", "<QtWidgets/QWidget>", "Qt Widgets"),
            ("app/cli", "<QtGui>", "Qt Gui"),
            ("views/diff", "<QNetworkReply>", "Qt Network"),
            ("views/diff", "<QCoro/QCoroNetworkReply>", "Qt Network"),
        ]:
            with self.subTest(folder=folder, header=header):
                [found] = self.check(f"{folder}/b.h", f"#pragma once\n#  include {header}\n")
                self.assertRegex(found, f"^{folder}/b.h:2: .*{reason}")

    def test_linux_is_used_only_in_its_folder_and_in_tests(self):
        for line in ["#include <unistd.h>", "#include <sys/prctl.h>", "#include <csignal>",
                     "::fsync(file);", "return fileno(stdin);",
                     'QFile status("/proc/self/status");']:
            with self.subTest(line=line):
                for folder in ["app/system", "app/cli", "models/domain"]:
                    [found] = self.check(f"{folder}/b.cpp", line)
                    self.assertRegex(found, f"^{folder}/b.cpp:1: only app/system/linux/ may")
                for folder in ["app/system/linux", "app/system/linux/helper", "tests/app"]:
                    self.assertEqual(self.check(f"{folder}/b.cpp", line), [])

    def test_a_header_of_the_linux_folder_is_private(self):
        root = self.tree("app/system/linux/c.h", "")
        (root / "app/agent/b.cpp").write_text('#include "app/system/linux/c.h"\n')
        self.assertEqual(
            list(layering.violations(root, QT_HEADERS)),
            ["app/agent/b.cpp:1: only app/system/linux/ may include app/system/linux/c.h"])

    def test_what_only_looks_like_linux_passes(self):
        for line in ["repo.fork();", "Repo::fork();", "// No fsync() here.", 'get("/processes");']:
            with self.subTest(line=line):
                self.assertEqual(self.check("app/cli/b.cpp", line), [])

    def test_linking_a_forbidden_module_fails(self):
        links = "# Not Qt6::Gui\ntarget_link_libraries(cli Qt6::Network Qt6::Widgets)\n"
        self.assertEqual(self.check("app/cli/CMakeLists.txt", links),
                         ["app/cli/CMakeLists.txt:2: app/cli may not link Qt Widgets"])

    def test_a_string_literal_needs_its_header_directly_or_not(self):
        root = self.tree("views/widgets/b.cpp", '#include "views/widgets/a.h"\nauto s = u"a"_s;\n')
        self.assertEqual(list(layering.violations(root, QT_HEADERS)),
                         ["views/widgets/b.cpp:2: Qt's string literals need models/domain/text.h"])
        (root / "models/domain/text.h").touch()
        (root / "views/widgets/a.h").write_text('#include "models/domain/text.h"\n')
        self.assertEqual(list(layering.violations(root, QT_HEADERS)), [])

    def test_code_outside_every_layer_fails(self):
        self.assertEqual(self.check("app/utils/b.cpp", ""),
                         ["app/utils/b.cpp:1: this folder is not a layer"])

    def test_no_layer_gains_a_qt_module_through_another(self):
        for name, layer in layering.LAYERS.items():
            for used in layering.reachable(name):
                self.assertLessEqual(layering.LAYERS[used].qt_modules, layer.qt_modules, name)

    def test_exit_status_tells_the_result(self):
        for header, status in [("<QString>", 0), ("<QWidget>", 1)]:
            root = self.tree("models/diff/b.cpp", f"#include {header}\n")
            done = subprocess.run([sys.executable, layering.__file__, root], capture_output=True)
            self.assertEqual(done.returncode, status)


if __name__ == "__main__":
    unittest.main()
