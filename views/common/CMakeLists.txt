proofdeck_library(views_common WIDGETS
    SOURCES appearance.cpp appearance.h avatar.cpp avatar.h banner.cpp banner.h card.cpp card.h chiprow.cpp chiprow.h
            commentview.cpp commentview.h composer.cpp composer.h discussionhub.cpp discussionhub.h
            draftcard.cpp draftcard.h emoji.cpp emoji.h excerptview.cpp excerptview.h
            forecastline.cpp forecastline.h heightindex.cpp heightindex.h
            highlighter.cpp highlighter.h icons.cpp icons.h imagecache.cpp imagecache.h
            markdownhtml.cpp markdownhtml.h markdownview.cpp markdownview.h pagecommands.h rawhtml.cpp rawhtml.h
            relativetime.cpp relativetime.h rowscroller.cpp rowscroller.h statepane.cpp statepane.h
            theme.cpp theme.h threadcard.cpp threadcard.h visibletext.cpp visibletext.h widgets.cpp widgets.h latestwork.h picklist.h picklist.cpp quickpick.h quickpick.cpp mentions.h mentions.cpp reactions.h reactions.cpp readmarks.h readmarks.cpp texteditor.h toast.h toast.cpp
    LINKS models_domain resources Qt6::Concurrent Qt6::DBus Qt6::Svg Qt6::Widgets KF6::SyntaxHighlighting)
