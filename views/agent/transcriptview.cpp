#include "views/agent/transcriptview.h"

#include "models/domain/text.h"
#include "models/rules/reply.h"
#include "views/agent/seedview.h"
#include "views/markdown/markdownview.h"
#include "views/widgets/icons.h"

#include <QScrollBar>

namespace proofdeck {

namespace {

using RowKind = TranscriptEntry::Kind;

std::pair<QString, ThemeColor> markOf(const TranscriptEntry &entry)
{
    switch (entry.kind) {
    case RowKind::Prompt:
        return {u"comment"_s, &Theme::link};
    case RowKind::Message:
        return {u"agent"_s, &Theme::merged};
    case RowKind::Warning:
        return {u"warning"_s, &Theme::warning};
    case RowKind::Tool:
        if (entry.status == TranscriptEntry::Status::Done)
            return {u"check"_s, &Theme::success};
        return entry.status == TranscriptEntry::Status::Failed ? std::pair{u"cross"_s, &Theme::danger}
                                                               : std::pair{u"clock"_s, &Theme::warning};
    case RowKind::Step:
        return {u"commit"_s, &Theme::faint};
    default:
        return {u"more"_s, &Theme::faint};
    }
}

} // namespace

/// An icon and a line, or a message in Markdown, with the detail folded below.
class TranscriptView::Row : public QWidget
{
public:
    Row(MarkdownResources &resources, RowKind kind)
    {
        QWidget *text = nullptr;
        if (kind == RowKind::Message)
            text = m_markdown = new MarkdownView(resources);
        else if (kind == RowKind::Prompt || kind == RowKind::Warning)
            text = m_label = wrappingLabel();
        else
            text = m_label = new ElidedLabel(Qt::ElideRight, kind == RowKind::Tool ? nullptr : "muted");
        text->setMinimumHeight(m_fold->sizeHint().height());
        m_icon->setFixedHeight(m_markdown ? fontMetrics().height() + 4 : m_fold->sizeHint().height());
        m_fold->setCheckable(true);
        QHBoxLayout *line = row(nullptr, {}, 8);
        line->addWidget(m_icon, 0, Qt::AlignTop);
        line->addWidget(text, 1);
        line->addWidget(m_fold, 0, Qt::AlignTop);
        column(this, {0, m_markdown ? 6 : 0, 0, m_markdown ? 4 : 0}, 4)->addLayout(line);
        connect(m_fold, &QToolButton::toggled, this, &Row::showDetail);
    }

    [[nodiscard]] RowKind kind() const { return m_entry.kind; }

    void showEntry(const TranscriptEntry &entry)
    {
        if (std::exchange(m_entry, entry) == entry)
            return;
        const auto [name, color] = markOf(entry);
        m_icon->setIcon(name, color);
        if (m_markdown)
            m_markdown->showMarkdown(withoutReplyMarkers(entry.text));
        else if (entry.kind == RowKind::Thought || entry.kind == RowKind::Noise)
            m_label->setText(entry.kind == RowKind::Thought ? TranscriptView::tr("Thinking")
                                                            : TranscriptView::tr("Other output"));
        else
            m_label->setText(entry.kind == RowKind::Prompt ? entry.text : entry.text.simplified());
        m_fold->setVisible(!detail().isEmpty());
        showDetail();
    }

private:
    [[nodiscard]] QString detail() const
    {
        return m_entry.kind == RowKind::Thought || m_entry.kind == RowKind::Noise ? m_entry.text : m_entry.detail;
    }

    void showDetail()
    {
        m_fold->setIcon(icon(m_fold->isChecked() ? u"chevron-down"_s : u"chevron-right"_s));
        if (!m_detail && m_fold->isChecked()) {
            m_detail = new SeedView;
            m_detail->setAccessibleName(TranscriptView::tr("Detail"));
            layout()->addWidget(m_detail);
        }
        if (!m_detail)
            return;
        m_detail->setVisible(m_fold->isChecked());
        m_detail->showSeed(detail(), {});
        const qsizetype lines = std::clamp<qsizetype>(detail().count(u'\n') + 1 + detail().size() / 80, 2, 14);
        m_detail->setFixedHeight(lines * m_detail->fontMetrics().lineSpacing() + 22);
    }

    TranscriptEntry m_entry;
    IconLabel *m_icon = new IconLabel;
    QToolButton *m_fold = iconButton(u"chevron-right"_s, TranscriptView::tr("Show the detail"));
    QLabel *m_label = nullptr;
    MarkdownView *m_markdown = nullptr;
    SeedView *m_detail = nullptr;
};

TranscriptView::TranscriptView(MarkdownResources &resources) : m_resources(resources)
{
    auto *content = new QFrame;
    setLook(content, "sidebar");
    m_layout = column(content);
    m_layout->addStretch(1);
    setWidget(content);
    setWidgetResizable(true);
    setFrameShape(NoFrame);
    setMinimumHeight(1);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setAccessibleName(tr("Transcript"));
    QScrollBar *bar = verticalScrollBar();
    connect(bar, &QScrollBar::valueChanged, this, [this, bar](int value) { m_followsEnd = value == bar->maximum(); });
    connect(bar, &QScrollBar::rangeChanged, this, [this, bar](int, int maximum) {
        // A row that the reader unfolds must stay where it is.
        if (m_followsEnd && !(widget()->underMouse() || widget()->isAncestorOf(window()->focusWidget())))
            bar->setValue(maximum);
    });
}

void TranscriptView::clear()
{
    qDeleteAll(std::exchange(m_rows, {}));
    m_followsEnd = true;
}

void TranscriptView::showTranscript(const Transcript &transcript)
{
    QMap<int, Row *> gone = std::exchange(m_rows, {});
    for (const TranscriptEntry &entry : transcript.entries()) {
        if (entry.kind == RowKind::Message && isBlank(withoutReplyMarkers(entry.text)))
            continue;
        const Row *old = gone.value(entry.serial);
        Row *shown = old && old->kind() == entry.kind ? gone.take(entry.serial) : new Row(m_resources, entry.kind);
        if (shown != old)
            m_layout->insertWidget(m_rows.isEmpty() ? 0 : m_layout->indexOf(m_rows.last()) + 1, shown);
        shown->showEntry(entry);
        m_rows.insert(entry.serial, shown);
    }
    qDeleteAll(gone);
}

} // namespace proofdeck
