#pragma once

namespace proofdeck {

/// Loads `proofdeck_LANGUAGE.qm` for the user's languages, and with it Qt's own texts. It is looked for in
/// `proofdeck/translations` of the XDG data folders, and of the `share` folder beside the program's.
/// The English catalogue, which holds the singular of each text with `%n`, is built in.
void installTranslations();

} // namespace proofdeck
