#pragma once

#include "models/diff/filediff.h"

#include <QImage>
#include <QPainter>

namespace proofdeck {

/// A changed picture, and how it is shown. A side that the file lacks, or that could not be read, is null.
struct PicturePair
{
    QImage before;
    QImage after;
    bool isLoaded = false;
    /// From 0 to 1, where the old picture gives way to the new. Absent while they stand side by side.
    std::optional<qreal> slider;

    [[nodiscard]] bool canSlide() const { return !before.isNull() && !after.isNull(); }
    /// Where the two lie over each other in `row`.
    [[nodiscard]] QRect sliderFrame(const QRect &row) const;
    /// The button that changes between the two ways. Empty unless it `canSlide`.
    [[nodiscard]] QRect switchButton(const QRect &row) const;
};

void paintPictures(QPainter &painter, const QRect &row, const FileDiff &file, const PicturePair &pair);

} // namespace proofdeck
