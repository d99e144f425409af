#include "models/domain/verdict.h"

#include "models/domain/text.h"

namespace proofdeck {

QString verdictName(Verdict verdict)
{
    switch (verdict) {
    case Verdict::Approve:
        return u"APPROVE"_s;
    case Verdict::RequestChanges:
        return u"REQUEST_CHANGES"_s;
    case Verdict::Comment:
        break;
    }
    return u"COMMENT"_s;
}

std::optional<Verdict> parseVerdict(const QString &name)
{
    const QString wanted = plainKey(name).toUpper();
    for (const Verdict verdict : allVerdicts) {
        if (verdictName(verdict) == wanted)
            return verdict;
    }
    return std::nullopt;
}

QString verdictPhrase(Verdict verdict)
{
    switch (verdict) {
    case Verdict::Approve:
        return Tr::tr("approved");
    case Verdict::RequestChanges:
        return Tr::tr("requested changes");
    case Verdict::Comment:
        break;
    }
    return Tr::tr("reviewed");
}

} // namespace proofdeck
