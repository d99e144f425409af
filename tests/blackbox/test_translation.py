"""A catalogue that Qt's own tools make from the source is found, and used."""

import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

from .world import Home

ROOT = Path(__file__).parents[2]


def run_qt_tool(name, *arguments):
    program = shutil.which(name, path="/usr/lib/qt6/bin") or name
    subprocess.run([program, "-silent", *arguments], cwd=ROOT, check=True)


def plurals(catalogue):
    """The forms of each text with a count, by its context and source."""
    return {(context.findtext("name"), message.findtext("source")):
            [form.text for form in message.iter("numerusform")]
            for context in ElementTree.parse(catalogue).iter("context")
            for message in context.findall("message[@numerus='yes']")}


class Translation(unittest.TestCase):
    def test_english_has_both_forms_of_every_count(self):
        found = Path(self.enterContext(tempfile.TemporaryDirectory())) / "found.ts"
        run_qt_tool("lupdate", "-pluralonly", "-I", ".", "app", "models", "views", "-ts", found)
        english = plurals(ROOT / "resources/translations/proofdeck_en.ts")
        self.assertEqual(english.keys(), plurals(found).keys())
        self.assertEqual([key for key, forms in english.items() if not all(forms)], [])
        self.assertEqual(english["Proofdeck", "%n checks"], ["%n check", "%n checks"])

    def test_catalogue_is_used(self):
        home = self.enterContext(Home("http://127.0.0.1", {"alice": "", "bob": ""}))
        source = home.path / ".local/share/proofdeck/translations/proofdeck_de.ts"
        source.parent.mkdir(parents=True)
        run_qt_tool("lupdate", "-I", ".", "app", "models", "views", "-ts", source)
        catalogue = ElementTree.parse(source)
        for message in catalogue.iter("message"):
            forms = message.findall("translation/numerusform") or message.findall("translation")
            for form in forms:
                form.text = f"«{message.findtext('source')}»"
        catalogue.write(source, encoding="utf-8")
        run_qt_tool("lrelease", source)

        self.assertIn("Unknown command", home.run("nonsense").stderr)
        self.assertNotIn("«", home.run("nonsense").stderr)
        home.environment["LANGUAGE"] = "de"
        self.assertIn("«Unknown command “nonsense”.»", home.run("nonsense").stderr)
        contexts = {name.text for name in catalogue.iter("name")}
        self.assertLessEqual({"Proofdeck", "proofdeck::DiffView", "proofdeck::ReviewPage"},
                             contexts)
        self.assertEqual([name for name in contexts if "proofdeck" not in name.lower()], [])
