proofdeck_library(views_widgets WIDGETS
    SOURCES appearance.cpp appearance.h avatar.cpp avatar.h banner.cpp banner.h chiprow.cpp chiprow.h heightindex.cpp
            heightindex.h highlighter.cpp highlighter.h icons.cpp icons.h imagecache.cpp imagecache.h keyactions.cpp
            keyactions.h latestwork.h lazystack.cpp lazystack.h pagecommands.h
            picklist.cpp picklist.h question.cpp question.h quickpick.cpp
            quickpick.h relativetime.cpp relativetime.h statechips.cpp statechips.h statepane.cpp statepane.h
            texteditor.cpp texteditor.h theme.cpp theme.h toast.cpp toast.h visibletext.cpp visibletext.h widgets.cpp
            widgets.h
    LINKS models_domain resources Qt6::Concurrent Qt6::DBus Qt6::Svg Qt6::Widgets KF6::SyntaxHighlighting)
