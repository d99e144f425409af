#include "views/markdown/htmlparser.h"

#include "models/domain/text.h"

#include <gumbo.h>

#include <span>

namespace proofdeck {

namespace {

/// What gumbo makes of a piece of HTML. Its nodes point into the source, which this keeps.
class HtmlFragment
{
public:
    explicit HtmlFragment(QStringView html) : m_source(html.toUtf8())
    {
        m_options.max_errors = 0;
        // The one element in which any other may stand, the parts of a table too.
        m_options.fragment_context = GUMBO_TAG_TEMPLATE;
        m_output = gumbo_parse_with_options(&m_options, m_source.constData(), m_source.size());
    }
    ~HtmlFragment() { gumbo_destroy_output(&m_options, m_output); }
    Q_DISABLE_COPY_MOVE(HtmlFragment)

    [[nodiscard]] size_t sourceSize() const { return m_source.size(); }

    /// Null unless there is exactly one.
    [[nodiscard]] const GumboNode *onlyNode() const
    {
        const GumboVector &nodes = m_output->root->v.element.children;
        return nodes.length == 1 ? static_cast<const GumboNode *>(nodes.data[0]) : nullptr;
    }

private:
    QByteArray m_source;
    GumboOptions m_options = kGumboDefaultOptions;
    GumboOutput *m_output = nullptr;
};

std::optional<QString> attributeValue(const GumboAttribute &attribute)
{
    // Where there is no value, gumbo points at the name again.
    if (attribute.original_value.data == attribute.original_name.data)
        return std::nullopt;
    return QString::fromUtf8(attribute.value);
}

} // namespace

std::optional<HtmlAttributes> parseStartTag(QStringView written)
{
    if (!written.startsWith(u'<'))
        return std::nullopt;
    // No second tag can begin in this, and an attribute's value reads the same.
    const HtmlFragment fragment(u'<' + written.sliced(1).toString().replace(u'<', "&lt;"_L1));
    const GumboNode *node = fragment.onlyNode();
    if (!node || node->type != GUMBO_NODE_ELEMENT || node->v.element.original_tag.length != fragment.sourceSize())
        return std::nullopt;

    HtmlAttributes attributes;
    const GumboVector &parsed = node->v.element.attributes;
    for (const void *entry : std::span(parsed.data, parsed.length)) {
        const auto &attribute = *static_cast<const GumboAttribute *>(entry);
        attributes.insert(QString::fromUtf8(attribute.name), attributeValue(attribute));
    }
    return attributes;
}

std::optional<QString> decodeCharacterReference(QStringView written)
{
    // Gumbo lets a number overflow.
    if (written.startsWith("&#"_L1) && written.size() > "&#x10FFFF;"_L1.size())
        return std::nullopt;
    const HtmlFragment fragment(written);
    const GumboNode *node = fragment.onlyNode();
    if (!node || (node->type != GUMBO_NODE_TEXT && node->type != GUMBO_NODE_WHITESPACE))
        return std::nullopt;
    QString text = QString::fromUtf8(node->v.text.text);
    // The semicolon is left over if only a start was decoded, as `&para` in `&param;`, or nothing.
    if (text.size() > 1 && text.endsWith(u';'))
        return std::nullopt;
    return text;
}

} // namespace proofdeck
