#include "models/rules/preparecommands.h"

#include "models/domain/text.h"

namespace proofdeck {

QList<PrepareSuggestion> prepareSuggestions()
{
    return {
        {u"pnpm-lock.yaml"_s, splitWords(u"pnpm install --frozen-lockfile"_s)},
        {u"bun.lock"_s, splitWords(u"bun install --frozen-lockfile"_s)},
        {u"yarn.lock"_s, splitWords(u"yarn install"_s)},
        {u"package-lock.json"_s, splitWords(u"npm ci"_s)},
        {u"uv.lock"_s, splitWords(u"uv sync --frozen"_s)},
        {u"poetry.lock"_s, splitWords(u"poetry install"_s)},
        {u"Cargo.lock"_s, splitWords(u"cargo fetch --locked"_s)},
        {u"go.sum"_s, splitWords(u"go mod download"_s)},
        {u"Gemfile.lock"_s, splitWords(u"bundle install"_s)},
        {u"composer.lock"_s, splitWords(u"composer install"_s)},
    };
}

} // namespace proofdeck
