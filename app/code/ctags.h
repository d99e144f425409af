#pragma once

#include "app/system/lifetime.h"
#include "models/code/symbols.h"

namespace proofdeck {

struct SourceText
{
    QString path;
    QByteArray content;
};

/// What universal-ctags finds in each text. It gets them through a pipe, confines itself, and reads no settings, so
/// nothing in a repository can run. With a `name`, only the symbols of that name are kept.
Task<QList<QList<Symbol>>> findSymbols(LifetimePtr lifetime, QList<SourceText> texts, QString name = {});

} // namespace proofdeck
