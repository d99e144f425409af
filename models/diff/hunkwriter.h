#pragma once

#include "models/diff/filediff.h"

namespace proofdeck {

/// Rebuilds a file line by line, starting a new hunk wherever the numbers jump.
class HunkWriter
{
public:
    /// With all of `source` but its lines.
    explicit HunkWriter(const FileDiff &source);

    void moveTo(int oldNumber, int newNumber, const QString &section);
    void write(DiffLine line, QByteArrayView bytes);
    [[nodiscard]] std::shared_ptr<FileDiff> finish();

private:
    std::shared_ptr<FileDiff> m_target;
};

} // namespace proofdeck
