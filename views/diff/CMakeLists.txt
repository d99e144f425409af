proofdeck_library(views_diff WIDGETS
    SOURCES bookmark.cpp bookmark.h diffaccessible.cpp diffaccessible.h diffcards.cpp diffcards.h diffcoloring.cpp
            diffcoloring.h diffcommands.cpp diffcommands.h diffkeys.cpp diffkeys.h diffmetrics.cpp diffmetrics.h
            diffpainter.cpp diffpainter.h diffpointer.cpp diffpointer.h diffscene.cpp diffscene.h diffview.cpp
            diffview.h filespane.cpp filespane.h filetree.cpp filetree.h findbar.cpp findbar.h findingsbanner.cpp
            findingsbanner.h linelayouts.cpp linelayouts.h pictures.cpp pictures.h spokenrow.cpp spokenrow.h
            syntaxcolors.cpp syntaxcolors.h
    LINKS models_items views_discussion)
