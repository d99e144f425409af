#pragma once

namespace proofdeck {

class DiffView;

/// Repaints lines as their colours arrive, and asks for the whole files that correct those once the view rests.
void followSyntaxColors(DiffView &view);

} // namespace proofdeck
