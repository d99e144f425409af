#pragma once

#include "models/domain/result.h"

#include <QUrl>

#include <variant>

namespace proofdeck {

struct RepoRef
{
    /// As `parseServer` gives it: no trailing slash, no default port, possibly a sub-path.
    QUrl server;
    QString owner;
    QString name;

    [[nodiscard]] QString fullName() const { return owner + u'/' + name; }
    [[nodiscard]] QUrl webUrl() const;
    /// Equal for all spellings of one repository.
    [[nodiscard]] QString key() const { return server.toString() + u'/' + fullName().toLower(); }
    [[nodiscard]] bool is(const RepoRef &other) const { return key() == other.key(); }
};

/// A pull request or an issue. Forges number both in one sequence, so a reference need not know which it is.
struct TopicRef
{
    RepoRef repo;
    int number = 0;

    /// `owner/repo#7`
    [[nodiscard]] QString label() const;
    /// A link that `parseTarget` reads back, equal for all spellings of one topic. Stored drafts are keyed by it.
    [[nodiscard]] QString key() const;
};

struct PatchFile
{
    QString path;
};

using Target = std::variant<TopicRef, PatchFile>;

/// Reads a link as copied from a browser, `owner/repo#N` when `knownServers` holds exactly one, or a patch's path.
[[nodiscard]] Result<Target> parseTarget(const QString &text, const QList<QUrl> &knownServers);

/// Reads a server's address. Without a scheme it is HTTPS, or HTTP on loopback. A topic's link gives its server.
[[nodiscard]] Result<QUrl> parseServer(const QString &text);

/// `git.example.org/forge`, for messages.
[[nodiscard]] QString serverName(const QUrl &server);

/// For a server that is spoken to in plain HTTP beyond this machine. Empty for any other.
[[nodiscard]] QString plainHttpWarning(const QUrl &server);

[[nodiscard]] bool sameOrigin(const QUrl &first, const QUrl &second);

} // namespace proofdeck
