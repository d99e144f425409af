#pragma once

#include "models/domain/anchor.h"
#include "models/domain/target.h"

namespace proofdeck {

/// What one server can do. The defaults are the least that any forge offers.
struct Capabilities
{
    /// False where there is no server: comments take no reply, edit or reaction, and have no link.
    bool takesPosts = true;
    /// The most lines that a comment can be anchored to.
    int longestRange = 1;
    /// A review can hold a comment on a whole file of its diff.
    bool commentsOnFiles = false;
    /// A review may request changes with line comments alone.
    bool requestChangesWithoutSummary = false;
    /// A reply names its thread. Otherwise it is a comment on the thread's line.
    bool repliesToThreads = false;
    /// A new comment on a line joins the thread that the line has.
    bool joinsThreadsByLine = true;
    /// A review takes in the one that is pending, and overwrites its summary. Otherwise that is published beside it.
    bool mergesPendingReview = true;
    bool resolvesThreads = false;
    /// Otherwise a reaction to a review's summary goes to the opening post.
    bool reactsToSummaries = true;
    /// `CommentsApi::commentedSince` covers comments on lines too.
    bool listsLineEdits = false;
    /// The viewer can delete a review of theirs that is submitted.
    bool deletesReviews = false;
    /// A review's line numbers count in the commit that it names, so a push just before it does not misplace them.
    /// Otherwise they count in whatever the head is when it arrives.
    bool anchorsToReviewedCommit = false;
    bool rerunsJobs = false;
    /// A job may have run on the merge of the head with the base, and then counts its lines in that.
    bool runsJobsOnMerges = false;
    /// The most characters in a post, or 0 for no limit.
    int longestPost = 0;
    /// A file whose diff has more lines or more bytes than this takes no comment on a line. 0 for no limit.
    int mostCommentedLines = 0;
    int mostCommentedBytes = 0;

    /// What stands between a repository's address and a commit in a link to a file.
    QString sourceFolder = u"src/commit"_s;
    /// Shows a file that would be rendered as its source, which alone has line anchors.
    QString sourceQuery = u"display=source"_s;
    /// Other hosts that hold the server's own pictures.
    QStringList pictureHosts;

    /// A lasting link to lines of a file at `commit`.
    [[nodiscard]] QUrl permalink(const RepoRef &repo, const QString &commit, const LineRange &range) const;
};

} // namespace proofdeck
