#pragma once

#include "app/desktop/code/formattingcontroller.h"
#include "app/desktop/code/listingcomments.h"
#include "app/desktop/code/symbolcommands.h"
#include "app/desktop/review/ordercontroller.h"
#include "models/domain/references.h"

namespace proofdeck {

/// Reading beyond the hunks: the order of the files, any file of the repository, its symbols, and links into it.
class CodePart : public PagePart
{
    Q_OBJECT

public:
    explicit CodePart(ReviewPage &page);

    [[nodiscard]] const CloneController &clone() const { return m_clone; }
    [[nodiscard]] CodeBrowser &browser() { return m_browser; }

    [[nodiscard]] ListingComments &listingComments() { return m_comments; }

    PageCommands commands() const override { return {.go = m_symbols.actions()}; }
    bool isLoading() const override
    {
        return m_order.isLoading() || m_formatting.isLoading() || m_browser.isLoading() || m_symbols.isLoading();
    }
    bool followLink(const QUrl &url) override;
    bool pickFile() override;
    void savePlace(QJsonObject &place) const override;
    void restorePlace(const QJsonObject &place) override;

private:
    [[nodiscard]] CodeVersion reviewedVersion() const;
    void showCommit(const QString &id);
    void showLines(const LineRange &lines);

    ReviewPage &m_page;
    ReviewDocument &m_document;
    CloneController m_clone;
    OrderController m_order;
    FormattingController m_formatting;
    CodeBrowser m_browser;
    SymbolCommands m_symbols;
    ListingComments m_comments;
};

} // namespace proofdeck
