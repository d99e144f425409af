#include "models/domain/runkind.h"

#include "models/domain/enumnames.h"

namespace proofdeck {

Result<const RunKind *> runKindNamed(const QString &name)
{
    for (const RunKind *kind : runkinds::all()) {
        if (kind->name == name)
            return kind;
    }
    return unknownStoredName(name);
}

Result<const RunPolicy *> runPolicyNamed(const QString &name)
{
    for (const RunKind *kind : runkinds::all()) {
        const RunKind::Policies &policies = kind->policies;
        for (const RunPolicy *policy :
             {policies.onIssue, policies.onPullRequest, policies.onAgentsPullRequest, policies.onCheckout}) {
            if (policy && policy->name == name)
                return policy;
        }
    }
    return unknownStoredName(name);
}

} // namespace proofdeck
