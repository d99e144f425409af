proofdeck_library(views_common WIDGETS
    SOURCES appearance.cpp appearance.h avatar.cpp avatar.h banner.cpp banner.h card.cpp card.h chiprow.cpp chiprow.h
            commentview.cpp commentview.h composer.cpp composer.h discussionhub.cpp discussionhub.h
            draftcard.cpp draftcard.h emoji.cpp emoji.h excerptview.cpp excerptview.h fencedcode.cpp fencedcode.h
            forecastline.cpp forecastline.h heightindex.cpp heightindex.h highlighter.cpp highlighter.h
            icons.cpp icons.h imagecache.cpp imagecache.h keyactions.cpp keyactions.h latestwork.h
            markdownhtml.cpp markdownhtml.h markdownview.cpp markdownview.h mentions.cpp mentions.h pagecommands.h
            picklist.cpp picklist.h question.cpp question.h quickpick.cpp quickpick.h rawhtml.cpp rawhtml.h
            reactions.cpp reactions.h readmarks.cpp readmarks.h relativetime.cpp relativetime.h
            rowscroller.cpp rowscroller.h statepane.cpp statepane.h texteditor.cpp texteditor.h theme.cpp theme.h
            threadcard.cpp threadcard.h toast.cpp toast.h visibletext.cpp visibletext.h widgets.cpp widgets.h
    LINKS models_domain resources Qt6::Concurrent Qt6::DBus Qt6::Svg Qt6::Widgets KF6::SyntaxHighlighting)
