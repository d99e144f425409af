#include "views/agent/seedview.h"

#include "models/domain/hiddentext.h"
#include "models/domain/text.h"
#include "views/widgets/texteditor.h"
#include "views/widgets/widgets.h"

#include <QScrollBar>

namespace proofdeck {

namespace {

/// A run of one such character. Unlike a diff, a seed also counts joiners and the tags of flags, though not what holds
/// an emoji together, nor a CR that only ends a line.
const QRegularExpression &invisibleRun()
{
    static const QRegularExpression pattern(
        uR"((?!(?<=[\p{So}\p{Sk}\x{FE0F}])\x{200D}\p{So})(\r(?!\n)|(?<!\p{So})\x{FE0F}|(?![\t\r\n]))"
        R"([\p{Cc}\p{Cf}\p{Zl}\p{Zp}\x{34F}\x{115F}\x{1160}\x{3164}\x{FFA0}\x{FE00}-\x{FE0E}\x{E0100}-\x{E01EF}])\1*+)"_s);
    return pattern;
}

const QRegularExpression &htmlComment()
{
    static const QRegularExpression pattern(uR"(<!--.*?(?:-->|\z))"_s, QRegularExpression::DotMatchesEverythingOption);
    return pattern;
}

QString spelledOut(const QString &text, QList<TextRange> &spelled)
{
    qsizetype growth = 0;
    return replaceMatches(text, invisibleRun(), [&](const QRegularExpressionMatch &match) {
        QString name = characterName(match.captured(1).toUcs4().first());
        if (const qsizetype count = match.capturedLength() / match.capturedLength(1); count > 1)
            name += u" ×%1"_s.arg(count);
        name = u'‹' + name + u'›';
        spelled.append({static_cast<int>(match.capturedStart() + growth), static_cast<int>(name.size())});
        growth += name.size() - match.capturedLength();
        return name;
    });
}

QList<TextRange> rangesOf(const QRegularExpression &pattern, const QString &text)
{
    QList<TextRange> ranges;
    for (const auto &match : pattern.globalMatch(text))
        ranges.append({static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength())});
    return ranges;
}

} // namespace

QList<TextRange> hiddenParts(const QString &text)
{
    QList<TextRange> parts = rangesOf(invisibleRun(), text);
    for (TextRange &part : parts)
        part = {part.offset - 1, part.length + 2};
    return parts + rangesOf(htmlComment(), text);
}

SeedView::SeedView()
{
    setReadOnly(true);
    setFont(codeFont());
    setAccessibleName(tr("Seed"));
}

int SeedView::showSeed(const QString &text, const QStringList &cuts)
{
    m_text = QString(text).replace("\r\n"_L1, "\n"_L1);
    m_cuts = cuts;
    return markUp();
}

void SeedView::showEdit(const QString &preview)
{
    m_isEdit = true;
    showSeed(preview, {});
}

void SeedView::changeEvent(QEvent *event)
{
    QPlainTextEdit::changeEvent(event);
    if (m_isDark != Theme::current().isDark)
        markUp();
}

int SeedView::markUp()
{
    static const QRegularExpression heading(u"^## .*"_s, QRegularExpression::MultilineOption);
    const Theme &theme = Theme::current();
    m_isDark = theme.isDark;
    QList<TextRange> hidden;
    const QString shown = spelledOut(m_text, hidden);
    if (shown != typedText(*this)) {
        const int scrolled = verticalScrollBar()->value();
        setPlainText(shown);
        verticalScrollBar()->setValue(scrolled);
    }
    hidden += rangesOf(htmlComment(), shown);
    QList<TextRange> cuts;
    for (const QString &cut : std::as_const(m_cuts)) {
        if (const qsizetype at = shown.indexOf(u'[' + cut + u']'); at >= 0)
            cuts.append({static_cast<int>(at), static_cast<int>(cut.size()) + 2});
    }
    static const QRegularExpression added(uR"(^\+.*)"_s, QRegularExpression::MultilineOption);
    static const QRegularExpression removed(u"^-.*"_s, QRegularExpression::MultilineOption);
    const QString edit = m_isEdit ? shown : QString();
    setExtraSelections(textMarks(*this, rangesOf(added, edit), theme.text, theme.addedLine)
                       + textMarks(*this, rangesOf(removed, edit), theme.text, theme.removedLine)
                       + textMarks(*this, rangesOf(heading, shown), theme.link, Qt::transparent)
                       + textMarks(*this, hidden, theme.danger, theme.dangerSoft)
                       + textMarks(*this, cuts, theme.warning, theme.warningSoft));
    return static_cast<int>(hidden.size());
}

} // namespace proofdeck
