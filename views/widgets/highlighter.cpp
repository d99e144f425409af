#include "views/widgets/highlighter.h"

#include "models/domain/text.h"

#include <KSyntaxHighlighting/AbstractHighlighter>
#include <KSyntaxHighlighting/Definition>
#include <KSyntaxHighlighting/Format>
#include <KSyntaxHighlighting/Repository>
#include <KSyntaxHighlighting/State>
#include <KSyntaxHighlighting/Theme>
#include <QPointer>

namespace proofdeck {

namespace {

namespace syntax = KSyntaxHighlighting;

/// Some definitions take quadratic time on a long line, and a call cannot be interrupted.
constexpr qsizetype longestColoredLine = 2000;

ThemeColor colorOfStyle(syntax::Theme::TextStyle style)
{
    using Style = syntax::Theme;
    switch (style) {
    case Style::Keyword:
    case Style::ControlFlow:
        return &Theme::keyword;
    case Style::DataType:
    case Style::BuiltIn:
    case Style::Extension:
        return &Theme::type;
    case Style::Function:
    case Style::Variable:
        return &Theme::function;
    case Style::Char:
    case Style::String:
    case Style::VerbatimString:
    case Style::SpecialString:
        return &Theme::string;
    case Style::DecVal:
    case Style::BaseN:
    case Style::Float:
    case Style::Constant:
    case Style::SpecialChar:
        return &Theme::number;
    case Style::Comment:
    case Style::Documentation:
    case Style::CommentVar:
    case Style::Annotation:
    case Style::RegionMarker:
    case Style::Information:
        return &Theme::comment;
    case Style::Preprocessor:
    case Style::Import:
    case Style::Attribute:
    case Style::Others:
        return &Theme::directive;
    case Style::Alert:
    case Style::Warning:
        return &Theme::warning;
    default:
        // Errors too: a hunk starts in the middle of its file, so sound code often looks wrong.
        return nullptr;
    }
}

syntax::Definition definitionFor(const Highlighter::Language &language)
{
    // Definitions load lazily, so no two threads may share them.
    thread_local const syntax::Repository repository;
    if (!language.isFence) {
        // The library takes go.mod for Modula-2.
        const bool isGoModule = language.name.section(u'/', -1) == "go.mod"_L1;
        return repository.definitionForFileName(isGoModule ? u"x.go"_s : language.name);
    }
    static const QHash<QString, QString> suffixes{
        {u"shell"_s, u"sh"_s}, {u"console"_s, u"sh"_s}, {u"golang"_s, u"go"_s}, {u"csharp"_s, u"cs"_s}};
    const QString name = language.name.toLower();
    for (const syntax::Definition &definition : repository.definitions()) {
        if (definition.name().toLower() == name)
            return definition;
    }
    return repository.definitionForFileName("x."_L1 + suffixes.value(name, name));
}

class SpanCollector : public syntax::AbstractHighlighter
{
public:
    QList<LineSpans> collect(const QStringList &lines)
    {
        QList<LineSpans> colors;
        colors.reserve(lines.size());
        syntax::State state;
        for (const QString &line : lines) {
            if (definition().isValid() && line.size() <= longestColoredLine)
                state = highlightLine(QStringView(line).chopped(line.endsWith(u'\r') ? 1 : 0), state);
            colors.append(std::exchange(m_spans, {}));
        }
        return colors;
    }

protected:
    void applyFormat(int offset, int length, const syntax::Format &format) override
    {
        const ThemeColor color = format.name() == "Added line"_L1 ? &Theme::success
            : format.name() == "Removed line"_L1                  ? &Theme::danger
                                                                  : colorOfStyle(format.textStyle());
        if (color && length > 0)
            m_spans.append({offset, length, color});
    }

private:
    LineSpans m_spans;
};

} // namespace

Highlighter::Highlighter()
{
    m_worker.setMaxThreadCount(1);
    m_worker.setExpiryTimeout(-1);
}

Highlighter::~Highlighter()
{
    m_worker.clear();
    m_worker.waitForDone();
}

void Highlighter::highlight(Language language, Source source, QObject *receiver,
                            std::function<void(const Colors &)> done)
{
    const auto work = [this, language = std::move(language), source = std::move(source), receiver = QPointer(receiver),
                       done = std::move(done)] {
        SpanCollector collector;
        collector.setDefinition(definitionFor(language));
        Colors colors{.isLanguageKnown = collector.definition().isValid()};
        for (const QStringList &run : source())
            colors.runs.append(collector.collect(run));
        QMetaObject::invokeMethod(this, [receiver, done, colors] {
            if (receiver)
                done(colors);
        });
    };
    m_worker.start(work, ++m_requests);
}

} // namespace proofdeck
