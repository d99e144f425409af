#pragma once

#include "app/code/codestore.h"
#include "models/domain/finding.h"

namespace proofdeck {

/// Takes findings that count their lines in `merge` to the same lines in `head`. One on a line that only the merge has
/// is left out.
Task<QList<Finding>> findingsAtHead(CodeStore code, LifetimePtr lifetime, QString merge, QString head,
                                    QList<Finding> findings);

} // namespace proofdeck
