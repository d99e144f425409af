#include "app/system/systemprograms.h"

#include "app/system/childprocess.h"

namespace proofdeck {

namespace {

struct ProgramFacts
{
    QString package;
    /// In the order that they are tried.
    QStringList names;
    QString neededFor;
};

ProgramFacts factsOf(SystemProgram program)
{
    switch (program) {
    case SystemProgram::Git:
        return {
            u"git"_s,
            {u"git"_s},
            Tr::tr("Reviewing a checkout, comparing versions, searching a repository and running an agent need it.")};
    case SystemProgram::Bubblewrap:
        return {u"bubblewrap"_s, {u"bwrap"_s}, Tr::tr("An agent's sandbox needs it.")};
    case SystemProgram::Ctags:
        break;
    }
    return {u"universal-ctags"_s,
            {u"ctags-universal"_s, u"ctags"_s},
            Tr::tr("Finding definitions, the outline and the reading order need it.")};
}

} // namespace

Result<QString> locateSystemProgram(SystemProgram program)
{
    const ProgramFacts facts = factsOf(program);
    for (const QString &name : facts.names) {
        if (QString path = findProgram(name, QProcessEnvironment::systemEnvironment()); !path.isEmpty())
            return path;
    }
    return failure(Error::Kind::BadInput, Tr::tr("%1 is not installed. %2").arg(facts.package, facts.neededFor),
                   Tr::tr("Install the package of that name."));
}

QList<Error> missingSystemPrograms()
{
    QList<Error> missing;
    for (const auto program : {SystemProgram::Git, SystemProgram::Bubblewrap, SystemProgram::Ctags}) {
        if (const auto path = locateSystemProgram(program); !path)
            missing.append(path.error());
    }
    return missing;
}

} // namespace proofdeck
