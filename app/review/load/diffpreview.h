#pragma once

#include "app/review/load/open.h"

namespace proofdeck {

/// The first screenful of a pull request's diff, one round trip after it is opened.
///
/// A diff does not say which head it is of, so the one that counts is asked for between two looks at the head. This
/// request waits for nothing, and so proves nothing: its files are only shown until that diff has them too.
class DiffPreview
{
public:
    explicit DiffPreview(FileProgress show) : m_show(std::move(show)) {}

    /// Stops reading once it has enough. A failure is left for the load itself to meet and report.
    static QCoro::Task<> fetch(std::shared_ptr<DiffPreview> preview, ForgePtr forge, TopicRef ref);
    void stop();

    /// Takes the next files of the diff that counts, and shows those that go on from the preview.
    void continueWith(const QList<FilePtr> &files);
    /// With the files that are on screen in place of their equals, so that the view keeps them.
    [[nodiscard]] OpenReview adoptedBy(OpenReview opened) const;

private:
    FileProgress m_show;
    QList<ForgePtr> m_reading;
    QList<FilePtr> m_shown;
    qsizetype m_confirmed = 0;
    bool m_isStopped = false;
    /// A push came between the two requests. Nothing more is shown until the load ends.
    bool m_isContradicted = false;
};

} // namespace proofdeck
