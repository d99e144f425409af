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

    [[nodiscard]] QString absolutePath() const;
    /// The file's name.
    [[nodiscard]] QString label() const;
    /// A `file:` link.
    [[nodiscard]] QString key() const;
};

/// The work on one branch of a folder that git manages.
struct Checkout
{
    /// Its top folder, absolute and without links.
    QString folder;
    /// Empty on a detached head.
    QString branch;
    /// The branch or commit that a person chose to compare with. Empty for the usual one.
    QString base;

    /// The folder's name.
    [[nodiscard]] QString label() const;
    /// A `checkout:` link.
    [[nodiscard]] QString key() const;
};

/// Names anything that can be reviewed. Each alternative has a `label` and a `key`, and a `ChangeSource`.
struct ReviewId : std::variant<TopicRef, PatchFile, Checkout>
{
    using variant::variant;

    /// A short name, for tabs and messages.
    [[nodiscard]] QString label() const;
    /// Equal for all spellings of one review, and read back by `parseTarget`. Opaque to all other code.
    [[nodiscard]] QString key() const;
    /// Null unless it is on a forge.
    [[nodiscard]] const TopicRef *topic() const { return std::get_if<TopicRef>(this); }
    /// Null unless it is one.
    [[nodiscard]] const Checkout *checkout() const { return std::get_if<Checkout>(this); }
};

/// Reads a link as copied from a browser, `owner/repo#N` when `knownServers` holds exactly one, or a patch's path.
[[nodiscard]] Result<ReviewId> parseTarget(const QString &text, const QList<QUrl> &knownServers);

/// Reads a server's address. Without a scheme it is HTTPS, or HTTP on loopback. A topic's link gives its server.
[[nodiscard]] Result<QUrl> parseServer(const QString &text);

/// `git.example.org/forge`, for messages.
[[nodiscard]] QString serverName(const QUrl &server);

/// For a server that is spoken to in plain HTTP beyond this machine. Empty for any other.
[[nodiscard]] QString plainHttpWarning(const QUrl &server);

[[nodiscard]] bool sameOrigin(const QUrl &first, const QUrl &second);

/// For two `ReviewId::key`s: they are equal, or are of one checkout's folder on whatever branch and base.
[[nodiscard]] bool isSameTarget(const QString &key, const QString &otherKey);

} // namespace proofdeck
